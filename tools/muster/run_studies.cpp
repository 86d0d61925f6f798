#include "reports/results/compare.hpp"
#include "reports/results/matrix.hpp"
#include "reports/results/price.hpp"
#include "reports/results/report.hpp"
#include "sim/studies/written.hpp"
#include "tools/muster/runs.hpp"
#include "tools/muster/session.hpp"

namespace muster::cli {
namespace {

std::vector<Axis> axes_of(const Arguments& arguments) {
    std::vector<Axis> axes;
    for (const std::string& text : arguments.all("vary")) axes.push_back(Axis::parse(text));
    return axes;
}

} // namespace

int run_matrix(Session& session) {
    const Sampling sampling = session.sampling();
    const MatrixQuestion question{grid_of(axes_of(session.arguments()))};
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
    PriceQuestion question{arguments.text("anchor"), grid_of(axes_of(arguments))};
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
        const Request request = session.request();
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

} // namespace muster::cli
