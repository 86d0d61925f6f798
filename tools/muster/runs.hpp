#pragma once

// What each command does: it reads its flags, asks a study, and hands the page to the session.
namespace muster::cli {

class Session;

int run_duel(Session& session);
int run_replay(Session& session);
int run_bench(Session& session);

int run_matrix(Session& session);
int run_compare(Session& session);
int run_price(Session& session);
int run_report(Session& session);
int run_sweep(Session& session);
int run_tune(Session& session);
int run_odds(Session& session);

int run_check(Session& session);
int run_list(Session& session);
int run_init(Session& session);

} // namespace muster::cli
