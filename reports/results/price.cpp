#include "reports/numbers.hpp"
#include "reports/print/printed_units.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/sections.hpp"
#include "sim/studies/price_verdicts.hpp"

#include <fmt/core.h>

namespace muster::report {
namespace {

using Status = FittedValue::Status;

/// A specialist is shown to be worth this share more to a player who chooses than in a random list.
constexpr double specialist_share = 0.05;
constexpr std::size_t most_prices_named = 8;

std::string status_key(Status status) {
    return word(status, {"priced", "held", "uncertain", "unseen", "confounded"});
}

/// A troop's fair price is cut off at 0.
std::string worth_text(const Estimate& worth) {
    return worth.low == 0 && worth.high == 0 ? "0 or less" : amount_range(worth);
}

std::string fair_text(const FittedValue& fitted) {
    if (fitted.status == Status::held) return "held";
    if (fitted.status == Status::uncertain) {
        return fmt::format("unsure ({:.0f} to {:.0f})", std::floor(fitted.fair->low),
                           std::ceil(fitted.fair->high) + 0.0);
    }
    return fitted.fair ? worth_text(*fitted.fair) : "not priced";
}

std::string relative_text(const Price& price) {
    if (!price.relative) return "-";
    return price.relative->half_width() < 1e-6 ? "typical" : amount_range(*price.relative);
}

Data trial_data(const std::optional<PriceTrial>& trial) {
    if (!trial) return {};
    return Record{{"before", trial->before},
                  {"after", trial->after},
                  {"supports", trial->supports()},
                  {"refutes", trial->refutes()}};
}

DataList prices_data(const std::vector<Price>& prices, const char* key, bool with_formula) {
    DataList list;
    for (const Price& price : prices) {
        Record record{{key, price.name},
                      {"current", price.current},
                      {"fair", price.fitted.fair},
                      {"commander_range", price.fitted.range},
                      {"suggested", price.suggested},
                      {"status", status_key(price.fitted.status)},
                      {"mispriced", price.mispriced},
                      {"relative", price.relative},
                      {"random", price.random},
                      {"trial", trial_data(price.trial)},
                      {"firm", is_firm(price.overall_firmness())},
                      {"firmness", firmness_data(price)},
                      {"elsewhere", price.elsewhere}};
        if (with_formula) record.emplace_back("formula", price.formula);
        list.emplace_back(std::move(record));
    }
    return list;
}

Data value_of(const std::optional<Estimate>& estimate) {
    return estimate ? Data{estimate->value} : Data{};
}

bool changes_prices(const PriceStudy& study) {
    return std::ranges::any_of(study.troops, &Price::is_changed) ||
           std::ranges::any_of(study.surcharges, &Price::is_changed) ||
           std::ranges::any_of(study.parts, &Price::is_changed);
}

/// What a saved catalogue changes. The answer before it speaks only of troops.
std::string changes_sentence(const PriceStudy& study, const std::vector<Price>& parts) {
    Names counts;
    for (const auto& [prices, noun] :
         {std::pair{&study.troops, "troop"}, {&parts, "part"}, {&study.surcharges, "surcharge"}}) {
        if (const auto changed = std::ranges::count_if(*prices, &Price::is_changed); changed > 0)
            counts.push_back(counted(changed, noun));
    }
    return counts.empty() ? "Every price is left as it is."
                          : "New prices are suggested for " + listed(counts) + ".";
}

bool has_formula(const std::vector<Price>& prices) {
    return std::ranges::any_of(prices,
                               [](const Price& price) { return price.formula.has_value(); });
}

/// A system whose parts are its troops would list them twice.
std::vector<Price> parts_that_are_no_troops(const PriceStudy& study) {
    std::vector<Price> parts = study.parts;
    std::erase_if(parts, [](const Price& part) { return is_troop_item(part.name); });
    return parts;
}

/// The two worths rest on the same battles, so they are compared as if only one had an error.
bool is_specialist(const Price& price) {
    if (!price.random || price.fitted.status != Status::priced) return false;
    const Estimate& fair = *price.fitted.fair;
    return fair.low - price.random->value > std::max(specialist_share * std::abs(fair.value), 1.0);
}

std::string random_text(const PriceStudy& study, const Price& price) {
    if (study.best_of == 1 || !price.in_lists || !price.random) return "";
    return amount(*price.random) + (is_specialist(price) ? " !" : "");
}

Grid prices_grid(const PriceStudy& study, const std::vector<Price>& prices,
                 const std::string& noun) {
    Grid grid{{noun, ">now", ">fair", ">commander range", ">print", ">in random lists",
               ">sum of parts", ">beside the typical " + noun}};
    const char* no_formula = has_formula(prices) ? "-" : "";
    for (const Price& price : prices) {
        grid.rows.push_back(
            {price.name, grouped(price.current), fair_text(price.fitted),
             study.basis.has_commander_ranges ? amount_span(price.fitted.range) : "",
             grouped(price.suggested), random_text(study, price),
             price.formula ? std::to_string(std::lround(price.formula->value)) : no_formula,
             study.odd_anchor ? relative_text(price) : ""});
        grid.printed_names.push_back(printed_item(*study.basis.inputs->catalogue, price.name));
    }
    return without_empty_columns(std::move(grid));
}

void add_unpriced(Page& page, const PriceStudy& study, const FrontEnd& front_end) {
    const std::string battles = front_end.option("battles");
    const std::array<std::pair<Status, std::string>, 3> reasons{
        {{Status::uncertain,
          "the interval is too wide to act on. More " + battles + " will narrow it"},
         {Status::unseen, "too few battles were played with it. More " + battles +
                              " will price it, if a legal list can have it"},
         {Status::confounded, "the battles cannot tell its worth apart from that of other things, "
                              "or dearer lists do no better in them"}}};
    std::vector<Price> prices = parts_that_are_no_troops(study);
    prices.insert(prices.begin(), study.troops.begin(), study.troops.end());
    for (const auto& [status, reason] : reasons) {
        Names names;
        for (const Price& price : prices) {
            if (price.fitted.status == status)
                names.push_back(printed_item(*study.basis.inputs->catalogue, price.name));
        }
        if (names.empty()) continue;
        page.warn(fmt::format(
            "not priced, and left as it is: {}. For each, {}.{}", some_of(names, most_prices_named),
            reason,
            study.odd_anchor ? " These do not move with the others to meet the anchor." : ""));
    }
}

void add_limits_of_prices(Page& page, const PriceStudy& study, bool minor) {
    constexpr std::size_t most_misses = 5;
    if (!study.formula_misses.empty()) {
        page.add(Subtitle{"Where the sum of parts is furthest off", minor});
        Grid grid{{"troop", ">sum of fair parts", ">fair as a whole"}, {}};
        for (const int at : study.formula_misses) {
            const Price& troop = study.troops[at];
            if (grid.rows.size() == most_misses) break;
            grid.rows.push_back(
                {troop.name, amount_range(*troop.formula), amount_range(*troop.fitted.fair)});
            grid.printed_names.push_back(printed_item(*study.basis.inputs->catalogue, troop.name));
        }
        page.add(std::move(grid));
        page.aside("Parts help or hinder each other, so a named troop prints its own price.");
    }
    if (!study.counters.empty() && !minor) {
        page.add(Subtitle{"Counters that no price can fix", minor});
        Grid grid{{"at the suggested prices", "beats", ">score"}, {}};
        for (const Counter& counter : study.counters) {
            grid.rows.push_back({counter.winner, counter.loser, percent_range(counter.score)});
        }
        page.add(std::move(grid));
    }
}

void add_refuted(Page& page, const PriceStudy& study, const std::vector<Price>& prices) {
    for (const Price& price : prices) {
        if (!price.trial || !price.trial->refutes()) continue;
        page.say(
            fmt::format("{} keeps its price, because a trial on fresh seeds spoke against the "
                        "fit: lists that rely on it score {} now, and scored {} at the new price.",
                        printed_item(*study.basis.inputs->catalogue, price.name),
                        percent_range(price.trial->before), percent_range(price.trial->after)));
    }
}

std::string advice_text(const Price& price) {
    return price.is_changed() ? fmt::format("{} \u2192 {}", price.current, price.suggested)
                              : fmt::format("keep {}", price.current);
}

void add_prices(Page& page, const PriceStudy& study, const std::vector<Price>& prices,
                const std::string& noun) {
    Intervals chart{{"points", 1, {}, {}}, "fair price", "price now", {}};
    const auto depends = [](const Price& price) {
        return price.overall_firmness() == Firmness::depends;
    };
    for (const Price& price : prices) {
        if (price.fitted.status != Status::priced) continue;
        const Estimate& fair = *price.fitted.fair;
        chart.rows.push_back({printed_item(*study.basis.inputs->catalogue, price.name) +
                                  (depends(price) ? " *" : ""),
                              fair, advice_text(price) + ", worth " + amount_range(fair),
                              price.current});
    }
    if (std::ranges::any_of(prices, depends))
        chart.axis.title += ". A price with * depends on the commander or the scenario";
    Grid grid = prices_grid(study, prices, noun);
    grid.folded = !chart.rows.empty();
    page.add(std::move(chart));
    page.add(grid);
    Names specialists;
    for (const Price& price : prices) {
        if (is_specialist(price))
            specialists.push_back(fmt::format(
                "{} ({} against {})", printed_item(*study.basis.inputs->catalogue, price.name),
                amount(*price.fitted.fair), amount(*price.random)));
    }
    if (!specialists.empty())
        page.say("A specialist, marked !, is worth more in a list that is built for it than in a "
                 "random one: " +
                 some_of(specialists, most_prices_named) + ".");
    add_refuted(page, study, prices);
    for (Grid& apart : firmness_grids(study, prices, noun)) {
        apart.printed_names = grid.printed_names;
        page.add(std::move(apart));
    }
}

/// How large an error the prices that were not blamed could still have.
std::string missed_error_sentence(const std::vector<Price>& prices, bool in_percent) {
    double reach = 0;
    for (const Price& price : prices) {
        if (!price.relative || price.mispriced) continue;
        const double error =
            corrected(*price.relative, std::ssize(prices)).reach_from(price.current);
        reach = std::max(reach, in_percent ? 100 * error / price.current : error);
    }
    const auto unpriced =
        std::ranges::count_if(prices, [](const Price& price) { return !price.fitted.usable(); });
    return fmt::format("An error of up to {:.0f}{} could be missed{}.", std::ceil(reach),
                       in_percent ? "%" : " points",
                       unpriced > 0 ? fmt::format(", or any error in the {} not priced", unpriced)
                                    : "");
}

std::string odd_anchor_sentence(const PriceStudy& study, const FrontEnd& front_end) {
    const std::string advice =
        fmt::format(" To change {} instead, give {} {}.", study.anchor, front_end.option("anchor"),
                    shell_word(study.typical_troop));
    return fmt::format(
        "The anchor, {}, is itself mispriced: it costs {}, and is worth {} beside the typical "
        "troop. It keeps its price here, so the other suggested prices move to meet it.{}",
        study.anchor, study.anchor_points, amount_range(*study.odd_anchor),
        study.typical_troop.empty() ? "" : advice);
}

} // namespace

std::string scale_text(const PriceStudy& study) {
    if (std::ranges::count_if(study.held, is_troop_item) > 1)
        return "the held prices stay as they are";
    if (!study.anchor_was_given && study.troops.size() > 2 &&
        std::ranges::none_of(study.held, is_troop_item))
        return "the typical troop keeps its price";
    return fmt::format("{} stays at {}", study.anchor, study.anchor_points);
}

std::string player_sentence(const PriceStudy& study) {
    return fmt::format("The prices are for lists of {} points, and a player who {}.", study.points,
                       study.best_of == 1 || !study.lists
                           ? "picks a legal list at random"
                           : "brings the best of about " + grouped(study.best_of) +
                                 " random legal lists");
}

std::string mispricing_sentence(const PriceStudy& study, const FrontEnd& front_end) {
    const bool of_troops = study.troops.size() > 1;
    const std::vector<Price>& prices = of_troops ? study.troops : study.parts;
    const std::string noun = of_troops ? "troop" : "part";
    const auto held = std::ranges::count_if(prices, [&](const Price& price) {
        return price.fitted.status == Status::held && !study.held.empty() && !price.mispriced;
    });
    if (held > 0 && held == std::ssize(prices))
        return fmt::format("Every {}'s price is held, so none is judged.", noun);
    if (std::ranges::none_of(
            prices, [](const Price& price) { return price.fitted.status == Status::priced; })) {
        return fmt::format("These battles could not price any {}. More {} may.", noun,
                           front_end.option("battles"));
    }
    Names sentences;
    if (study.odd_anchor) sentences.push_back(odd_anchor_sentence(study, front_end));
    const auto is_other = [&](const Price& price) {
        return price.mispriced && price.name != study.anchor;
    };
    const auto wrong = std::ranges::count_if(prices, is_other);
    const std::string kind = (study.odd_anchor ? "other " : "") + noun;
    if (wrong == 0) {
        sentences.push_back(fmt::format("These battles show no {} to be mispriced.", kind));
        sentences.push_back(missed_error_sentence(prices, of_troops));
        return joined(sentences, " ");
    }
    const Price& worst = *std::ranges::find_if(prices, is_other);
    const auto all =
        std::ssize(prices) - held - std::ranges::count_if(prices, [&](const Price& price) {
            return price.mispriced && !is_other(price);
        });
    sentences.push_back(fmt::format(
        "{} of {}{} {} mispriced. The worst is {}, which costs {} and is worth {}{}.", wrong,
        counted(all, kind), held > 0 ? " whose price may move" : "", wrong == 1 ? "is" : "are",
        worst.name, worst.current, worth_text(study.worth_of(worst)),
        study.odd_anchor ? " beside the typical " + noun : ", where " + scale_text(study)));
    return joined(sentences, " ");
}

std::string validation_sentence(const PriceStudy& study) {
    if (!study.before || !study.after)
        return "Too few battles were left to try the prices on unseen lists.";
    std::string today = fmt::format("At today's prices, a game between unseen lists of equal "
                                    "points is typically {} percentage points from even.",
                                    amount_range(study.before->scaled(100)));
    if (!changes_prices(study)) return today;
    const bool all_priced =
        std::ranges::all_of(study.troops, [](const Price& troop) { return troop.fitted.usable(); });
    return fmt::format(
        "{} At the suggested prices it is {}.{}", today, amount_range(study.after->scaled(100)),
        all_priced && study.after->low > 0
            ? " What remains includes one list countering another, which no price removes."
            : "");
}

void add_validation(Page& page, const PriceStudy& study) {
    if (!study.before || !study.after || !changes_prices(study)) return;
    const auto row = [](const char* name, const Estimate& imbalance) {
        return Intervals::Row{name, imbalance, amount_range(imbalance.scaled(100)), {}};
    };
    page.add(
        Intervals{{"typical distance from an even game, in percentage points", 100, 0.0, {}},
                  "imbalance on unseen lists",
                  "",
                  {row("today's prices", *study.before), row("suggested prices", *study.after)}});
}

void add_price_tables(Page& page, const PriceStudy& study, bool minor, const FrontEnd& front_end) {
    add_unpriced(page, study, front_end);
    if (!study.conditions.empty()) page.say(firmness_note(study));
    if (!study.troops.empty()) {
        page.add(Subtitle{"Troops, worst-priced first", minor, "troop-prices"});
        add_prices(page, study, study.troops, "troop");
    }
    if (const std::vector<Price> parts = parts_that_are_no_troops(study); !parts.empty()) {
        page.add(Subtitle{"Parts, worst-priced first", minor, "part-prices"});
        add_prices(page, study, parts, "part");
    }
    if (!study.surcharges.empty()) {
        page.add(Subtitle{"Surcharges, for parts that are worth more together", minor});
        page.add(Grid{{"pair", ">now", ">fair", ">print"},
                      transformed(study.surcharges, [](const Price& price) {
                          return Names{price.pair->name,
                                       price.proposed ? "-" : grouped(price.current),
                                       fair_text(price.fitted), grouped(price.suggested)};
                      })});
        add_refuted(page, study, study.surcharges);
        if (std::ranges::any_of(study.surcharges, &Price::proposed))
            page.aside("A new pair is proposed only if a legal list can pay it.");
    }
    add_limits_of_prices(page, study, minor);
}

DataList troop_prices_data(const PriceStudy& study) {
    return prices_data(study.troops, "name", true);
}

Record price_data(const PriceStudy& study) {
    const auto counters = transformed(study.counters, [](const Counter& counter) {
        return Record{
            {"winner", counter.winner}, {"loser", counter.loser}, {"score", counter.score}};
    });
    return {{"points", study.points},
            {"best_of", study.best_of},
            {"anchor", study.anchor},
            {"anchor_mispriced", study.odd_anchor.has_value()},
            {"prices", prices_data(study.parts, "item", false)},
            {"surcharges", prices_data(study.surcharges, "item", false)},
            {"held", Names{study.held.begin(), study.held.end()}},
            {"troops", troop_prices_data(study)},
            {"validation", Record{{"before", value_of(study.before)},
                                  {"after", value_of(study.after)},
                                  {"before_interval", study.before},
                                  {"after_interval", study.after}}},
            {"counters", counters},
            {"conditions", transformed(study.conditions, &Condition::name)},
            {"notes", study.notes}};
}

std::string price_source(const PriceStudy& study) {
    const Inputs& inputs = *study.basis.inputs;
    return fmt::format(
        "Prices {} by Muster {} for lists of {} points, from {} battles in {}, {}, seed {}",
        changes_prices(study) ? "fitted" : "left unchanged", version(), study.points,
        grouped(study.basis.battles), scenarios_text(inputs), commanders_text(inputs),
        study.basis.seed);
}

Page page_of(const PriceStudy& study, const FrontEnd& front_end) {
    Page page =
        begin_study("price", "Fair prices for " + study.basis.inputs->catalogue->name, study.basis);
    page.put(price_data(study));
    page.answer(mispricing_sentence(study, front_end) + " " +
                changes_sentence(study, parts_that_are_no_troops(study)));
    page.say(validation_sentence(study));
    add_validation(page, study);
    add_price_tables(page, study, false, front_end);
    page.put(stats_data(study.formula));
    if (study.stats_asked) add_stats(page, study, front_end);
    page.section("How far to trust them");
    Bullets notes{study.notes};
    if (study.conditions.empty()) {
        notes.items.insert(notes.items.begin(),
                           "The intervals cover the dice and the lists. Another style of play or "
                           "scenario may move a price much further: " +
                               front_end.option("firmness") + " shows how far.");
    }
    notes.items.insert(
        notes.items.begin(),
        {player_sentence(study) +
             " A part that no list can buy by itself is priced in random lists.",
         "Prices are kept unless one is shown to be wrong by more than 1% and half a point, "
         "allowing for the number of prices, and its commander range leaves it out. Doubtful ones "
         "then move with it."});
    page.add(std::move(notes));
    add_basis(page, study.basis);
    return page;
}

} // namespace muster::report
