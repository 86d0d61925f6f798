#include "reports/numbers.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/caveats.hpp"
#include "reports/results/pages.hpp"

#include <fmt/core.h>

namespace muster::report {
namespace {

std::string verdict_text(Verdict verdict) {
    if (!favours_a_side(verdict)) return verdict_key(verdict);
    return verdict == Verdict::favours_first ? "too strong" : "too weak";
}

std::string nearest_setting(const Crossing& crossing) {
    return fmt::format("{}={:.0f}", crossing.key, crossing.nearest->at);
}

/// A key of whole numbers has no value at its crossing, so it gets those that were played instead.
std::string crossing_sentence(const Crossing& crossing, Band band) {
    const auto [low, high] = crossing.between;
    std::string where = fmt::format("at {} = {}", crossing.key, amount_range(crossing.at));
    if (crossing.nearest)
        where = fmt::format("between {} = {:.0f} and {:.0f}", crossing.key, low, high);
    std::string text =
        fmt::format("{} score {} 50% {}{}.",
                    crossing.given.empty() ? "The" : "With " + text_of(crossing.given) + ", the",
                    crossing.sure ? "crosses" : "may cross", where,
                    crossing.sure ? "" : ", but these battles do not show it on both sides");
    if (!crossing.nearest) return text;
    const SweepPoint& nearest = *crossing.nearest;
    const Verdict verdict = verdict_of(nearest.score, band);
    return fmt::format(
        "{} The nearest to even that was played is {}{}, with a score of {}{}.", text,
        nearest_setting(crossing), nearest.army ? " (" + typed_text(*nearest.army) + ")" : "",
        percent_range(nearest.score),
        favours_a_side(verdict) ? ", which is still outside " + band_text(band) : "");
}

void add_crossings(Page& page, const SweepStudy& study) {
    if (!study.numeric_key) return;
    const Names sentences = transformed(study.crossings, [&](const Crossing& crossing) {
        return crossing_sentence(crossing, study.basis.band);
    });
    if (sentences.size() > 1) return page.add(Bullets{sentences});
    if (!sentences.empty()) return page.say(sentences.front());
    const bool near = std::ranges::any_of(study.curves, [](const SweepCurve& curve) {
        return std::ranges::any_of(curve.played,
                                   [](const SweepPoint& point) { return point.score.holds(0.5); });
    });
    page.say(near
                 ? "These battles show no crossing of 50% over these values of " +
                       *study.numeric_key + ", but some of the scores could lie on either side."
                 : "The score does not cross 50% over these values of " + *study.numeric_key + ".");
}

/// The ratio of points at which a refilled list has an even game.
void add_fair_odds(Page& page, const SweepStudy& study) {
    const Names names = list_names(*study.basis.inputs);
    for (const Crossing& crossing : study.crossings) {
        if (!crossing.ratio) continue;
        const Side side = crossing.refilled;
        page.answer(
            fmt::format("{} points, {} and {} {} even at {:.2f} to 1 ({:.2f}-{:.2f}).",
                        crossing.given.empty() ? "In" : "With " + text_of(crossing.given) + ", in",
                        names[side], names[other(side)], crossing.sure ? "are" : "may be",
                        crossing.ratio->value, crossing.ratio->low, crossing.ratio->high));
    }
}

/// Curves along a key of numbers, unless there are too many to tell apart.
Block chart_of(const SweepStudy& study) {
    constexpr std::size_t most_curves = 6;
    const std::string name = list_names(*study.basis.inputs)[0];
    const Axis axis{"score of " + name + ", in %", 100, 0.5, study.basis.band};
    if (study.curves.empty() || study.curves.size() > most_curves) {
        Intervals chart{axis, "score", "as it stands", {}};
        for (const SweepResult& result : study.variants) {
            chart.rows.push_back({text_of(result.variant), result.score, score_text(result.score),
                                  study.baseline.score.value});
        }
        return chart;
    }
    Curves chart{.across = *study.numeric_key, .axis = axis};
    for (const auto& [given, asked, played] : study.curves) {
        // Several curves share only the values that were asked for.
        const std::vector<CurvePoint> points =
            study.curves.size() > 1 || played.size() < 2
                ? asked
                : std::vector<CurvePoint>{played.begin(), played.end()};
        chart.values = transformed(points, &CurvePoint::at);
        chart.lines.push_back(
            {given.empty() ? name : text_of(given), transformed(points, &CurvePoint::score)});
    }
    return chart;
}

/// The baseline, and the variant that moves it furthest.
std::string sweep_sentence(const SweepStudy& study, const FrontEnd& front_end) {
    if (!study.basis.complete && std::ranges::none_of(study.variants, &SweepResult::sure))
        return undecided_sentence(study.basis, "show what the variants change", front_end);
    const std::string start =
        fmt::format("As things stand, {} scores {}.", list_names(*study.basis.inputs)[0],
                    percent_range(study.baseline.score));
    const SweepResult& furthest =
        *std::ranges::max_element(study.variants, {}, [](const SweepResult& each) {
            return std::pair{each.sure(), std::abs(each.change.value)};
        });
    if (!furthest.sure()) {
        return start +
               " Allowing for the number of variants, these battles show no change under any. " +
               undetected_sentence(transformed(study.variants, &SweepResult::corrected_change));
    }
    return fmt::format("{} The largest change is with {}: {} percentage points, to {}.", start,
                       text_of(furthest.variant), change_range(furthest.change, 100),
                       percent(furthest.score));
}

void add_caveats(Page& page, const SweepStudy& study) {
    const Inputs& inputs = *study.basis.inputs;
    const bool refills = std::ranges::any_of(study.variants.front().variant, &Setting::refills);
    if (!refills) warn_of_unequal_points(page, inputs);
    const SweepResult& furthest =
        *std::ranges::max_element(study.variants, {}, [&](const SweepResult& each) {
            return std::abs(each.points[0] - study.baseline.points[0]) +
                   std::abs(each.points[1] - study.baseline.points[1]);
        });
    if (const std::string moved = moved_costs_text(inputs, furthest.points);
        !refills && !moved.empty())
        page.warn(fmt::format("{} moves {}. {}", text_of(furthest.variant), moved, not_refilled));
    Names drawn;
    for (const SweepResult& each : study.variants) {
        if (each.mostly_draws) drawn.push_back(text_of(each.variant));
    }
    if (!drawn.empty())
        page.warn("most battles are draws with " + some_of(drawn, 3) +
                  ", so the score says little.");
}

Grid variants_grid(const SweepStudy& study) {
    const bool repriced = std::ranges::any_of(study.variants, [&](const SweepResult& each) {
        return each.points != study.baseline.points;
    });
    Grid grid;
    for (const Setting& setting : study.variants.front().variant)
        grid.headings.push_back(setting.key);
    const std::size_t keys = grid.headings.size();
    if (repriced) grid.headings.emplace_back(">points");
    grid.headings.insert(grid.headings.end(), {">score", ">change", "verdict"});
    const auto add_row = [&](const SweepResult& result) {
        Names row(keys);
        row[0] = "as it stands";
        std::ranges::transform(result.variant, row.begin(), &Setting::written);
        if (repriced) row.push_back(fmt::format("{} v {}", result.points[0], result.points[1]));
        row.insert(row.end(), {score_text(result.score),
                               result.variant.empty() || !is_measured(result.score)
                                   ? ""
                                   : change_range(result.change, 100),
                               verdict_text(result.verdict)});
        grid.rows.push_back(std::move(row));
    };
    add_row(study.baseline);
    std::ranges::for_each(study.variants, add_row);
    return grid;
}

Data nearest_data(const Crossing& crossing, Band band) {
    if (!crossing.nearest) return {};
    const SweepPoint& nearest = *crossing.nearest;
    return Record{{"value", static_cast<std::int64_t>(nearest.at)},
                  {"set", nearest_setting(crossing)},
                  {"list", nearest.army ? Data{typed_text(*nearest.army)} : Data{}},
                  {"score", nearest.score},
                  {"verdict", verdict_key(verdict_of(nearest.score, band))}};
}

Record sweep_data(const SweepStudy& study) {
    const auto variants = transformed(study.variants, [](const SweepResult& result) {
        return Record{{"set", text_of(result.variant)},
                      {"score", result.score},
                      {"change", result.change},
                      {"sure", result.sure()},
                      {"verdict", verdict_key(result.verdict)},
                      {"points", result.points}};
    });
    const auto crossings = transformed(study.crossings, [&](const Crossing& crossing) {
        return Record{
            {"key", crossing.key},     {"given", text_of(crossing.given)},
            {"at", crossing.at},       {"sure", crossing.sure},
            {"ratio", crossing.ratio}, {"nearest", nearest_data(crossing, study.basis.band)}};
    });
    return {{"baseline", study.baseline.score}, {"variants", variants}, {"crossings", crossings}};
}

} // namespace

Page page_of(const SweepStudy& study, const FrontEnd& front_end) {
    const Inputs& inputs = *study.basis.inputs;
    const Names names = list_names(inputs);
    Page page = begin_page("sweep",
                           fmt::format("{} against {}, in {}: {}, {} battles", names[0], names[1],
                                       scenarios_text(inputs),
                                       counted(std::ssize(study.variants), "variant"),
                                       grouped(study.basis.battles)),
                           study.basis);
    page.put(sweep_data(study));
    page.answer(sweep_sentence(study, front_end));
    add_crossings(page, study);
    add_caveats(page, study);
    page.add(chart_of(study));
    page.add(variants_grid(study));
    page.aside(fmt::format("Scores and verdicts are those of {}, where {} is even. Changes are in "
                           "percentage points, on the same tables and dice.",
                           names[0], band_text(study.basis.band)));
    add_fair_odds(page, study);
    add_basis(page, study.basis);
    return page;
}

} // namespace muster::report
