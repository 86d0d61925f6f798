#include "reports/numbers.hpp"
#include "reports/print/printed_units.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/caveats.hpp"
#include "reports/results/sections.hpp"

#include <fmt/core.h>

namespace muster::report {
namespace {

using Fault = LeftoverFault;

/// Its key, or with `in_print` a faction's title.
std::string owner_of(const MeasuredField& field, const MeasuredList& list, bool of_troop,
                     bool in_print = true) {
    if (of_troop) return field.inputs->catalogue->troops[list.troop].name;
    return in_print ? list.faction->title : list.faction->name;
}

/// "orc-line" for a troop, and the whole key for anything else.
std::string item_text(const std::string& item) {
    return is_troop_item(item) ? item.substr(item.find('.') + 1) : item;
}

Record field_data(const BalanceStudy& study, const MeasuredField& field) {
    const auto lists_data = [&](const std::vector<MeasuredList>& lists, bool of_troops) {
        return transformed(lists, [&](const MeasuredList& list) {
            Record record = list_data(list);
            record.insert(record.begin(), {"name", owner_of(field, list, of_troops, false)});
            record.emplace_back("practice_points", study.practice_in_points(list));
            return record;
        });
    };
    Data worst;
    if (const auto& pair = field.worst) {
        const auto name = [&](Side side) {
            return owner_of(field, field.rivals()[pair->lists[side]], field.factions.size() < 2,
                            false);
        };
        worst = Record{{"winner", name(0)}, {"loser", name(1)}, {"score", pair->score}};
    }
    return {{"troops", lists_data(field.troops, true)},
            {"factions", lists_data(field.factions, false)},
            {"exploit", list_data(field.exploit)},
            {"worst_matchup", worst},
            {"typical_edge", field.typical_edge}};
}

std::string fault_name(const MeasuredField& field, const Fault& fault, Side side,
                       bool in_print = true) {
    const bool of_troop = fault.kind == Fault::Kind::troop || field.factions.size() < 2;
    return owner_of(field, (of_troop ? field.troops : field.factions)[fault.lists[side]], of_troop,
                    in_print);
}

std::string fault_claim(const BalanceStudy& study, const Fault& fault) {
    const MeasuredField& field = study.after;
    const std::string name = fault_name(field, fault, 0);
    if (fault.kind == Fault::Kind::counter) {
        return fmt::format(
            "The best list of {} scores {} against that of {}. A price moves all of a list's "
            "match-ups together, so none mends this one alone.",
            name, percent_range(fault.score), fault_name(field, fault, 1));
    }
    const Names causes{
        "The price of the troop that it rests on is held.",
        "The troop that it rests on already costs the least that a unit may.",
        study.advice == Advice::undecided
            ? "More battles may find a price that levels it."
            : "No whole-number price was found that levels it without upsetting other lists."};
    return fmt::format("The best list of {} is on the {} side, at {}. {}", name,
                       fault.score.value > 0.5 ? "strong" : "weak", percent_range(fault.score),
                       causes[static_cast<int>(fault.cause)]);
}

std::string fault_fix(const MeasuredField& field, const Fault& fault) {
    if (!fault.fix && fault.cause == Fault::Cause::held)
        return "Nothing that is held is changed, so no stat or limit was tried for it.";
    if (!fault.fix) return "No change of a stat or a limit was tried for it.";
    const Fix& fix = *fault.fix;
    const std::string tried =
        fmt::format("{} and {}", counted(fix.tried - fix.lists_tried, "stat change"),
                    counted(fix.lists_tried, "limit"));
    if (std::abs(fix.score.value - 0.5) >= std::abs(fault.score.value - 0.5))
        return "None of " + tried + " that were tried is shown to help.";
    std::string text = fmt::format(
        "{} is {}{}. With it, on fresh seeds, the score is {}",
        fix.mends() ? "Of " + tried + " that were tried, the smallest that mends it"
                    : "None of " + tried + " that were tried is shown to mend it. The nearest",
        fix.steps.front(),
        fix.army ? ", which leaves " + typed_text(*fix.army) : " (now " + fix.old_value + ")",
        percent_range(fix.score));
    if (fix.overall) {
        text += fmt::format(", and the list of {} scores {} against all the others",
                            fault_name(field, fault, fix.list), percent_range(*fix.overall));
    }
    return text + ".";
}

Record fault_data(const BalanceStudy& study, const Fault& fault) {
    const MeasuredField& field = study.after;
    const bool counter = fault.kind == Fault::Kind::counter;
    Data fix;
    if (fault.fix) {
        fix = Record{{"set", fault.fix->steps.front()},
                     {"mends", fault.fix->mends()},
                     {"score", fault.fix->score},
                     {"field_score", fault.fix->overall}};
    }
    return {{"kind", Names{"troop", "faction", "counter"}[static_cast<int>(fault.kind)]},
            {"name", fault_name(field, fault, 0, false)},
            {"against", counter ? Data{fault_name(field, fault, 1, false)} : Data{}},
            {"score", fault.score},
            {"explanation", fault_claim(study, fault) + " " + fault_fix(field, fault)},
            {"tried", fault.fix ? fault.fix->tried : 0},
            {"fix", fix}};
}

Record balance_data(const BalanceStudy& study) {
    const auto changes = transformed(study.changes, [](const PriceChange& change) {
        return Record{
            {"item", change.item}, {"current", change.current}, {"suggested", change.suggested}};
    });
    return {{"points", study.price.points},
            {"best_of", study.price.best_of},
            {"advice", advice_key(study.advice)},
            {"held", Names{study.price.held.begin(), study.price.held.end()}},
            {"changes", changes},
            {"troops", troop_prices_data(study.price)},
            {"blamed", study.abused ? Data{study.changes.front().item} : Data{}},
            {"before", field_data(study, study.before)},
            {"after", field_data(study, study.after)},
            {"unmended", transformed(study.faults,
                                     [&](const Fault& fault) { return fault_data(study, fault); })},
            {"unfielded", study.unfielded}};
}

std::string exploit_text(const MeasuredList& list) {
    return typed_text(*list.army) +
           (list.faction != nullptr ? " (" + list.faction->title + ")" : "");
}

/// "47-53%": the lowest score and the highest.
std::string scores_span(const std::vector<MeasuredList>& lists) {
    const auto [low, high] = std::ranges::minmax(
        transformed(lists, [](const MeasuredList& list) { return list.score.value; }));
    return fmt::format("{:.0f}-{:.0f}%", 100 * low, 100 * high);
}

std::string state_text(const MeasuredField& field) {
    const bool practised = field.exploit.unpractised_score.has_value();
    const std::string factions = field.factions.size() > 1
                                     ? "the factions' score " + scores_span(field.factions) + ", "
                                     : "";
    return fmt::format("the troops' best lists score {}{}{}the strongest list found scores {}",
                       scores_span(field.troops), practised ? ". After practice, " : ", ",
                       factions.empty() && practised ? "" : factions + "and ",
                       percent_range(field.exploit.score));
}

/// Rough scores spread widely by luck alone, so their span is left out.
std::string guess_sentence(const BalanceStudy& study, const FrontEnd& front_end) {
    if (study.changes.empty())
        return undecided_sentence(study.basis, "show whether a price needs changing", front_end);
    const PriceChange& first = study.changes.front();
    return fmt::format("{} The best guess so far changes {}, and first {}, from {} to {}.",
                       undecided_sentence(study.basis, "settle the prices", front_end),
                       counted(std::ssize(study.changes), "price"), item_text(first.item),
                       first.current, first.suggested);
}

void add_answer(Page& page, const BalanceStudy& study, const FrontEnd& front_end) {
    const MeasuredList& exploit = study.before.exploit;
    const std::string all_held = "Every price that a list pays is held, so none can change.";
    if (study.advice == Advice::keep) {
        page.answer(
            fmt::format("{} As things stand, {}.",
                        study.all_held ? all_held : "These battles show no price to be wrong.",
                        state_text(study.after)));
    } else if (study.all_held) {
        page.answer(all_held + " " +
                    undecided_sentence(study.basis, "show whether they are balanced", front_end));
    } else if (study.advice == Advice::undecided) {
        page.answer(guess_sentence(study, front_end));
    } else {
        const PriceChange& first = study.changes.front();
        page.answer(
            fmt::format("Change {}. The one that matters most is {}, from {} to {}. Afterwards {}.",
                        counted(std::ssize(study.changes), "price"), item_text(first.item),
                        first.current, first.suggested, state_text(study.after)));
        page.say(std::string("At today's prices") +
                 (study.after.exploit.unpractised_score ? ", and without practice, " : " ") +
                 state_text(study.before) + ".");
    }
    if (!study.abused) return;
    const PriceChange& first = study.changes.front();
    page.say(fmt::format("This list abuses today's prices, and scores {}: {}. The price most to "
                         "blame is {}, which goes from {} to {}. At the new prices the list costs "
                         "{} points instead of {}.",
                         percent_range(exploit.score), exploit_text(exploit), item_text(first.item),
                         first.current, first.suggested, study.exploit_points,
                         exploit.army->points));
}

void add_changes(Page& page, const BalanceStudy& study) {
    if (study.changes.empty()) return;
    page.section("Changes, most important first");
    Grid grid{{"price", ">now", study.advice == Advice::change ? ">print" : ">best guess"}, {}};
    for (const PriceChange& change : study.changes) {
        grid.rows.push_back(
            {item_text(change.item), grouped(change.current), grouped(change.suggested)});
        grid.printed_names.push_back(printed_item(*study.before.inputs->catalogue, change.item));
    }
    page.add(std::move(grid));
    Names followers;
    const std::vector<UnitType>& troops = study.before.inputs->catalogue->troops;
    for (std::size_t at = 0; at < troops.size(); ++at) {
        const int points = study.after.inputs->catalogue->troops[at].points;
        if (points != troops[at].points &&
            std::ranges::count(study.changes, item_of(troops[at]), &PriceChange::item) == 0)
            followers.push_back(
                fmt::format("{} from {} to {}", troops[at].name, troops[at].points, points));
    }
    if (!followers.empty())
        page.aside("Some troops move with their parts: " + listed(followers) + ".");
}

std::string practice_sentence(const BalanceStudy& study) {
    const auto moved = [](const MeasuredList& list) {
        return std::abs(list.score.value - list.unpractised_score.value_or(list.score).value);
    };
    const MeasuredList& most = *std::ranges::max_element(study.after.factions, {}, moved);
    const std::optional<Estimate> points = study.practice_in_points(most);
    if (!points) return "Prices are set without practice.";
    return fmt::format(
        "Prices are set without practice. Practice moves the best list of {} furthest, "
        "from {} to {}, which is like {} points in a list of {}.{}",
        most.faction->title, percent(*most.unpractised_score), percent(most.score),
        change_range(*points), study.price.points, points->holds(0) ? " That may be chance." : "");
}

void add_lists(Page& page, const BalanceStudy& study, bool of_troops) {
    const std::string noun = of_troops ? "troop" : "faction";
    const std::vector<MeasuredList>& after = of_troops ? study.after.troops : study.after.factions;
    const std::vector<MeasuredList>& before =
        of_troops ? study.before.troops : study.before.factions;
    if (after.size() < 2) return;
    page.section("Each " + noun + "'s best list, against the others'");
    const bool changed = !study.changes.empty();
    Intervals chart{{"score, in %", 100, 0.5, study.basis.band},
                    changed ? "after" : "score",
                    changed ? "before" : "",
                    {}};
    Grid grid{{noun, ">before", changed ? ">after" : ">score"}, {}};
    const bool practised = after.front().unpractised_score.has_value();
    if (practised)
        grid.headings.insert(grid.headings.end(), {">practised", ">practice, in points"});
    Bullets lists;
    for (const MeasuredList& list : after) {
        const std::string name = owner_of(study.after, list, of_troops);
        const auto old = std::ranges::find(before, name, [&](const MeasuredList& each) {
            return owner_of(study.before, each, of_troops);
        });
        const bool had = changed && old != before.end() && is_measured(old->score);
        chart.rows.push_back({name, list.score, score_text(list.score),
                              had ? std::optional{old->score.value} : std::nullopt});
        Names& row =
            grid.rows.emplace_back(Names{name, had ? percent_range(old->score) : "-",
                                         score_text(list.unpractised_score.value_or(list.score))});
        if (const std::optional<Estimate> points = study.practice_in_points(list); practised)
            row.insert(row.end(), {score_text(list.score), points ? change_range(*points) : "-"});
        lists.items.push_back(name + ": " + typed_text(*list.army));
        if (!changed) row.erase(row.begin() + 1);
    }
    if (!changed) grid.headings.erase(grid.headings.begin() + 1);
    page.add(std::move(chart));
    page.add(std::move(grid));
    if (practised) page.say(practice_sentence(study));
    page.add(std::move(lists));
}

void add_faults(Page& page, const BalanceStudy& study) {
    const MeasuredField& field = study.after;
    const bool undecided = study.advice == Advice::undecided;
    page.section(undecided ? "What is left" : "What prices do not mend");
    page.say(fmt::format(
        "The strongest list found is {}{}. It scores {} against the troops' best lists{}.",
        study.changes.empty() ? "" : "now ", exploit_text(field.exploit),
        percent_range(field.exploit.score),
        field.exploit.range
            ? ", and " + percent_span(field.exploit.range) + " across the four commanders"
            : ""));
    if (field.worst && field.worst->score.low > 0.5) {
        const bool of_troops = field.factions.size() < 2;
        const auto name = [&](Side side) {
            return owner_of(field, field.rivals()[field.worst->lists[side]], of_troops);
        };
        page.say(fmt::format("A match-up of two {}' best lists is typically {:.0f} percentage "
                             "points from even. The most uneven is {} against {}, at {}.",
                             of_troops ? "troops" : "factions", 100 * field.typical_edge, name(0),
                             name(1), percent_range(field.worst->score)));
    }
    if (study.faults.empty()) {
        return page.say(
            fmt::format("No best list is shown to lie outside {}{}.", band_text(study.basis.band),
                        undecided ? ", but these scores are too rough to rule that out" : ""));
    }
    page.add(Bullets{transformed(study.faults, [&](const Fault& fault) {
        return fault_claim(study, fault) + " " + fault_fix(field, fault);
    })});
    page.aside("These changes are not saved with the prices. After making one, balance again.");
}

void add_scored_lists(Page& page, const BalanceStudy& study) {
    add_lists(page, study, false);
    add_lists(page, study, true);
    add_faults(page, study);
    page.aside(player_sentence(study.price) + " 'muster price' gives each with its interval.");
    page.aside(fmt::format(
        "A troop's best list is the strongest found in which a third of the {}s are of that troop, "
        "or as many as its limits allow. Every score comes from battles that the search never "
        "saw.{}{}",
        study.basis.inputs->vocabulary().unit,
        study.after.exploit.unpractised_score
            ? " Only the factions' lists and the strongest list are scored after practice."
            : "",
        study.price.held.empty()
            ? ""
            : " " + counted(std::ssize(study.price.held), "price") + " held set the scale."));
}

} // namespace

Record list_data(const MeasuredList& list) {
    return {{"list", typed_text(*list.army)},
            {"points", list.army->points},
            {"faction", list.faction != nullptr ? Data{list.faction->name} : Data{}},
            {"score", list.score},
            {"unpractised_score", list.unpractised_score},
            {"commander_range", list.range}};
}

std::string balance_source(const BalanceStudy& study) {
    const Inputs& inputs = *study.basis.inputs;
    std::string claim = "Prices balanced";
    if (study.advice == Advice::undecided)
        claim = study.changes.empty() ? "Prices left undecided" : "Prices roughly guessed";
    return fmt::format("{} by Muster {} for lists of {} points, from {} battles in {}, {}, seed {}",
                       claim, version(), study.price.points, grouped(study.basis.battles),
                       scenarios_text(inputs), commanders_text(inputs), study.basis.seed);
}

Page page_of(const BalanceStudy& study, const FrontEnd& front_end) {
    const Inputs& inputs = *study.basis.inputs;
    Page page = begin_page("balance",
                           fmt::format("Balancing {} at {} points, in {}: {} battles",
                                       inputs.catalogue->name, study.price.points,
                                       scenarios_text(inputs), grouped(study.basis.battles)),
                           study.basis);
    page.put(balance_data(study));
    add_answer(page, study, front_end);
    if (!study.unfielded.empty()) {
        page.warn(fmt::format("no legal list of {} points was found for {}, so nothing here covers "
                              "them. Give more {}.",
                              study.price.points, some_of(study.unfielded, 8, "or"),
                              front_end.option("points")));
    }
    if (study.underspent) {
        page.warn(fmt::format("at today's prices most lists reach their largest size before they "
                              "spend {} points, so prices do little to level them. Give fewer {}.",
                              study.price.points, front_end.option("points")));
    }
    add_changes(page, study);
    if (study.scored) add_scored_lists(page, study);
    add_basis(page, study.basis);
    return page;
}

} // namespace muster::report
