#include "tools/app/task.hpp"

#include "reports/files/checksum.hpp"
#include "reports/files/toml_export.hpp"
#include "reports/numbers.hpp"
#include "scenarios/reader/formats/typed_list.hpp"
#include "sim/battles/checkpoint.hpp"
#include "sim/battles/cluster.hpp"

#include <fmt/core.h>

namespace muster::app {
namespace {

Sampling sampling_of(const Request& request) {
    Sampling sampling{.battles = request.whole("battles"),
                      .stop_at_verdict = request.has("fail-if-unbalanced"),
                      .practice = {request.whole("practice"), request.has("practice")}};
    if (const auto seed = request.whole("seed")) sampling.seed = *seed;
    if (const auto precision = request.real("precision")) sampling.precision = *precision / 100;
    if (const std::vector<double>& ends = request["band"].numbers; !ends.empty())
        sampling.band = {ends[0] / 100, ends[1] / 100};
    return sampling;
}

/// What a task asks, apart from how sure the answer must be. The inputs count by what they come
/// to, so that a file may move and a default may be spelt out.
Identity identity_of(const Task& task) {
    const Command& command = task.request.command();
    const Inputs& inputs = *task.inputs;
    const bool names_troops =
        !command.operands.empty() && command.operands[0].subject == Subject::troop;
    std::map<std::string, std::string> terms{
        {"command", command.name},
        {"arguments", names_troops ? joined(task.request.operands(), ", ") : ""},
        {"seed", std::to_string(task.sampling.seed)},
        {"catalogue", inputs.catalogue->name},
        {"lists", joined(names_of(inputs.armies), ", ")},
        {"scenarios", joined(names_of(inputs.scenarios), ", ")},
        {"commanders", joined(names_of(inputs.commanders), ", ")}};
    for (const Option& option : options()) {
        if (option.asks && task.request.has(option.name))
            terms[option.name] =
                option.is_flag() ? "yes" : joined(task.request[option.name].texts, " ");
    }
    std::erase_if(terms, [](const auto& term) { return term.second.empty(); });
    return {{std::move(terms)}, inputs.hash(), build_fingerprint()};
}

/// No more than were asked for, or can start.
int threads_for(const Request& request, int most, const Note& note) {
    if (!request.command().takes("threads")) return 1;
    const int wanted = std::min(most, static_cast<int>(request.whole("threads").value_or(most)));
    const int threads = platform::startable_threads(wanted);
    if (threads < wanted) {
        note(fmt::format("the system will not start {} threads, so this run plays on {}. The "
                         "result is the same",
                         wanted, threads));
    }
    return threads;
}

void note_opening(const Checkpoint& checkpoint, const std::string& path, const Note& note) {
    const Count held = checkpoint.battles_at_start();
    if (checkpoint.has_other_builds()) {
        note(path +
             " has battles from another build of Muster, which may play differently. They are "
             "kept, but not used" +
             (held > 0 ? "" : ", so this run starts afresh"));
    }
    if (held > 0)
        note("resuming from " + path + ", which has " + report::grouped(held) + " battles");
}

} // namespace

InputNames Checker::names(const Names& lists) const {
    const Request& asked = request();
    const std::optional<std::int64_t> system = asked.whole("system");
    if (asked["commander"].texts.size() > 2)
        throw InputError("--commander takes one name, or one for each side");
    return {asked.text("catalogue"), lists,
            asked["scenario"].texts, asked["commander"].texts,
            asked["set"].settings,   system ? systems()[*system] : nullptr,
            asked["faction"].texts};
}

const Inputs& Checker::take(Inputs inputs) {
    task_.inputs = std::make_shared<const Inputs>(std::move(inputs));
    const Sources& sources = task_.inputs->sources;
    note_skipped(task_.inputs->headings());
    if (sources.names.system != nullptr && sources.names.system != sources.system) {
        warn(fmt::format("the system '{}' is not used, because the catalogue {} is for '{}'",
                         sources.names.system->name(), in_quotes(task_.inputs->catalogue->name),
                         sources.system->name()));
    }
    warn_of(task_.inputs->headings());
    return *task_.inputs;
}

void Checker::note_skipped(const std::vector<const Heading*>& headings) {
    for (const Heading* heading : headings) {
        for (const std::string& skipped : heading->skipped) {
            // That the catalogue skipped a sheet is no news if the sheet is a list in use.
            const auto is_its_sheet = [&](const Heading* list) {
                return list->place.sheet && skipped.starts_with(list->place.text() + ": ");
            };
            if (std::ranges::none_of(headings, is_its_sheet) && noted_.insert(skipped).second)
                note_("note: " + skipped);
        }
    }
}

void Checker::warn(const std::string& warning) {
    if (!noted_.insert(warning).second) return;
    task_.warnings.push_back(warning);
    note_("warning: " + warning);
}

void Checker::warn_of(const std::vector<const Heading*>& headings) {
    for (const Heading* heading : headings) {
        for (const std::string& warning : heading->warnings) warn(warning);
    }
}

void Checker::read_troops(const Names& troops) {
    ErrorCollector errors;
    for (const std::string& troop : troops)
        errors.attempt(
            [&] { warn_of({task_.inputs->catalogue->read_army(list_of_one(troop)).get()}); });
    errors.throw_if_any();
}

void Checker::answer_now(Response response) {
    answer_with([answer = std::move(response)](const Task& /*task*/, Runner& /*runner*/) {
        return answer;
    });
}

Task check(Request request, std::shared_ptr<Documents> documents, const Note& note) {
    const Sampling sampling = sampling_of(request);
    Task task{std::move(request), sampling};
    const Command& command = task.request.command();
    Checker checker{task, std::move(documents), note};
    command.check(checker);
    // A new list or new prices must be able to name their catalogue.
    if (task.request.has("write") && command.writes != FileKind::commander)
        catalogue_reference(*task.inputs, task.request.text("write"));
    return task;
}

Response run(const Task& task, Runner::Options runner, const Note& note) {
    const Request& request = task.request;
    runner.threads = threads_for(request, runner.threads, note);
    if (runner.cluster != nullptr) runner.cluster->agree(identity_of(task), runner.threads);
    std::optional<Checkpoint> checkpoint;
    if (request.has("checkpoint") && (runner.cluster == nullptr || runner.cluster->leads())) {
        const std::string path = request.text("checkpoint");
        runner.checkpoint = &checkpoint.emplace(path, identity_of(task), request.has("force"));
        note_opening(*checkpoint, path, note);
    }

    Runner battles{std::move(runner)};
    Response response = task.answer(task, battles);
    response.complete &= battles.complete();
    if (request.command().takes("checkpoint")) response.page.put_warnings(task.warnings);
    if (response.toml) {
        response.toml = [text = response.toml](const std::filesystem::path& file) {
            return with_checksum(text(file));
        };
    }
    if (checkpoint) checkpoint->save();
    if (checkpoint && checkpoint->battles_at_start() > 0) {
        note("the checkpoint gave " + report::grouped(battles.progress().reused) + " of the " +
             report::grouped(battles.progress().played) + " battles");
    }
    return response;
}

} // namespace muster::app
