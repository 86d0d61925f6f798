#include "tools/workbench/project.hpp"

#include "reports/files/starter_project.hpp"
#include "reports/files/workbook_writer.hpp"
#include "reports/results/basis.hpp"
#include "sim/platform/platform.hpp"
#include "tools/workbench/http.hpp"

#include <fmt/core.h>

#include <fstream>

namespace muster::workbench {
namespace {

namespace fs = std::filesystem;

constexpr int deepest_folder = 3;
constexpr std::size_t most_files = 500;
constexpr int most_entries_seen = 20'000;

bool is_within(const fs::path& path, const fs::path& folder) {
    std::error_code error;
    const fs::path real =
        fs::weakly_canonical(platform::target_of(fs::absolute(path, error)), error);
    return !error && std::ranges::mismatch(folder, real).in1 == folder.end();
}

void require_readable(const fs::path& path, const Place& named_at,
                      const std::optional<fs::path>& folder) {
    const auto refuse = [&](const std::string& cause) {
        throw InputError(named_at,
                         "the workbench does not read " + quoted_path(path) + ", " + cause,
                         Problem::Kind::file_access);
    };
    if (!folder)
        refuse("because it has no project's folder. Start a project, or name one after 'muster "
               "serve'");
    if (path.native().find('\0') != std::string::npos || !is_within(path, *folder) ||
        !is_within(fs::absolute(path).parent_path(), *folder))
        refuse("which is outside the project's folder. Copy it there, or serve a folder that holds "
               "both");
    std::error_code ignored;
    if (fs::is_other(path, ignored)) refuse("which is not an ordinary file");
}

/// Spreadsheet programs keep lock files beside a workbook that is open.
bool is_hidden(const std::string& name) { return name.starts_with('.') || name.starts_with("~$"); }

/// A line of a file's record in `saved`.
std::string digest_of(std::string_view content) {
    return fmt::format("{:016x}\n", hash_of(content));
}

} // namespace

Project::Project(const std::string& folder) {
    if (folder.empty()) return;
    std::error_code ignored;
    if (!fs::is_directory(folder, ignored)) {
        throw InputError(
            fmt::format("{} is not a folder. Name the one that holds your game's files, or start "
                        "one with 'muster init {}'",
                        quoted_path(folder),
                        fs::exists(folder, ignored) ? "my-game" : report::shell_word(folder)));
    }
    open(folder);
}

void Project::open(const fs::path& path) {
    {
        const std::scoped_lock lock{folder_mutex_};
        fs::current_path(path);
        folder_ = fs::current_path();
    }
    for (const fs::path& written : {*folder(), own_folder("saved"), own_folder("page")})
        remove_abandoned_writes(written);
}

void Project::open_found(const std::string& name) {
    const std::scoped_lock lock{writing_};
    if (folder()) throw InputError("this workbench already has a project's folder");
    if (!is_among(name, projects_in(started_in_)))
        throw InputError("there is no project called " + quoted_path(name) + " in " +
                         quoted_path(started_in_));
    open(started_in_ / name);
}

std::optional<fs::path> Project::folder() const {
    const std::scoped_lock lock{folder_mutex_};
    return folder_;
}

std::shared_ptr<Documents> Project::documents() const {
    return std::make_shared<Documents>(
        [root = folder()](const fs::path& path, const Place& named_at) {
            require_readable(path, named_at, root);
        });
}

Names Project::files() const {
    const std::optional<fs::path> root = folder();
    Names found;
    if (!root) return found;
    std::error_code error;
    fs::recursive_directory_iterator entry{*root, fs::directory_options::skip_permission_denied,
                                           error};
    for (int seen = 0; !error && entry != fs::end(entry) && seen < most_entries_seen;
         entry.increment(error), ++seen) {
        const fs::path& path = entry->path();
        const bool hidden = is_hidden(path.filename().string());
        if (hidden || entry.depth() == deepest_folder) entry.disable_recursion_pending();
        if (!hidden && is_input_file(path))
            found.push_back(path.lexically_relative(*root).string());
    }
    std::ranges::sort(found, {}, [](const std::string& name) {
        return std::pair{std::ranges::count(name, '/'), name};
    });
    found.resize(std::min(found.size(), most_files));
    return found;
}

Names Project::versions() const {
    return transformed(files(), [&](const std::string& file) {
        std::error_code ignored;
        if (fs::is_symlink(file, ignored) && !is_within(file, *folder())) return "0 0 " + file;
        return fmt::format("{} {} {}", fs::file_size(file, ignored),
                           fs::last_write_time(file, ignored).time_since_epoch().count(), file);
    });
}

void Project::start(const std::string& name, const System* system, bool as_workbook) {
    const std::scoped_lock lock{writing_};
    if (folder()) {
        if (!name.empty() || system == nullptr)
            throw InputError("this workbench already has a project's folder");
        write_starter_project(".", *system, as_workbook);
        return;
    }
    require_plain_name(name);
    std::error_code ignored;
    if (fs::exists(fs::symlink_status(name, ignored))) {
        throw Refusal(
            Status::conflict,
            fmt::format(
                "{} is there already. Choose another name, or open it with 'muster serve {}'",
                quoted_path(name), report::shell_word(name)));
    }
    if (system != nullptr) {
        write_starter_project(name, *system, as_workbook);
    } else {
        fs::create_directory(name);
    }
    open(name);
}

void Project::save(const std::string& name, std::string_view bytes, bool replace) {
    const std::scoped_lock lock{writing_};
    require_plain_name(name);
    const fs::path record = own_folder("saved") / name;
    const fs::path path = *folder() / name;
    const platform::FileLock other_servers{*folder()};
    const std::optional<std::string> old = as_saved(name);
    std::error_code ignored;
    if (!old && fs::exists(fs::symlink_status(path, ignored))) {
        throw Refusal(Status::conflict, quoted_path(name) +
                                            " is a file that you wrote or changed, and the "
                                            "workbench never replaces one. Choose another name");
    }
    if (old && !replace) {
        InputError question{"the workbench saved " + quoted_path(name) + " before. Confirm",
                            {"replace"}};
        for (const std::string& loss : losses_in_replacing(name, *old, bytes))
            question = question.with_advice(loss);
        throw Refusal(Status::conflict, question);
    }
    if (!has_no_links(record))
        throw InputError(quoted_path(record) +
                         " leads elsewhere, so the workbench cannot note what it saves");
    // Wherever the save is cut short, the record knows the bytes that are in the file.
    write_without_links(record, digest_of(bytes) + (old ? digest_of(*old) : ""));
    write_without_links(path, bytes);
}

Names Project::replaceable_files() const {
    Names names = files();
    std::erase_if(names, [&](const std::string& name) {
        if (!name.ends_with(".toml") && !name.ends_with(".xlsx")) return true;
        const std::optional<std::string> bytes = as_saved(name);
        return !bytes || (name.ends_with(".xlsx") && !is_untouched_workbook(*bytes));
    });
    return names;
}

std::optional<std::string> Project::as_saved(const std::string& name) const {
    const std::optional<std::string> digests = bytes_of_file(own_folder("saved") / name);
    std::error_code ignored;
    if (!digests || fs::file_size(name, ignored) > max_body_bytes) return std::nullopt;
    std::optional<std::string> bytes = bytes_of_file(*folder() / name);
    if (bytes && digests->find(digest_of(*bytes)) == std::string::npos) bytes.reset();
    return bytes;
}

fs::path Project::own_folder(const std::string& kind) const {
    const std::optional<fs::path> root = folder();
    if (!root)
        throw Refusal(Status::conflict,
                      "there is no project's folder to save in. Start a project first");
    return *root / ".muster" / kind;
}

bool is_input_file(const fs::path& file) {
    return is_among(fold(file.extension().string()),
                    {".toml", ".csv", ".tsv", ".txt", ".xlsx", ".ods"});
}

void require_plain_name(const std::string& name) {
    if (name.empty() || name != clean(name) || is_hidden(name) || name.starts_with('-') ||
        name.size() > max_name_bytes || name.find_first_of("/\\#") != std::string::npos) {
        throw InputError(in_quotes(name) + " cannot be used. A name has no /, \\ or # in it, and "
                                           "does not start with a dot or a dash");
    }
}

bool has_no_links(const fs::path& path) {
    std::error_code ignored;
    fs::path so_far;
    return std::ranges::none_of(
        path, [&](const fs::path& step) { return fs::is_symlink(so_far /= step, ignored); });
}

std::optional<std::string> bytes_of_file(const fs::path& path) {
    std::error_code ignored;
    if (!has_no_links(path) || !fs::is_regular_file(path, ignored)) return std::nullopt;
    std::ifstream file(path, std::ios::binary);
    if (!file) return std::nullopt;
    return std::string{std::istreambuf_iterator<char>(file), {}};
}

void write_without_links(const fs::path& path, std::string_view bytes) {
    std::error_code ignored;
    if (!has_no_links(path) || fs::is_other(path, ignored))
        throw InputError(quoted_path(path) +
                         " leads elsewhere, so the workbench does not write it");
    fs::create_directories(path.parent_path(), ignored);
    platform::write_whole(path, bytes);
}

void remove_abandoned_writes(const fs::path& folder) {
    if (has_no_links(folder)) platform::remove_unfinished_writes(folder);
}

} // namespace muster::workbench
