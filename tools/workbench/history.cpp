#include "tools/workbench/history.hpp"

#include "tools/muster/outputs.hpp"
#include "tools/workbench/json.hpp"

namespace muster::workbench {
namespace {

constexpr int history_format = 1;
constexpr std::size_t most_kept_notes = 100;
/// The extension of the file that describes a run. It is written after the results.
constexpr const char* record_format = "run";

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
    Names formats = cli::format_names();
    formats.emplace_back("toml");
    return formats;
}

Record RunRecord::record() const {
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
            {"notes", notes},
            {"versions", versions},
            {"problems", problems},
            {"formats", formats},
            {"bytes", static_cast<std::int64_t>(bytes)}};
}

void History::keep_in(const std::filesystem::path& folder) {
    const std::scoped_lock lock{mutex_};
    folder_ = folder;
    for (auto& [id, entry] : entries_) write(entry);
    std::error_code ignored;
    if (!has_no_links(folder)) return;
    for (const auto& file : std::filesystem::directory_iterator(folder, ignored)) {
        const std::string id = file.path().stem().string();
        if (file.path() != path_of(id, record_format) ||
            id.find_first_not_of("0123456789abcdef") != std::string::npos)
            continue;
        // A damaged record, or one of a later release, is left as it is.
        problems_in([&] { entries_.emplace(id, Entry{read_record(file.path())}); });
    }
}

void History::add(RunRecord run, std::map<std::string, std::string> results) {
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
    if (!folder_.empty()) write(entry);
    const auto bytes = [&] {
        std::size_t sum = 0;
        for (const auto& each : entries_) sum += each.second.run.bytes;
        return sum;
    };
    while (entries_.size() > 1 && (entries_.size() > most_runs_ || bytes() > most_kept_bytes))
        drop(entries_.begin()->first != id ? entries_.begin() : std::next(entries_.begin()));
}

std::vector<RunRecord> History::runs() const {
    const std::scoped_lock lock{mutex_};
    std::vector<RunRecord> all =
        transformed(entries_, [](const auto& each) { return each.second.run; });
    std::ranges::reverse(all);
    return all;
}

std::optional<RunRecord> History::find(const std::string& id) const {
    const std::scoped_lock lock{mutex_};
    return entries_.contains(id) ? std::optional{entries_.at(id).run} : std::nullopt;
}

std::optional<std::string> History::result(const std::string& id, const std::string& format) const {
    const std::scoped_lock lock{mutex_};
    if (!entries_.contains(id)) return std::nullopt;
    const Entry& entry = entries_.at(id);
    if (entry.unwritten.contains(format)) return entry.unwritten.at(format);
    if (std::ranges::count(entry.run.formats, format) == 0) return std::nullopt;
    return bytes_of_file(path_of(id, format));
}

std::filesystem::path History::path_of(const std::string& id, const std::string& format) const {
    return folder_ / (id + cli::extension_for(format));
}

void History::write(Entry& entry) {
    try {
        for (const auto& [format, bytes] : entry.unwritten)
            write_without_links(path_of(entry.run.id, format), bytes);
        write_without_links(path_of(entry.run.id, record_format),
                            report::as_json(entry.run.record()));
        entry.unwritten.clear();
    } catch (const std::exception& error) {
        entry.run.notes.push_back(
            std::string("this result will be lost when the workbench stops: ") + error.what());
    }
}

void History::drop(std::map<std::string, Entry>::iterator entry) {
    Names formats = entry->second.run.formats;
    formats.insert(formats.begin(), record_format);
    std::error_code ignored;
    for (const std::string& format : !folder_.empty() && has_no_links(folder_) ? formats : Names{})
        std::filesystem::remove(path_of(entry->first, format), ignored);
    entries_.erase(entry);
}

} // namespace muster::workbench
