#pragma once

// For each command, its `Command::check`.
namespace muster::app {

class Checker;

void ask_duel(Checker& checker);
void ask_replay(Checker& checker);
void ask_matrix(Checker& checker);
void ask_compare(Checker& checker);
void ask_price(Checker& checker);
void ask_balance(Checker& checker);
void ask_sweep(Checker& checker);
void ask_tune(Checker& checker);
void ask_train(Checker& checker);
void ask_diff(Checker& checker);
void ask_playtests(Checker& checker);
void ask_report(Checker& checker);
void ask_odds(Checker& checker);
void ask_check(Checker& checker);
void ask_roster(Checker& checker);
void ask_export(Checker& checker);
void ask_list(Checker& checker);
void ask_init(Checker& checker);
void ask_bench(Checker& checker);

} // namespace muster::app
