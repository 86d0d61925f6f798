#include "reports/results/compare.hpp"
#include "reports/results/matrix.hpp"
#include "reports/results/odds.hpp"
#include "reports/results/price.hpp"
#include "reports/results/report.hpp"
#include "reports/results/sweep.hpp"
#include "reports/results/tune.hpp"
#include "sim/files/toml_export.hpp"
#include "tools/muster/runs.hpp"
#include "tools/muster/session.hpp"

#include <fmt/core.h>

namespace muster::cli {
namespace {

std::vector<Axis> axes_of(const Arguments& arguments) {
    std::vector<Axis> axes;
    for (const std::string& text : arguments.all("vary")) axes.push_back(Axis::parse(text));
    return axes;
}

std::vector<Cap> caps_of(const Arguments& arguments) {
    std::vector<Cap> caps;
    for (const std::string& text : arguments.all("max")) {
        const std::size_t sign = text.rfind('=');
        if (sign == std::string::npos) throw InputError("--max must be PART=N, such as rifle=2");
        caps.push_back(
            {clean(text.substr(0, sign)),
             static_cast<int>(number_of("max", text.substr(sign + 1), {0, 1000}, true))});
    }
    return caps;
}

Attack attack_of(const Arguments& arguments) {
    const std::string kind = fold(arguments.operands()[0]);
    if (kind != "shot" && kind != "melee")
        throw InputError(unknown("attack", kind, {"shot", "melee"}));
    const bool shot = kind == "shot";
    const Names of_shots{"firer", "target", "range", "weapon", "aimed", "moved", "cover"};
    for (const std::string& flag : shot ? Names{"attacker", "defender", "charge"} : of_shots) {
        if (arguments.has(flag))
            throw InputError(fmt::format("--{} does not apply to a {}", flag, kind));
    }
    for (const std::string& flag :
         shot ? Names{"firer", "target", "range"} : Names{"attacker", "defender"}) {
        arguments.require(flag);
    }
    return {.kind = shot ? Attack::Kind::shot : Attack::Kind::melee,
            .range = static_cast<float>(arguments.real("range", {0, 1000}).value_or(0)),
            .weapon = arguments.text("weapon"),
            .aimed = arguments.has("aimed"),
            .moved = arguments.has("moved"),
            .cover = static_cast<Attack::Shelter>(
                arguments.choice("cover", {"none", "obscured", "light", "heavy"}).value_or(0)),
            .charge = arguments.has("charge")};
}

} // namespace

int run_matrix(Session& session) {
    const Sampling sampling = session.sampling();
    const MatrixOptions question{grid_of(axes_of(session.arguments()))};
    const Inputs inputs = session.inputs(session.arguments().operands());
    const MatrixStudy study = study_matrix(inputs, question, sampling, session.runner());
    return session.finish(report::page_of(study), study.overall.unbalanced());
}

int run_compare(Session& session) {
    const Sampling sampling = session.sampling();
    const Inputs inputs = session.inputs();
    return session.finish(report::page_of(
        study_compare(inputs, session.arguments().operands(), sampling, session.runner())));
}

int run_price(Session& session) {
    const Arguments& arguments = session.arguments();
    const Sampling sampling = session.sampling();
    const Inputs inputs = session.inputs();
    PriceOptions question{arguments.text("anchor"), grid_of(axes_of(arguments))};
    if (arguments.has("firmness") && question.conditions.empty()) {
        question.conditions = usual_conditions(inputs);
    }
    const PriceStudy study = study_price(inputs, question, sampling, session.runner());
    return session.finish_and_write(report::page_of(study), [&](const std::filesystem::path& path) {
        return extending_catalogue(inputs.with(study.settings), report::price_source(study), path);
    });
}

int run_report(Session& session) {
    const Sampling sampling = session.sampling();
    Names lists = session.arguments().operands();
    if (lists.empty()) {
        const InputNames request = session.request();
        const System& system =
            request.catalogue.empty()
                ? session.system()
                : system_of(session.documents()->load({request.catalogue}, FileKind::catalogue));
        lists = shipped_names(FileKind::list, system.name());
    }
    if (lists.size() < 2)
        throw InputError("report takes two lists or more, or none for the shipped ones");
    std::optional<Inputs> inputs;
    try {
        inputs = session.inputs(lists);
    } catch (const InputError& error) {
        if (!session.arguments().operands().empty() || !session.arguments().has("catalogue")) throw;
        throw InputError(
            split(error.what(), '\n').front() +
            "\nwith no lists named, report plays the shipped ones. Name your own after 'report'");
    }
    return session.finish(report::page_of(study_report(*inputs, sampling, session.runner())));
}

int run_sweep(Session& session) {
    session.arguments().require("vary");
    const Sampling sampling = session.sampling();
    const std::vector<Axis> axes = axes_of(session.arguments());
    const Inputs inputs = session.inputs(session.arguments().operands());
    return session.finish(report::page_of(study_sweep(inputs, axes, sampling, session.runner())));
}

int run_tune(Session& session) {
    const Arguments& arguments = session.arguments();
    arguments.require("against");
    arguments.forbid_both("points", "from");
    if (!arguments.has("points") && !arguments.has("from")) {
        throw InputError(
            "tune needs --points N, for the strongest list, or --from LIST, to even one");
    }
    const Sampling sampling = session.sampling();
    const TuneOptions question{arguments.whole("points", {1, 1e6}), arguments.items("only"),
                               caps_of(arguments)};
    Names lists = arguments.all("against");
    if (arguments.has("from")) lists.insert(lists.begin(), arguments.text("from"));
    const Inputs inputs = session.inputs(lists);
    const TuneStudy study = study_tune(inputs, question, sampling, session.runner());
    return session.finish_and_write(report::page_of(study), [&](const std::filesystem::path& path) {
        return list_file(inputs, study.picks.front().document, report::tune_source(study), path);
    });
}

int run_odds(Session& session) {
    const Arguments& arguments = session.arguments();
    const Attack attack = attack_of(arguments);
    const bool shot = attack.kind == Attack::Kind::shot;
    const PerSide<std::string> troops{arguments.text(shot ? "firer" : "attacker"),
                                      arguments.text(shot ? "target" : "defender")};
    return session.finish(report::page_of(study_odds(session.inputs(), troops, attack)));
}

} // namespace muster::cli
