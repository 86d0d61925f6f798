#include "reports/results/bench.hpp"
#include "reports/results/duel.hpp"
#include "reports/results/replay.hpp"
#include "tools/muster/runs.hpp"
#include "tools/muster/session.hpp"

namespace muster::cli {

int run_duel(Session& session) {
    const Sampling sampling = session.sampling();
    const Inputs inputs = session.inputs(session.arguments().operands());
    const DuelStudy study = study_duel(inputs, sampling, session.runner());
    return session.finish(report::page_of(study),
                          std::ranges::any_of(study.duels, favours_a_side, &Duel::verdict));
}

int run_replay(Session& session) {
    const BattleId battle{session.sampling().seed,
                          session.arguments().whole("battle", {0, 1e15}).value_or(0)};
    const Inputs inputs = session.inputs(session.arguments().operands());
    if (inputs.scenarios.size() > 1) throw InputError("replay takes one scenario");
    return session.finish(
        report::page_of(study_replay(inputs, battle, *session.runner_options().stop)));
}

int run_bench(Session& session) {
    Runner::Options options = session.runner_options();
    options.progress = nullptr;
    return session.finish(report::page_of(muster::run_bench(options, session.sampling().battles)));
}

} // namespace muster::cli
