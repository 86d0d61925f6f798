#include "reports/run.hpp"

#include "reports/files/catalogue_workbook.hpp"
#include "reports/files/checksum.hpp"
#include "reports/files/starter_project.hpp"
#include "reports/files/toml_export.hpp"
#include "reports/numbers.hpp"
#include "reports/print/price_list.hpp"
#include "reports/print/roster.hpp"
#include "reports/results/listing.hpp"
#include "reports/results/pages.hpp"
#include "sim/battles/checkpoint.hpp"
#include "sim/battles/cluster.hpp"
#include "sim/battles/workers.hpp"
#include "sim/inputs/edited_source.hpp"
#include "sim/requests/request_identity.hpp"
#include "sim/requests/request_inputs.hpp"
#include "sim/requests/request_warnings.hpp"

#include <fmt/core.h>

#include <set>

namespace muster::report {
namespace {

using Path = std::filesystem::path;

Response answer(const DuelRequest& request, const Inputs& inputs, Runner& runner,
                const FrontEnd& front_end) {
    const DuelStudy study = study_duel(inputs, request.sampling, runner);
    return {.page = page_of(study, front_end),
            .unbalanced = std::ranges::any_of(study.duels, favours_a_side, &Duel::verdict)};
}

Response answer(const MatrixRequest& request, const Inputs& inputs, Runner& runner,
                const FrontEnd& front_end) {
    const MatrixStudy study =
        study_matrix(inputs, {grid_of(request.axes)}, request.sampling, runner);
    return {.page = page_of(study, front_end), .unbalanced = study.overall.unbalanced()};
}

Response answer(const SweepRequest& request, const Inputs& inputs, Runner& runner,
                const FrontEnd& front_end) {
    return {page_of(study_sweep(inputs, request.axes, request.sampling, runner), front_end)};
}

Response answer(const CompareRequest& request, const Inputs& inputs, Runner& runner,
                const FrontEnd& /*front_end*/) {
    return {page_of(study_compare(inputs, {request.troops}, request.sampling, runner))};
}

/// Gives the TOML of a catalogue with these prices.
auto repriced(const Inputs& inputs, const std::vector<Setting>& prices, const std::string& source) {
    return [=](const Path& path) {
        return extending_catalogue(inputs.with(prices),
                                   with_edits(source, inputs.sources.names.settings), path);
    };
}

Response answer(const PriceRequest& request, const Inputs& inputs, Runner& runner,
                const FrontEnd& front_end) {
    const bool usual = request.firmness && request.axes.empty();
    const std::vector<Variant> conditions =
        usual ? usual_conditions(inputs) : grid_of(request.axes);
    const PriceStudy study =
        study_price(inputs, {request.anchor, conditions, request.hold}, request.sampling, runner);
    return {.page = page_of(study, front_end),
            .toml = repriced(inputs, study.settings, price_source(study))};
}

Response answer(const BalanceRequest& request, const Inputs& inputs, Runner& runner,
                const FrontEnd& front_end) {
    const BalanceStudy study =
        study_balance(inputs, {request.points, request.hold}, request.sampling, runner);
    return {.page = page_of(study, front_end),
            .toml = repriced(inputs, study.settings, balance_source(study))};
}

Response answer(const TuneRequest& request, const Inputs& inputs, Runner& runner,
                const FrontEnd& front_end) {
    const TuneStudy study = study_tune(inputs, request.limits, request.sampling, runner);
    Response response{page_of(study, front_end)};
    response.toml = [inputs, list = study.picks.front().document,
                     source = tune_source(study, front_end)](const Path& path) {
        return list_file(inputs, list, source, path);
    };
    return response;
}

Response answer(const ReportRequest& request, const Inputs& inputs, Runner& runner,
                const FrontEnd& front_end) {
    return {page_of(study_report(inputs, request.sampling, runner, request.hold), front_end)};
}

Response answer(const TrainRequest& request, const Inputs& inputs, Runner& runner,
                const FrontEnd& front_end) {
    const TrainStudy study = study_train(inputs, request.options, request.sampling, runner);
    Response response{page_of(study, front_end)};
    response.toml = [inputs, trained = study.commander,
                     source = train_source(study)](const Path& path) {
        return commander_file(inputs, *trained, source, path);
    };
    return response;
}

/// Reports what each input skipped, and its likely slips, once each.
void note_remarks(const std::vector<const Heading*>& headings, const Environment& environment,
                  bool with_warnings = true) {
    std::set<std::string> seen;
    const auto note_once = [&](const std::string& remark) {
        if (seen.insert(remark).second) environment.note(remark);
    };
    for (const Heading* heading : headings) {
        for (const std::string& skipped : heading->skipped) {
            // That the catalogue skipped a sheet is no news if the sheet is a list in use.
            const auto is_its_sheet = [&](const Heading* list) {
                return list->place.sheet && skipped.starts_with(list->place.text() + ": ");
            };
            if (std::ranges::none_of(headings, is_its_sheet)) note_once("note: " + skipped);
        }
        for (const std::string& warning : with_warnings ? heading->warnings : Names{})
            note_once("warning: " + warning);
    }
}

/// Returns the warnings too.
Names note_warnings(const Request& request, const Inputs& inputs, const Environment& environment) {
    note_remarks(inputs.headings(), environment, false);
    Names warnings = warnings_of(request, inputs);
    for (const std::string& warning : warnings) environment.note("warning: " + warning);
    return warnings;
}

/// The runner's options, with no more threads than can start.
Runner::Options runner_options(const Environment& environment) {
    Runner::Options options = environment.runner;
    options.threads = startable_threads(options.threads);
    if (options.threads < environment.runner.threads) {
        environment.note(fmt::format("the system will not start {} threads, so this run plays on "
                                     "{}. The result is the same",
                                     environment.runner.threads, options.threads));
    }
    return options;
}

/// Gives `study` a runner that has agreed with the other ranks and opened the checkpoint.
Response with_runner(const Request& request, const Inputs& inputs, const Environment& environment,
                     const std::function<Response(Runner&)>& study) {
    const Names warnings = note_warnings(request, inputs, environment);
    const bool names_catalogue = !std::holds_alternative<TrainRequest>(request);
    if (!environment.toml_path.empty() && names_catalogue)
        catalogue_reference(inputs, environment.toml_path);
    environment.before_battles();
    Runner::Options options = runner_options(environment);
    const std::string path = environment.checkpoint.string();
    if (options.cluster != nullptr)
        options.cluster->agree(identity_of(request, inputs), options.threads);
    std::optional<Checkpoint> checkpoint;
    if (!path.empty())
        options.checkpoint =
            &checkpoint.emplace(path, identity_of(request, inputs), environment.force);
    const Count held = checkpoint ? checkpoint->battles_at_start() : 0;
    if (checkpoint && checkpoint->has_other_builds()) {
        environment.note(path +
                         " has battles from another build of Muster, which may play "
                         "differently. They are kept, but not used" +
                         (held > 0 ? "" : ", so this run starts afresh"));
    }
    if (held > 0)
        environment.note("resuming from " + path + ", which has " + grouped(held) + " battles");

    Runner runner{options};
    Response response = study(runner);
    response.page.put_warnings(warnings);
    response.complete = runner.complete();
    if (response.toml)
        response.toml = [text = response.toml](const Path& file) {
            return with_checksum(text(file));
        };
    if (checkpoint) checkpoint->save();
    if (held > 0) {
        environment.note("the checkpoint gave " + grouped(runner.battles_reused()) + " of the " +
                         grouped(runner.all_battles()) + " battles");
    }
    return response;
}

template <std::derived_from<StudyRequest> Study>
Response respond(const Study& request, const Environment& environment) {
    const Inputs inputs = read_inputs(request, environment.documents);
    return with_runner(request, inputs, environment, [&](Runner& runner) {
        return answer(request, inputs, runner, environment.front_end);
    });
}

Response respond(const DiffRequest& request, const Environment& environment) {
    const Revision revision = read_revision(request.old, request.inputs, environment.documents);
    return with_runner(request, revision.revised, environment, [&](Runner& runner) {
        return Response{
            page_of(study_diff(revision, request.sampling, runner), environment.front_end)};
    });
}

Response respond(const PlaytestsRequest& request, const Environment& environment) {
    const PlaytestLog log = read_playtests(request.file, request.inputs, environment.documents);
    return with_runner(request, log.inputs, environment, [&](Runner& runner) {
        return Response{page_of(study_playtests(log, request.sampling, runner))};
    });
}

Response respond(const ReplayRequest& request, const Environment& environment) {
    const Inputs inputs = read_inputs(request, environment.documents);
    note_warnings(request, inputs, environment);
    environment.before_battles();
    Runner runner{runner_options(environment)};
    const ReplayStudy study = study_replay(inputs, request.sampling, request.battle, runner);
    return {page_of(study), study.basis.complete};
}

Response respond(const BenchRequest& request, const Environment& environment) {
    environment.before_battles();
    const Bench bench =
        run_bench({runner_options(environment).threads, environment.runner.stop}, request.battles);
    return {page_of(bench), bench.complete};
}

Response respond(const OddsRequest& request, const Environment& environment) {
    const Inputs inputs{gather(request.inputs, environment.documents)};
    note_warnings(request, inputs, environment);
    return {page_of(study_odds(inputs, request.troops, request.attack, request.ranges))};
}

Response respond(const CheckRequest& request, const Environment& environment) {
    const std::vector<CheckedFile> files =
        check_files(request.files, request.inputs, environment.documents);
    // The page has the remarks on the files that were named, but not on the catalogues that they
    // use.
    std::vector<const Heading*> catalogues;
    for (const CheckedFile& file : files) {
        const Catalogue& used = *file.inputs->catalogue;
        const auto is_it = [&](const CheckedFile& other) {
            return other.heading().hash == used.hash;
        };
        if (std::ranges::none_of(files, is_it)) catalogues.push_back(&used);
    }
    note_remarks(catalogues, environment);
    return {page_of(files, CheckRequest::command)};
}

Response respond(const RosterRequest& request, const Environment& environment) {
    const std::vector<CheckedFile> lists =
        check_files(request.lists, request.inputs, environment.documents, FileKind::list);
    std::vector<const Heading*> headings;
    for (const CheckedFile& list : lists)
        headings.insert(headings.end(), {list.inputs->catalogue.get(), &list.heading()});
    note_remarks(headings, environment);
    Response response{page_of(lists, RosterRequest::command)};
    response.own_formats[Format::text] = [=](const Path& path) {
        return with_checksum(roster_text(lists, path));
    };
    response.own_formats[Format::html] = [=](const Path& /*path*/) { return roster_html(lists); };
    return response;
}

Response respond(const ExportRequest& request, const Environment& environment) {
    const auto inputs =
        std::make_shared<const Inputs>(catalogue_inputs(request.inputs, environment.documents));
    note_warnings(request, *inputs, environment);
    const CheckedFile file{request.inputs.catalogue.empty() ? inputs->catalogue->name
                                                            : request.inputs.catalogue,
                           FileKind::catalogue, inputs};
    Response response{price_list(*inputs->catalogue)};
    response.page.data = page_of({file}, ExportRequest::command).data;
    response.own_formats[Format::xlsx] = [=](const Path& /*path*/) {
        return catalogue_workbook(*inputs->sources.system, inputs->sources.catalogue,
                                  *inputs->catalogue);
    };
    return response;
}

Response respond(const ListRequest& request, const Environment& environment) {
    if (!request.inputs.catalogue.empty())
        note_warnings(request, catalogue_inputs(request.inputs, environment.documents),
                      environment);
    if (std::optional<Page> page = topic_page(request, environment.documents))
        return {std::move(*page)};
    const std::string system = or_default(request.inputs.system).name();
    if (const ShippedFile* file = find_shipped(request.topic, FileKind::any, system))
        return {.verbatim = std::string(file->text)};
    Names known = list_topics();
    std::ranges::copy(shipped_names(FileKind::any), std::back_inserter(known));
    throw InputError(Place{}, unknown("topic or shipped name", request.topic, known),
                     Problem::Kind::unknown_name);
}

Response respond(const InitRequest& request, const Environment& environment) {
    try {
        const StarterProject project = write_starter_project(
            request.folder, or_default(request.system), request.workbook, environment.force);
        return {starter_page(request.folder, project, environment.front_end)};
    } catch (const InputError& error) {
        if (!error.has(Problem::Kind::bad_request)) throw;
        throw error.with_advice("or replace the files that are there, and lose what they hold,",
                                {"force"});
    }
}

} // namespace

Response run(const Request& request, const Environment& environment) {
    return std::visit([&](const auto& asked) { return respond(asked, environment); }, request);
}

} // namespace muster::report
