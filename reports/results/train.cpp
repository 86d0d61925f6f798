#include "reports/numbers.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/caveats.hpp"
#include "reports/results/sections.hpp"

#include <fmt/core.h>

namespace muster::report {
namespace {

/// "Orc Redcoats against Elf Voltigeurs", or "random lists of valon"
std::string training_subject(const TrainStudy& study) {
    const Inputs& inputs = *study.basis.inputs;
    if (study.of_matchup) return joined(list_names(inputs), " against ");
    return fmt::format("random lists of {}{}",
                       study.options.random_stats ? "random variations of " : "",
                       inputs.catalogue->name);
}

std::string training_sentence(const TrainStudy& study, const FrontEnd& front_end) {
    const Inputs& inputs = *study.basis.inputs;
    const std::string whose = study.of_matchup
                                  ? "the score of " + list_names(inputs)[0]
                                  : "the commander's score against " + inputs.commanders[1]->name;
    const std::string scores =
        fmt::format("from {} to {}", percent_range(study.before), percent_range(study.after));
    if (study.advice == Advice::change) {
        return fmt::format("Training raised {} {}. That is a gain of {} percentage points.", whose,
                           scores, change_range(study.gain, 100));
    }
    if (study.advice == Advice::keep) {
        return fmt::format("Training lowered {} {}, so the starting commander is kept. More {} may "
                           "train a better one.",
                           whose, scores, front_end.option("battles"));
    }
    return fmt::format("Undecided: {} went {}, which is a change of {} percentage points. The "
                       "result is the trained commander, who is not shown to be better or worse.",
                       whose, scores, change_range(study.gain, 100));
}

/// Whether the list is weak, or was badly led.
std::string leadership_sentence(const TrainStudy& study) {
    const std::string name = list_names(*study.basis.inputs)[0];
    const Band band = study.basis.band;
    if (verdict_of(study.before, band) != Verdict::favours_second) return "";
    // A run that is too short to measure a gain is too short to have trained him well.
    const bool thorough = study.advice != Advice::keep && study.gain.half_width() <= 0.03;
    if (thorough && verdict_of(study.after, band) == Verdict::favours_second) {
        return fmt::format(
            "Even with this training, {} scores below the {} that counts as even, so "
            "the commander alone does not explain its losses.",
            name, band_text(band));
    }
    if (study.after.low >= band.low) {
        return fmt::format("{} was badly led: with this training it no longer scores below the {} "
                           "that counts as even.",
                           name, band_text(band));
    }
    return "";
}

} // namespace

std::string train_source(const TrainStudy& study) {
    const Inputs& inputs = *study.basis.inputs;
    const Names outcomes{"", ". Training did worse, so these are the starting weights",
                         ". No gain was shown"};
    return fmt::format("Trained by Muster {} on {}, in {}: {} battles, seed {}{}", version(),
                       training_subject(study), scenarios_text(inputs),
                       grouped(study.training_battles), study.basis.seed,
                       outcomes[static_cast<int>(study.advice)]);
}

Page page_of(const TrainStudy& study, const FrontEnd& front_end) {
    Page page = begin_study("train", "Training on " + training_subject(study), study.basis);
    const auto changes = transformed(study.changes, [](const WeightChange& change) {
        return Record{{"name", change.key}, {"factor", change.factor}};
    });
    page.put({{"advice", advice_key(study.advice)},
              {"before", study.before},
              {"after", study.after},
              {"gain", study.gain},
              {"training_battles", study.training_battles},
              {"sets", std::ssize(*study.commander->sets)},
              {"learned", study.lesson ? Data{lesson_data(*study.lesson)} : Data{}},
              {"weights", changes}});
    if (!study.basis.complete || !is_measured(study.after)) {
        page.answer(undecided_sentence(study.basis, "show whether training helps", front_end));
    } else {
        page.answer(training_sentence(study, front_end));
        if (study.of_matchup) page.say(leadership_sentence(study));
        if (study.lesson && study.advice == Advice::change)
            page.say(habits_sentence(*study.lesson));
        if (study.basis.practice_battles > 0)
            page.say("Both sides had already practised this match-up, so this is what their "
                     "practice missed.");
        page.aside(fmt::format(
            "Training played {} battles. The scores come from {} more, on seeds that it never "
            "saw.{}",
            grouped(study.training_battles), grouped(study.basis.battles - study.training_battles),
            study.of_matchup ? " Only the first list's commander was trained, and a trained "
                               "opponent might win some of the gain back."
                             : ""));
    }
    add_basis(page, study.basis);
    return page;
}

} // namespace muster::report
