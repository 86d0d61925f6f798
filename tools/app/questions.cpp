#include "tools/app/questions.hpp"

#include "reports/files/catalogue_workbook.hpp"
#include "reports/files/checksum.hpp"
#include "reports/files/starter_project.hpp"
#include "reports/files/toml_export.hpp"
#include "reports/print/price_list.hpp"
#include "reports/print/roster.hpp"
#include "reports/results/listing.hpp"
#include "reports/results/pages.hpp"
#include "tools/app/command_line.hpp"
#include "tools/app/task.hpp"

namespace muster::app {
namespace {

using Path = std::filesystem::path;
using report::Format;
using report::page_of;

const CommandLine command_line;

/// The request's variants, each of which has been read and found good.
std::vector<Variant> checked_variants(Checker& checker, const Inputs& inputs,
                                      const std::function<void(const Inputs&)>& check = {}) {
    std::vector<Variant> variants = grid_of(checker.request()["vary"].axes);
    for (const Variant& variant : variants) {
        const Inputs varied = inputs.with(variant);
        checker.warn_of(varied.headings());
        if (check) check(varied);
    }
    return variants;
}

void require_legal_in_both_seats(const Inputs& inputs) {
    with_seats_swapped(inputs).require_legal_lists();
}

/// Those that `price`, `balance` and `report` share.
PriceOptions price_options(const Request& request) {
    return {.hold = request["hold"].texts,
            .points = request.whole("points"),
            .best_of = static_cast<int>(request.whole("best-of").value_or(usual_best_of))};
}

/// Gives the TOML of a catalogue with these prices.
Response::Writer repriced(const Task& task, const std::vector<Setting>& prices,
                          const std::string& source) {
    return [=, inputs = task.inputs](const Path& path) {
        return extending_catalogue(inputs->with(prices),
                                   with_edits(source, inputs->sources.names.settings), path);
    };
}

/// A file for each list and scenario that the changes touch.
void add_companions(Response& response, const ChangeSet& changes, const std::string& source) {
    const std::shared_ptr<const Inputs>& inputs = changes.inputs;
    const auto add = [&](const std::string& title, const Response::Writer& writer) {
        constexpr std::size_t longest_name = 40;
        std::string name;
        for (const char letter : fold(title).substr(0, longest_name))
            name += std::isalnum(static_cast<unsigned char>(letter)) != 0 ? letter : '-';
        while (!response.companions.emplace(name, writer).second) name += "-2";
    };
    for (int list = 0; list < inputs->list_count(); ++list) {
        if (!changes.steps[list].empty())
            add(inputs->armies[list]->name,
                [=](const Path& path) { return list_beside(*inputs, list, source, path); });
    }
    if (std::ranges::all_of(changes.settings, changes_catalogue)) return;
    for (int at = 0; at < std::ssize(inputs->scenarios); ++at)
        add(inputs->scenarios[at]->name,
            [=](const Path& /*path*/) { return scenario_file(*inputs, at); });
}

/// If no lists are named, a report is about the shipped ones.
Inputs with_shipped_lists(InputNames names, const std::shared_ptr<Documents>& documents) {
    const bool own = !names.catalogue.empty();
    const System& system = own ? system_of(documents->load({names.catalogue}, FileKind::catalogue))
                               : or_default(names.system);
    names.lists = shipped_names(FileKind::list, system.name());
    try {
        return Inputs{gather(names, documents)};
    } catch (const InputError& error) {
        if (!own) throw;
        throw InputError(std::vector{error.problems().front()})
            .with_advice(
                "with no lists named, report plays the shipped ones. Name your own after 'report'");
    }
}

/// The inputs without a scenario, since a catalogue need not have the terrain of the default one.
Inputs catalogue_inputs(const InputNames& names, const std::shared_ptr<Documents>& documents) {
    Sources sources = gather(names, documents);
    sources.scenarios.clear();
    return Inputs{std::move(sources)};
}

} // namespace

void ask_duel(Checker& checker) {
    checker.read(checker.names(checker.request().operands())).require_legal_lists();
    checker.answer_with([](const Task& task, Runner& runner) {
        const DuelStudy study = study_duel(*task.inputs, task.sampling, runner);
        return Response{.page = page_of(study, command_line),
                        .unbalanced =
                            std::ranges::any_of(study.duels, favours_a_side, &Duel::verdict)};
    });
}

void ask_replay(Checker& checker) {
    const Inputs& inputs = checker.read(checker.names(checker.request().operands()));
    if (inputs.scenarios.size() > 1) throw InputError("replay takes one scenario");
    inputs.require_legal_lists();
    checker.answer_with([](const Task& task, Runner& runner) {
        const ReplayStudy study = study_replay(*task.inputs, task.sampling,
                                               task.request.whole("battle").value_or(0), runner);
        return Response{page_of(study), study.basis.complete};
    });
}

void ask_matrix(Checker& checker) {
    const Inputs& inputs = checker.read(checker.names(checker.request().operands()));
    require_legal_in_both_seats(inputs);
    const MatrixOptions options{checked_variants(checker, inputs, require_legal_in_both_seats)};
    checker.answer_with([=](const Task& task, Runner& runner) {
        const MatrixStudy study = study_matrix(*task.inputs, options, task.sampling, runner);
        return Response{.page = page_of(study, command_line),
                        .unbalanced = study.overall.unbalanced()};
    });
}

void ask_sweep(Checker& checker) {
    const Inputs& inputs = checker.read(checker.names(checker.request().operands()));
    inputs.require_legal_lists();
    checked_variants(checker, inputs, &Inputs::require_legal_lists);
    checker.answer_with([](const Task& task, Runner& runner) {
        const std::vector<Axis>& axes = task.request["vary"].axes;
        return Response{
            page_of(study_sweep(*task.inputs, axes, task.sampling, runner), command_line)};
    });
}

void ask_compare(Checker& checker) {
    const CompareOptions options{checker.request().operands()};
    const Inputs& inputs = checker.read(checker.names());
    checker.read_troops(options.troops);
    check_compare(inputs, options);
    checker.answer_with([=](const Task& task, Runner& runner) {
        return Response{page_of(study_compare(*task.inputs, options, task.sampling, runner))};
    });
}

void ask_price(Checker& checker) {
    const Request& request = checker.request();
    const Inputs& inputs = checker.read(checker.names());
    const bool usual = request.has("firmness") && !request.has("vary");
    PriceOptions options = price_options(request);
    options.stats = request.has("stats");
    options.anchor = request.text("anchor");
    options.conditions = usual ? usual_conditions(inputs) : checked_variants(checker, inputs);
    checker.read_troops(request["anchor"].texts);
    check_price(inputs, options);
    checker.answer_with([=](const Task& task, Runner& runner) {
        const PriceStudy study = study_price(*task.inputs, options, task.sampling, runner);
        return Response{.page = page_of(study, command_line),
                        .toml = repriced(task, study.settings, report::price_source(study))};
    });
}

void ask_balance(Checker& checker) {
    const PriceOptions options = price_options(checker.request());
    check_balance(checker.read(checker.names()), options);
    checker.answer_with([=](const Task& task, Runner& runner) {
        const BalanceStudy study = study_balance(*task.inputs, options, task.sampling, runner);
        return Response{.page = page_of(study, command_line),
                        .toml =
                            repriced(task, study.price.settings, report::balance_source(study))};
    });
}

void ask_tune(Checker& checker) {
    const Request& request = checker.request();
    if (!request.has("points") && !request.has("from")) {
        throw InputError("tune needs either points to spend or a list to even. Give one",
                         {"points", "from"});
    }
    TuneOptions options{request.whole("points"), request["only"].texts, request["max"].limits,
                        !request.has("no-options")};
    if (request.has("improve") && !request.has("from"))
        throw InputError("there is no list to improve. Give one", {"from"});
    if (request.has("swaps") && !request.has("improve"))
        throw InputError("swaps are counted only when a list is improved. Ask for that",
                         {"improve"});
    if (request.has("improve")) options.swaps = request.whole("swaps").value_or(usual_swaps);
    std::ranges::copy(request["min"].limits, std::back_inserter(options.limits));
    Names lists = request["from"].texts;
    std::ranges::copy(request["against"].texts, std::back_inserter(lists));
    const Inputs& inputs = checker.read(checker.names(lists));
    checker.read_troops(options.only);
    check_tune(inputs, options);
    checker.answer_with([=](const Task& task, Runner& runner) {
        const TuneStudy study = study_tune(*task.inputs, options, task.sampling, runner);
        Response response{page_of(study, command_line)};
        response.toml = [given = task.inputs, list = study.picks.front().document,
                         source = report::tune_source(study, command_line)](const Path& path) {
            return list_file(*given, list, source, path);
        };
        return response;
    });
}

void ask_train(Checker& checker) {
    const Request& request = checker.request();
    TrainOptions options{request.has("random-stats"), std::nullopt, request.has("tactics")};
    if (request.has("sets")) options.sets = request.whole("sets") == 0 ? 1 : set_count;
    check_train(checker.read(checker.names(request.operands())), options, checker.sampling());
    checker.answer_with([=](const Task& task, Runner& runner) {
        const TrainStudy study = study_train(*task.inputs, options, task.sampling, runner);
        Response response{page_of(study, command_line)};
        response.toml = [given = task.inputs, trained = study.commander,
                         source = report::train_source(study)](const Path& path) {
            return commander_file(*given, *trained, source, path);
        };
        return response;
    });
}

void ask_diff(Checker& checker) {
    const Names& operands = checker.request().operands();
    InputNames names = checker.names({operands.begin() + 2, operands.end()});
    names.catalogue = operands[1];
    const auto revision =
        std::make_shared<const Revision>(read_revision(operands[0], names, checker.documents()));
    checker.take(revision->revised);
    checker.answer_with([=](const Task& task, Runner& runner) {
        return Response{page_of(study_diff(*revision, task.sampling, runner), command_line)};
    });
}

void ask_playtests(Checker& checker) {
    const auto log = std::make_shared<const PlaytestLog>(
        read_playtests(checker.request().operands()[0], checker.names(), checker.documents()));
    checker.take(log->inputs);
    checker.answer_with([=](const Task& task, Runner& runner) {
        return Response{page_of(study_playtests(*log, task.sampling, runner))};
    });
}

void ask_report(Checker& checker) {
    const InputNames names = checker.names(checker.request().operands());
    if (names.lists.size() == 1)
        throw InputError("report takes two lists or more, or none for the shipped ones");
    const Inputs& inputs = names.lists.empty()
                               ? checker.take(with_shipped_lists(names, checker.documents()))
                               : checker.read(names);
    for (const auto& army : inputs.armies) army->require_points("report");
    held_prices(inputs, checker.request()["hold"].texts);
    require_legal_in_both_seats(inputs);
    checker.answer_with([](const Task& task, Runner& runner) {
        const ReportStudy study =
            study_report(*task.inputs, task.sampling, runner, price_options(task.request));
        Response response{page_of(study, command_line)};
        const std::string source = report::report_source(study);
        response.toml = repriced(
            task, study.together && study.price ? study.price->settings : std::vector<Setting>{},
            source);
        if (study.together) add_companions(response, *study.together, source);
        return response;
    });
}

void ask_odds(Checker& checker) {
    const Request& request = checker.request();
    const bool shot = request.operands()[0] == "shot";
    const PerSide<std::string> parties{shot ? "firer" : "attacker", shot ? "target" : "defender"};
    const Attack attack{
        .kind = shot ? Attack::Kind::shot : Attack::Kind::melee,
        .weapon = request.text("weapon"),
        .aimed = request.has("aimed"),
        .moved = request.has("moved"),
        .cover = static_cast<Attack::Shelter>(request.whole("cover").value_or(0)),
        .charge = request.has("charge"),
        .turn = request.whole("turn"),
        .states = {request[parties[0] + "-state"].states, request[parties[1] + "-state"].states}};
    const PerSide<std::string> troops{request.text(parties[0]), request.text(parties[1])};
    const Inputs& inputs = checker.read(checker.names());
    ErrorCollector errors;
    errors.attempt([&] {
        checker.warn_of({inputs.catalogue->read_army(attackers_named(inputs, troops[0])).get()});
    });
    errors.attempt([&] { checker.read_troops({troops[1]}); });
    errors.throw_if_any();
    const std::vector<float> ranges = transformed(
        request["range"].numbers, [](double range) { return static_cast<float>(range); });
    checker.answer_now({page_of(study_odds(inputs, troops, attack, ranges))});
}

void ask_check(Checker& checker) {
    const std::vector<CheckedFile> files =
        check_files(checker.request().operands(), checker.names(), checker.documents());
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
    checker.note_skipped(catalogues);
    checker.warn_of(catalogues);
    checker.answer_now({page_of(files, "check")});
}

void ask_roster(Checker& checker) {
    const std::vector<CheckedFile> lists = check_files(
        checker.request().operands(), checker.names(), checker.documents(), FileKind::list);
    std::vector<const Heading*> headings;
    for (const CheckedFile& list : lists)
        headings.insert(headings.end(), {list.inputs->catalogue.get(), &list.heading()});
    checker.note_skipped(headings);
    checker.warn_of(headings);
    Response response{page_of(lists, "roster")};
    response.own_formats[Format::text] = [=](const Path& path) {
        return with_checksum(report::roster_text(lists, path));
    };
    response.own_formats[Format::html] = [=](const Path& /*path*/) {
        return report::roster_html(lists);
    };
    checker.answer_now(std::move(response));
}

void ask_export(Checker& checker) {
    InputNames names = checker.names();
    for (const std::string& operand : checker.request().operands()) {
        if (!names.catalogue.empty())
            throw InputError("name the catalogue once, either after export or with --catalogue");
        names.catalogue = operand;
    }
    if (names.scenarios.empty() && !names.catalogue.empty())
        names.scenarios = scenarios_kept_with(names.catalogue, *checker.documents());
    Inputs whole = names.scenarios.empty() ? catalogue_inputs(names, checker.documents())
                                           : Inputs{gather(names, checker.documents())};
    // A price list of some factions does not need the troops that a scenario names.
    const std::vector<Node> scenarios = std::exchange(whole.sources.scenarios, {});
    checker.take(std::move(whole));
    checker.answer_with([name = names.catalogue, scenarios](const Task& task, Runner& /*runner*/) {
        const bool some = task.inputs->factions_are_chosen();
        const auto inputs =
            some ? std::make_shared<const Inputs>(task.inputs->without_other_factions())
                 : task.inputs;
        const CheckedFile file{name.empty() ? inputs->catalogue->name : name, FileKind::catalogue,
                               inputs};
        Response response{report::price_list(
            *task.inputs->catalogue, some ? task.inputs->factions : std::vector<const Faction*>{})};
        response.page.data = page_of({file}, "export").data;
        response.own_formats[Format::xlsx] = [=](const Path& /*path*/) {
            return catalogue_workbook(*inputs->sources.system, inputs->sources.catalogue,
                                      *inputs->catalogue, scenarios);
        };
        return response;
    });
}

void ask_list(Checker& checker) {
    const InputNames names = checker.names();
    const std::string topic = joined(checker.request().operands(), "");
    const auto inputs = [&] { return catalogue_inputs(names, checker.documents()); };
    if (!names.catalogue.empty()) checker.take(inputs());
    if (std::optional<report::Page> page = report::topic_page(topic, names.system, inputs))
        return checker.answer_now({std::move(*page)});
    if (const ShippedFile* file =
            find_shipped(topic, FileKind::any, or_default(names.system).name()))
        return checker.answer_now({.verbatim = std::string(file->text)});
    Names known = report::list_topics();
    std::ranges::copy(shipped_names(FileKind::any), std::back_inserter(known));
    throw InputError(Place{}, unknown("topic or shipped name", topic, known),
                     Problem::Kind::unknown_name);
}

void ask_init(Checker& checker) {
    checker.answer_with([system = checker.names().system](const Task& task, Runner& /*runner*/) {
        const std::string& folder = task.request.operands()[0];
        try {
            const StarterProject project =
                write_starter_project(folder, or_default(system), task.request.has("workbook"),
                                      task.request.has("force"));
            return Response{report::starter_page(folder, project, command_line)};
        } catch (const InputError& error) {
            if (!error.has(Problem::Kind::bad_request)) throw;
            throw error.with_advice("or replace the files that are there, and lose what they hold,",
                                    {"force"});
        }
    });
}

void ask_bench(Checker& checker) {
    checker.answer_with([](const Task& task, Runner& runner) {
        const Bench bench = run_bench({runner.threads(), &runner.stop()}, task.sampling.battles);
        return Response{page_of(bench), bench.complete};
    });
}

} // namespace muster::app
