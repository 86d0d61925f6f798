#pragma once

#include "sim/requests/request.hpp"

// From each command's arguments to its request.
namespace muster::cli {

class Arguments;

Request duel_request(const Arguments& arguments);
Request replay_request(const Arguments& arguments);
Request matrix_request(const Arguments& arguments);
Request compare_request(const Arguments& arguments);
Request price_request(const Arguments& arguments);
Request balance_request(const Arguments& arguments);
Request sweep_request(const Arguments& arguments);
Request tune_request(const Arguments& arguments);
Request train_request(const Arguments& arguments);
Request diff_request(const Arguments& arguments);
Request playtests_request(const Arguments& arguments);
Request odds_request(const Arguments& arguments);
Request check_request(const Arguments& arguments);
Request roster_request(const Arguments& arguments);
Request export_request(const Arguments& arguments);
Request list_request(const Arguments& arguments);
Request init_request(const Arguments& arguments);
Request report_request(const Arguments& arguments);
Request bench_request(const Arguments& arguments);

} // namespace muster::cli
