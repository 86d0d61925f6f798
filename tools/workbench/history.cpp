#include "tools/workbench/history.hpp"

#include "tools/app/outputs.hpp"
#include "tools/workbench/forms.hpp"
#include "tools/workbench/json.hpp"
#include "tools/workbench/plain_words.hpp"

#include <ranges>

namespace muster::workbench {
namespace {

constexpr int history_format = 1;
constexpr std::size_t most_kept_notes = 100;
/// The extension of the file that describes a run. It is written after the results.
constexpr const char* record_format = "run";
/// The same for a run that is yet to end. Its server keeps that file locked.
constexpr const char* expected_format = "expected";
/// The same for an empty file, which pins the run.
constexpr const char* pin_format = "pin";
/// The latest runs are safe within this fraction of each limit, so that a cheap one can be read.
constexpr std::size_t latest_share = 4;

Names state_names() { return {"queued", "running", "done", "failed", "cancelled"}; }

/// Keys that it does not know are left, since a later release may add some.
RunRecord read_record(const std::filesystem::path& path) {
    const Node document = parse_json(bytes_of_file(path).value_or(""), Place::in(path.string()),
                                     2 * most_json_values);
    Problems problems;
    Fields fields{document, problems};
    fields["format"].required().whole({1, history_format});
    Fields request{fields["request"].required()};
    RunRecord run{path.stem().string(), read_invocation(request)};
    const auto number = [&](const char* key) {
        const Node* value = document.find(key);
        return value != nullptr && value->number >= 0 && value->number < 1e15 ? value->number : 0;
    };
    run.started = number("started");
    run.state = std::max(fields["state"].required().choice(state_names(), RunState::failed),
                         RunState::done);
    run.done = static_cast<Count>(number("done"));
    run.total = static_cast<Count>(number("total"));
    run.bytes = static_cast<std::size_t>(number("bytes"));
    run.title = word_of(fields["title"]);
    run.answer = word_of(fields["answer"]);
    run.game = word_of(fields["game"]);
    run.lists = words_of(fields["lists"]);
    run.scenarios = words_of(fields["scenarios"]);
    run.notes = words_of(fields["notes"]);
    run.versions = words_of(fields["versions"]);
    run.formats = words_of(fields["formats"]);
    std::erase_if(run.formats, [](const std::string& format) {
        return std::ranges::count(run_formats(), format) == 0;
    });
    if (const Node* found = document.find("problems"))
        run.problems = transformed(found->children, data_of);
    problems.throw_if_any();
    return run;
}

} // namespace

Names run_formats() {
    Names formats = app::format_names();
    formats.emplace_back("toml");
    return formats;
}

Record RunRecord::record() const {
    const auto set = std::ranges::find(call.options, "set", &app::Invocation::Given::option);
    const Names settings =
        set == call.options.end() ? Names{} : transformed(set->values, app::word_of);
    return {{"format", history_format},
            {"id", id},
            {"state", state_names()[static_cast<int>(state)]},
            {"done", done},
            {"total", std::max(total, done)},
            {"request", call},
            {"command_line", call.text()},
            {"started", started},
            {"title", title},
            {"answer", answer},
            {"game", game},
            {"lists", lists},
            {"scenarios", scenarios},
            {"edits", settings_in_words(settings)},
            {"pinned", pinned},
            {"notes", notes},
            {"versions", versions},
            {"problems", problems},
            {"formats", formats},
            {"bytes", static_cast<std::int64_t>(bytes)}};
}

void History::keep_in(const std::filesystem::path& folder) {
    const std::scoped_lock lock{mutex_};
    folder_ = folder;
    std::error_code ignored;
    if (entries_.empty() && !std::filesystem::exists(folder, ignored)) return;
    const platform::FileLock other_servers = lock_folder();
    for (auto& [id, entry] : entries_) write(entry);
    clear_up_after_crashes();
}

void History::expect(RunRecord run) {
    run.state = RunState::failed;
    run.problems = problems_data(
        {Problem{.message = "the workbench stopped before it could keep this run. Run it again"}});
    const std::scoped_lock lock{mutex_};
    if (folder_.empty()) return;
    const platform::FileLock other_servers = lock_folder();
    const std::filesystem::path path = path_of(run.id, expected_format);
    try {
        write_without_links(path, report::as_json(run.record()));
    } catch (const std::exception&) {
        return; // `add` says so, if the result cannot be written either
    }
    expected_.try_emplace(run.id, path);
}

void History::add(RunRecord run, Results results) {
    if (const std::size_t count = run.notes.size(); count > most_kept_notes) {
        run.notes.resize(most_kept_notes);
        run.notes.push_back("and " + std::to_string(count - most_kept_notes) + " more");
    }
    run.bytes = report::as_json(run.record()).size();
    for (const std::string& format : run_formats()) {
        if (!results.contains(format)) continue;
        run.formats.push_back(format);
        run.bytes += results.at(format).size();
    }
    const std::scoped_lock lock{mutex_};
    const std::string id = run.id;
    Entry& entry = entries_[id] = {std::move(run), std::move(results)};
    const platform::FileLock other_servers = lock_folder();
    if (!folder_.empty()) write(entry);
    std::error_code ignored;
    if (expected_.erase(id) > 0) std::filesystem::remove(path_of(id, expected_format), ignored);
    read_folder();
    make_room(id);
}

void History::pin(const std::string& id, bool pinned) {
    const std::scoped_lock lock{mutex_};
    const platform::FileLock other_servers = lock_folder();
    read_folder();
    if (!entries_.contains(id)) return;
    Entry& entry = entries_.at(id);
    entry.run.pinned = pinned;
    if (!entry.is_written) return;
    if (pinned) return write_without_links(path_of(id, pin_format), "");
    std::filesystem::remove(path_of(id, pin_format));
}

void History::remove(const std::string& id) {
    const std::scoped_lock lock{mutex_};
    const platform::FileLock other_servers = lock_folder();
    read_folder();
    if (entries_.erase(id) > 0) remove_files(id);
}

std::vector<RunRecord> History::runs() const {
    const std::scoped_lock lock{mutex_};
    read_folder();
    return transformed(entries_, [](const auto& each) { return each.second.run; });
}

std::optional<RunRecord> History::find(const std::string& id) const {
    const std::scoped_lock lock{mutex_};
    if (!entries_.contains(id)) read_folder();
    return entries_.contains(id) ? std::optional{entries_.at(id).run} : std::nullopt;
}

std::optional<std::string> History::result(const std::string& id, const std::string& format) const {
    const std::scoped_lock lock{mutex_};
    if (!entries_.contains(id)) read_folder();
    if (!entries_.contains(id)) return std::nullopt;
    const Entry& entry = entries_.at(id);
    if (entry.unwritten.contains(format)) return entry.unwritten.at(format);
    if (std::ranges::count(entry.run.formats, format) == 0) return std::nullopt;
    return bytes_of_file(path_of(id, format));
}

std::filesystem::path History::path_of(const std::string& id, const std::string& format) const {
    return folder_ / (id + app::extension_for(format));
}

std::set<std::string> History::ids_with(const std::string& format) const {
    std::set<std::string> ids;
    if (folder_.empty() || !has_no_links(folder_)) return ids;
    const std::string extension = app::extension_for(format);
    std::error_code ignored;
    for (const auto& file : std::filesystem::directory_iterator(folder_, ignored)) {
        if (!file.path().native().ends_with(extension)) continue;
        const std::string id = file.path().stem().string();
        if (id.find_first_not_of("0123456789abcdef") == std::string::npos) ids.insert(id);
    }
    return ids;
}

void History::read_folder() const {
    const std::set<std::string> ids = ids_with(record_format);
    std::erase_if(entries_, [&](const auto& each) {
        return each.second.is_written && !ids.contains(each.first);
    });
    for (const std::string& id : ids) {
        if (entries_.contains(id)) continue;
        // A damaged record, or one of a later release, is left as it is.
        problems_in([&] {
            RunRecord run = read_record(path_of(id, record_format));
            entries_.emplace(id, Entry{.run = std::move(run), .is_written = true});
        });
    }
    const std::set<std::string> pinned = ids_with(pin_format);
    for (auto& [id, entry] : entries_) {
        if (entry.is_written) entry.run.pinned = pinned.contains(id);
    }
}

void History::clear_up_after_crashes() {
    remove_abandoned_writes(folder_);
    const std::set<std::string> recorded = ids_with(record_format);
    for (const std::string& format : run_formats()) {
        for (const std::string& id : ids_with(format)) {
            if (!recorded.contains(id)) remove_files(id);
        }
    }
    std::error_code ignored;
    for (const std::string& id : ids_with(expected_format)) {
        const std::filesystem::path path = path_of(id, expected_format);
        if (platform::is_locked(path)) continue;
        if (recorded.contains(id)) {
            std::filesystem::remove(path, ignored);
        } else {
            std::filesystem::rename(path, path_of(id, record_format), ignored);
        }
    }
}

platform::FileLock History::lock_folder() const {
    std::error_code ignored;
    if (has_no_links(folder_)) std::filesystem::create_directories(folder_, ignored);
    return platform::FileLock{folder_};
}

void History::write(Entry& entry) {
    try {
        for (const auto& [format, bytes] : entry.unwritten)
            write_without_links(path_of(entry.run.id, format), bytes);
        write_without_links(path_of(entry.run.id, record_format),
                            report::as_json(entry.run.record()));
        if (entry.run.pinned) write_without_links(path_of(entry.run.id, pin_format), "");
        entry.unwritten.clear();
        entry.is_written = true;
    } catch (const std::exception& error) {
        entry.run.notes.push_back(
            std::string("this result will be lost when the workbench stops: ") + error.what());
    }
}

void History::make_room(const std::string& spared) {
    std::size_t count = 0;
    std::size_t bytes = 0;
    std::set<std::pair<Count, std::string>> cheapest_first;
    for (const auto& each : std::views::reverse(entries_)) {
        const RunRecord& run = each.second.run;
        if (run.pinned) continue;
        count += 1;
        bytes += run.bytes;
        const bool is_latest =
            count <= most_runs_ / latest_share && bytes <= most_kept_bytes / latest_share;
        if (!is_latest && run.id != spared) cheapest_first.emplace(run.done, run.id);
    }
    for (const auto& [battles, id] : cheapest_first) {
        if (count-- <= most_runs_ && bytes <= most_kept_bytes) return;
        bytes -= entries_.at(id).run.bytes;
        remove_files(id);
        entries_.erase(id);
    }
}

void History::remove_files(const std::string& id) const {
    if (folder_.empty() || !has_no_links(folder_)) return;
    std::error_code ignored;
    std::filesystem::remove(path_of(id, record_format), ignored);
    std::filesystem::remove(path_of(id, pin_format), ignored);
    for (const std::string& format : run_formats())
        std::filesystem::remove(path_of(id, format), ignored);
}

} // namespace muster::workbench
