#include "tools/muster/requests.hpp"

#include "tools/muster/arguments.hpp"

#include <fmt/core.h>

namespace muster::cli {
namespace {

constexpr double largest_exact = 9'007'199'254'740'991; // that JSON readers keep whole

const System* chosen_system(const Arguments& arguments) {
    const std::optional<int> place = arguments.choice("system", system_names());
    return place ? systems()[*place] : nullptr;
}

InputNames inputs_of(const Arguments& arguments, const Names& lists = {}) {
    InputNames names{arguments.text("catalogue"), lists, arguments.items("scenario"),
                     arguments.items("commander")};
    if (names.commanders.size() > 2)
        throw InputError("--commander takes one name, or one for each side");
    for (const std::string& text : arguments.all("set"))
        names.settings.push_back(Setting::parse(text, "--set"));
    names.system = chosen_system(arguments);
    names.factions = arguments.items("faction");
    return names;
}

Band band_of(const Arguments& arguments) {
    if (!arguments.has("band")) return {};
    const Names ends = split(arguments.text("band"), ',');
    if (ends.size() != 2) throw InputError("--band must be LOW,HIGH in percent, such as 45,55");
    const double low = number_of("band", ends[0], {0, 100, true}, false);
    const double high = number_of("band", ends[1], {0, 100, true}, false);
    if (low >= high) throw InputError("--band must give the lower end first, such as 45,55");
    if (high <= 1) throw InputError("--band is in percent, such as 45,55");
    return {low / 100, high / 100};
}

Sampling sampling_of(const Arguments& arguments) {
    arguments.forbid_both("battles", "precision");
    return {static_cast<std::uint64_t>(arguments.whole("seed", {0, largest_exact}).value_or(1)),
            arguments.whole("battles", {1, 1e10}),
            arguments.real("precision", {0.001, 50, true}).value_or(1) / 100,
            band_of(arguments),
            arguments.has("fail-if-unbalanced"),
            {arguments.whole("practice", {0, 1e10}), arguments.has("practice")}};
}

StudyRequest study_of(const Arguments& arguments, const Names& lists = {}) {
    const Sampling sampling = sampling_of(arguments);
    return {inputs_of(arguments, lists), sampling};
}

std::vector<Axis> axes_of(const Arguments& arguments) {
    return transformed(arguments.all("vary"),
                       [](const std::string& text) { return Axis::parse(text, "--vary"); });
}

ListLimit limit_of(const std::string& flag, const std::string& text) {
    const std::size_t sign = text.rfind('=');
    if (sign == std::string::npos)
        throw InputError("--" + flag +
                         " must be PART=N, such as rifle=2, or a share such as rifle=25%");
    ListLimit limit{clean(text.substr(0, sign)), Place::in("--" + flag)};
    const std::string amount = clean(text.substr(sign + 1));
    if (amount.ends_with('%')) {
        (flag == "max" ? limit.max_share : limit.min_share) =
            number_of(flag, amount, {0, 100, true}, false);
    } else {
        (flag == "max" ? limit.max : limit.min) =
            static_cast<int>(number_of(flag, amount, {0, 1000}, true));
    }
    return limit;
}

std::vector<UnitState> state_of(const Arguments& arguments, const std::string& flag) {
    const std::vector<StateTerm> terms = all_states();
    const Names names = transformed(terms, &StateTerm::name);
    std::vector<UnitState> states;
    for (const std::string& item : arguments.items(flag)) {
        const std::size_t sign = item.find('=');
        const std::string name = clean(item.substr(0, sign));
        const auto place = std::ranges::find(names, fold(name)) - names.begin();
        if (place == std::ssize(names))
            throw InputError("--" + flag + ": " + unknown("state", name, names));
        UnitState& state = states.emplace_back(UnitState{name});
        if (sign == std::string::npos) continue;
        if (!terms[place].counted)
            throw InputError(fmt::format("--{}: {} takes no number", flag, name));
        state.count = static_cast<int>(number_of(flag, item.substr(sign + 1), {1, 40}, true));
    }
    return states;
}

std::vector<float> ranges_of(const Arguments& arguments) {
    if (!arguments.has("range")) return {};
    return transformed(values_in(arguments.text("range"), Place::in("--range")),
                       [](const std::string& value) {
                           return static_cast<float>(number_of("range", value, {0, 1000}, false));
                       });
}

Attack attack_of(const Arguments& arguments) {
    const std::string kind = fold(arguments.operands()[0]);
    if (kind != "shot" && kind != "melee")
        throw InputError(unknown("attack", kind, {"shot", "melee"}));
    const bool shot = kind == "shot";
    const Names of_shots{"firer", "target", "range",       "weapon",
                         "aimed", "cover",  "firer-state", "target-state"};
    const Names of_melees{"attacker", "defender", "charge", "attacker-state", "defender-state"};
    for (const std::string& flag : shot ? of_melees : of_shots) {
        if (arguments.has(flag))
            throw InputError(fmt::format("--{} does not apply to a {}", flag, kind));
    }
    for (const std::string& flag :
         shot ? Names{"firer", "target", "range"} : Names{"attacker", "defender"}) {
        arguments.require(flag);
    }
    const PerSide<std::vector<UnitState>> states{
        state_of(arguments, shot ? "firer-state" : "attacker-state"),
        state_of(arguments, shot ? "target-state" : "defender-state")};
    const int cover = arguments.choice("cover", {"none", "obscured", "light", "heavy"}).value_or(0);
    return {.kind = shot ? Attack::Kind::shot : Attack::Kind::melee,
            .weapon = arguments.text("weapon"),
            .aimed = arguments.has("aimed"),
            .moved = arguments.has("moved"),
            .cover = static_cast<Attack::Shelter>(cover),
            .charge = arguments.has("charge"),
            .turn = arguments.whole("turn", {1, max_turns}),
            .states = states};
}

} // namespace

Request duel_request(const Arguments& arguments) {
    return DuelRequest{study_of(arguments, arguments.operands())};
}

Request replay_request(const Arguments& arguments) {
    const Sampling sampling = sampling_of(arguments);
    const Count battle = arguments.whole("battle", {0, 1e15}).value_or(0);
    return ReplayRequest{inputs_of(arguments, arguments.operands()), sampling, battle};
}

Request matrix_request(const Arguments& arguments) {
    const std::vector<Axis> axes = axes_of(arguments);
    return MatrixRequest{study_of(arguments, arguments.operands()), axes};
}

Request compare_request(const Arguments& arguments) {
    return CompareRequest{study_of(arguments), arguments.operands()};
}

Request price_request(const Arguments& arguments) {
    const std::vector<Axis> axes = axes_of(arguments);
    return PriceRequest{study_of(arguments), arguments.text("anchor"), axes,
                        arguments.has("firmness"), arguments.items("hold")};
}

Request balance_request(const Arguments& arguments) {
    const std::optional<int> points = arguments.whole("points", {1, 1e6});
    return BalanceRequest{study_of(arguments), points, arguments.items("hold")};
}

Request sweep_request(const Arguments& arguments) {
    arguments.require("vary");
    const std::vector<Axis> axes = axes_of(arguments);
    return SweepRequest{study_of(arguments, arguments.operands()), axes};
}

Request tune_request(const Arguments& arguments) {
    arguments.require("against");
    arguments.forbid_both("points", "from");
    TuneOptions limits{arguments.whole("points", {1, 1e6}), arguments.items("only")};
    for (const char* flag : {"max", "min"}) {
        for (const std::string& text : arguments.all(flag))
            limits.limits.push_back(limit_of(flag, text));
    }
    limits.options = !arguments.has("no-options");
    return TuneRequest{study_of(arguments, arguments.all("against")), arguments.text("from"),
                       limits};
}

Request train_request(const Arguments& arguments) {
    TrainOptions options{arguments.has("random-stats"), std::nullopt, arguments.has("tactics")};
    if (const std::optional<int> many = arguments.choice("sets", {"1", std::to_string(set_count)}))
        options.sets = *many == 0 ? 1 : set_count;
    return TrainRequest{study_of(arguments, arguments.operands()), options};
}

Request diff_request(const Arguments& arguments) {
    const Names& operands = arguments.operands();
    DiffRequest request{study_of(arguments, {operands.begin() + 2, operands.end()}), operands[0]};
    request.inputs.catalogue = operands[1];
    return request;
}

Request playtests_request(const Arguments& arguments) {
    return PlaytestsRequest{study_of(arguments), arguments.operands()[0]};
}

Request odds_request(const Arguments& arguments) {
    const Attack attack = attack_of(arguments);
    const bool shot = attack.kind == Attack::Kind::shot;
    const PerSide<std::string> troops{arguments.text(shot ? "firer" : "attacker"),
                                      arguments.text(shot ? "target" : "defender")};
    const std::vector<float> ranges = ranges_of(arguments);
    return OddsRequest{inputs_of(arguments), troops, attack, ranges};
}

Request check_request(const Arguments& arguments) {
    return CheckRequest{inputs_of(arguments), arguments.operands()};
}

Request roster_request(const Arguments& arguments) {
    return RosterRequest{inputs_of(arguments), arguments.operands()};
}

Request export_request(const Arguments& arguments) {
    ExportRequest request{inputs_of(arguments)};
    if (arguments.operands().empty()) return request;
    if (arguments.has("catalogue"))
        throw InputError("name the catalogue once, either after export or with --catalogue");
    request.inputs.catalogue = arguments.operands()[0];
    return request;
}

Request list_request(const Arguments& arguments) {
    return ListRequest{inputs_of(arguments), joined(arguments.operands(), "")};
}

Request init_request(const Arguments& arguments) {
    const System* system = chosen_system(arguments);
    return InitRequest{arguments.operands()[0], system, arguments.has("workbook")};
}

Request report_request(const Arguments& arguments) {
    return ReportRequest{study_of(arguments, arguments.operands()), arguments.items("hold")};
}

Request bench_request(const Arguments& arguments) {
    return BenchRequest{sampling_of(arguments).battles};
}

} // namespace muster::cli
