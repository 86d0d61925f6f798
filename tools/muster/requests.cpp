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
            arguments.real("precision", {0.001, 50, true}).value_or(1) / 100, band_of(arguments),
            arguments.has("fail-if-unbalanced")};
}

StudyRequest study_of(const Arguments& arguments, const Names& lists = {}) {
    const Sampling sampling = sampling_of(arguments);
    return {inputs_of(arguments, lists), sampling};
}

std::vector<Axis> axes_of(const Arguments& arguments) {
    return transformed(arguments.all("vary"),
                       [](const std::string& text) { return Axis::parse(text, "--vary"); });
}

std::vector<Cap> caps_of(const Arguments& arguments) {
    std::vector<Cap> caps;
    for (const std::string& text : arguments.all("max")) {
        const std::size_t sign = text.rfind('=');
        if (sign == std::string::npos) throw InputError("--max must be PART=N, such as rifle=2");
        const double most = number_of("max", text.substr(sign + 1), {0, 1000}, true);
        caps.push_back({clean(text.substr(0, sign)), static_cast<int>(most), Place::in("--max")});
    }
    return caps;
}

Attack attack_of(const Arguments& arguments) {
    const std::string kind = fold(arguments.operands()[0]);
    if (kind != "shot" && kind != "melee")
        throw InputError(unknown("attack", kind, {"shot", "melee"}));
    const bool shot = kind == "shot";
    const Names of_shots{"firer", "target", "range", "weapon", "aimed", "cover"};
    for (const std::string& flag : shot ? Names{"attacker", "defender", "charge"} : of_shots) {
        if (arguments.has(flag))
            throw InputError(fmt::format("--{} does not apply to a {}", flag, kind));
    }
    for (const std::string& flag :
         shot ? Names{"firer", "target", "range"} : Names{"attacker", "defender"}) {
        arguments.require(flag);
    }
    const double range = arguments.real("range", {0, 1000}).value_or(0);
    const int cover = arguments.choice("cover", {"none", "obscured", "light", "heavy"}).value_or(0);
    return {.kind = shot ? Attack::Kind::shot : Attack::Kind::melee,
            .range = static_cast<float>(range),
            .weapon = arguments.text("weapon"),
            .aimed = arguments.has("aimed"),
            .moved = arguments.has("moved"),
            .cover = static_cast<Attack::Shelter>(cover),
            .charge = arguments.has("charge")};
}

} // namespace

Request duel_request(const Arguments& arguments) {
    return DuelRequest{study_of(arguments, arguments.operands())};
}

Request replay_request(const Arguments& arguments) {
    const BattleId battle{sampling_of(arguments).seed,
                          arguments.whole("battle", {0, 1e15}).value_or(0)};
    return ReplayRequest{inputs_of(arguments, arguments.operands()), battle};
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
                        arguments.has("firmness")};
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
    limits.caps = caps_of(arguments);
    return TuneRequest{study_of(arguments, arguments.all("against")), arguments.text("from"),
                       limits};
}

Request odds_request(const Arguments& arguments) {
    const Attack attack = attack_of(arguments);
    const bool shot = attack.kind == Attack::Kind::shot;
    const PerSide<std::string> troops{arguments.text(shot ? "firer" : "attacker"),
                                      arguments.text(shot ? "target" : "defender")};
    return OddsRequest{inputs_of(arguments), troops, attack};
}

Request check_request(const Arguments& arguments) {
    return CheckRequest{inputs_of(arguments), arguments.operands()};
}

Request list_request(const Arguments& arguments) {
    return ListRequest{inputs_of(arguments), joined(arguments.operands(), "")};
}

Request init_request(const Arguments& arguments) {
    const System* system = chosen_system(arguments);
    return InitRequest{arguments.operands()[0], system};
}

Request report_request(const Arguments& arguments) {
    return ReportRequest{study_of(arguments, arguments.operands())};
}

Request bench_request(const Arguments& arguments) {
    return BenchRequest{sampling_of(arguments).battles};
}

} // namespace muster::cli
