#pragma once

#include "reports/front_end.hpp"
#include "reports/page.hpp"
#include "sim/studies/balance.hpp"
#include "sim/studies/bench.hpp"
#include "sim/studies/check.hpp"
#include "sim/studies/diff.hpp"
#include "sim/studies/odds.hpp"
#include "sim/studies/playtests.hpp"
#include "sim/studies/replay.hpp"
#include "sim/studies/report.hpp"
#include "sim/studies/sweep.hpp"
#include "sim/studies/train.hpp"
#include "sim/studies/tune.hpp"

// The page of each command. Each is made in the file that has the command's name.
namespace muster::report {

Page page_of(const DuelStudy& study, const FrontEnd& front_end);
Page page_of(const MatrixStudy& study, const FrontEnd& front_end);
Page page_of(const CompareStudy& study);
Page page_of(const SweepStudy& study, const FrontEnd& front_end);
Page page_of(const PriceStudy& study, const FrontEnd& front_end);
Page page_of(const BalanceStudy& study, const FrontEnd& front_end);
Page page_of(const TuneStudy& study, const FrontEnd& front_end);
Page page_of(const ReportStudy& study, const FrontEnd& front_end);
Page page_of(const TrainStudy& study, const FrontEnd& front_end);
Page page_of(const DiffStudy& study, const FrontEnd& front_end);
Page page_of(const PlaytestStudy& study);
Page page_of(const ReplayStudy& study);
Page page_of(const OddsStudy& study);
/// `roster` and `export` give the same data as `check`.
Page page_of(const std::vector<CheckedFile>& files, const std::string& command);
Page page_of(const Bench& bench);

/// Where the prices, the best list or the weights came from, for the `source` of a file that holds
/// them.
std::string price_source(const PriceStudy& study);
std::string report_source(const ReportStudy& study);
std::string balance_source(const BalanceStudy& study);
std::string train_source(const TrainStudy& study);
std::string tune_source(const TuneStudy& study, const FrontEnd& front_end);

} // namespace muster::report
