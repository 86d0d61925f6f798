#include "tools/workbench/run_queue.hpp"

#include "tools/app/outputs.hpp"
#include "tools/workbench/http_server.hpp"
#include "tools/workbench/json.hpp"

#include <fmt/core.h>

namespace muster::workbench {
namespace {

app::Note noting_in(RunRecord& run) {
    return [&](const std::string& remark) {
        if (!run.call.has("quiet")) run.notes.push_back(remark);
    };
}

/// The name that a study's answer is offered under.
std::string answer_file(const std::string& command) {
    return command + (command.ends_with('e') ? "d.toml" : "ed.toml");
}

std::string first_answer(const report::Page& page) {
    for (const report::Block& block : page.blocks) {
        const auto* paragraph = std::get_if<report::Paragraph>(&block);
        if (paragraph != nullptr && paragraph->tone == report::Paragraph::Tone::answer)
            return paragraph->text;
    }
    return "";
}

/// The response in each of the formats that it has. One may be refused where the others are not.
Results results_of(const app::Response& response, const app::Request& request, const Names& formats,
                   const app::Note& note) {
    Results results;
    const Names names = app::format_names();
    for (const std::string& format : response.verbatim ? Names{"text"} : formats) {
        const std::vector<Problem> refusals = problems_in([&] {
            if (format != "toml") {
                const auto place = std::ranges::find(names, format) - names.begin();
                results.emplace(
                    format, app::rendered(response, static_cast<report::Format>(place), request));
            } else if (response.toml && response.complete && response.companions.empty()) {
                results.emplace(format, response.toml(answer_file(request.command().name)));
            }
        });
        for (const Problem& problem : refusals)
            note("there is no " + format + " result: " + problem.text());
    }
    return results;
}

} // namespace

bool is_quick(const app::Invocation& call) {
    return call.command == "replay" || !app::command_named(call.command).takes("battles");
}

RunQueue::RunQueue(const Project& project, History& history, int threads, Names formats,
                   std::shared_ptr<PracticeCache> practices)
    : project_(project), history_(history), threads_(threads), formats_(std::move(formats)),
      practices_(std::move(practices)), worker_(std::in_place, [this] { work(); }) {}

RunQueue::~RunQueue() {
    {
        const std::scoped_lock lock{mutex_};
        closing_ = true;
        stop_ = true;
    }
    changed_.notify_one();
    worker_.reset();
    for (Pending& left : runs_) {
        left.run.state = RunState::cancelled;
        history_.add(std::move(left.run), {});
    }
}

void RunQueue::require_room() const {
    if (runs_.size() < most_queued) return;
    throw Refusal(
        Status::too_many,
        fmt::format("{} runs are waiting already. Let one end, or cancel one", most_queued));
}

RunQueue::Pending RunQueue::checked(const app::Invocation& call) const {
    Pending pending{{.call = call, .versions = project_.versions()}};
    const std::shared_ptr<Documents> documents = project_.documents();
    pending.task = std::make_shared<const app::Task>(
        app::check(app::Request{call}, documents, noting_in(pending.run)));
    if (const std::shared_ptr<const Inputs>& inputs = pending.task->inputs) {
        pending.run.game = inputs->catalogue->name;
        pending.run.lists =
            transformed(inputs->armies, [](const auto& army) { return army->name; });
        if (app::command_named(call.command).takes("battles"))
            pending.run.scenarios =
                transformed(inputs->scenarios, [](const auto& scenario) { return scenario->name; });
    }
    std::set<std::string> read;
    for (const std::filesystem::path& file : documents->files_read())
        read.insert(file.lexically_normal().string());
    std::erase_if(pending.run.versions, [&](const std::string& version) {
        return !read.contains(version.substr(version.find(' ', version.find(' ') + 1) + 1));
    });
    return pending;
}

std::string RunQueue::submit(const app::Invocation& call) {
    std::unique_lock lock{mutex_};
    require_room();
    lock.unlock();
    Pending pending = checked(call);
    lock.lock();
    require_room();
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    const auto microseconds = std::chrono::duration_cast<std::chrono::microseconds>(now).count();
    std::string id = fmt::format("{:014x}{}", microseconds, random_digits(4));
    pending.run.id = id;
    pending.run.started = std::chrono::duration<double>(now).count();
    runs_.push_back(std::move(pending));
    if (!is_quick(call)) history_.expect(runs_.back().run);
    changed_.notify_one();
    return id;
}

void RunQueue::cancel(const std::string& id) {
    const std::scoped_lock lock{mutex_};
    const auto found =
        std::ranges::find(runs_, id, [](const Pending& each) { return each.run.id; });
    if (found == runs_.end()) return;
    if (found->run.state == RunState::running) {
        stop_ = true;
        return;
    }
    found->run.state = RunState::cancelled;
    history_.add(std::move(found->run), {});
    runs_.erase(found);
}

std::map<std::string, Record> RunQueue::pending() const {
    const std::scoped_lock lock{mutex_};
    std::map<std::string, Record> shown;
    for (const Pending& each : runs_) {
        Record& fields = shown[each.run.id] = each.run.record();
        fields.emplace_back("time_left", each.time_left);
    }
    return shown;
}

void RunQueue::work() {
    std::unique_lock lock{mutex_};
    while (true) {
        changed_.wait(lock, [&] { return closing_ || !runs_.empty(); });
        if (closing_) return;
        stop_ = false;
        runs_.front().run.state = RunState::running;
        RunRecord run = runs_.front().run;
        const std::shared_ptr<const app::Task> task = runs_.front().task;
        lock.unlock();
        Results results = run_first(*task, run);
        history_.add(std::move(run), std::move(results));
        lock.lock();
        runs_.pop_front();
    }
}

Results RunQueue::run_first(const app::Task& task, RunRecord& run) {
    const auto start = std::chrono::steady_clock::now();
    const auto progress = [&](const Runner::Progress& so_far) {
        const std::scoped_lock lock{mutex_};
        Pending& shown = runs_.front();
        run.done = shown.run.done = so_far.played;
        run.total = shown.run.total = so_far.expected;
        if (so_far.played > 0)
            shown.time_left = app::time_left(so_far, std::chrono::steady_clock::now() - start);
    };
    try {
        const app::Response response = app::run(
            task,
            {.threads = threads_, .stop = &stop_, .progress = progress, .practices = practices_},
            noting_in(run));
        Results results = results_of(response, task.request, formats_, noting_in(run));
        run.state = response.complete ? RunState::done : RunState::cancelled;
        if (response.complete) run.total = run.done;
        run.title = response.page.title;
        run.answer = first_answer(response.page);
        return results;
    } catch (const InputError& error) {
        run.problems = problems_data(error.problems());
    } catch (const std::exception& error) {
        run.problems = problems_data({Problem{.message = error.what()}});
    }
    run.state = RunState::failed;
    return {};
}

} // namespace muster::workbench
