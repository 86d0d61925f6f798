#include "tools/muster/output_files.hpp"

#include "sim/platform/platform.hpp"

#include <fmt/core.h>

#include <cstring>
#include <fstream>

namespace muster::cli {
namespace {

namespace fs = std::filesystem;
using Kind = Provenance::Kind;

bool is_same_file(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    const auto place = [&](const fs::path& path) {
        return fs::weakly_canonical(fs::absolute(platform::target_of(path)), ignored);
    };
    return !fs::is_other(a, ignored) && (fs::equivalent(a, b, ignored) || place(a) == place(b));
}

/// What writing to the path would replace.
std::string present_bytes(const fs::path& path) {
    std::error_code ignored;
    if (platform::is_stream(path) || !fs::exists(path, ignored)) return {};
    std::ifstream file(path, std::ios::binary);
    if (!file)
        throw InputError(Place{},
                         "cannot read " + quoted_path(path) +
                             " to see whether it may be replaced: " + std::strerror(errno),
                         Problem::Kind::file_access);
    return {std::istreambuf_iterator<char>(file), {}};
}

/// Whether the file has surely not been changed, and is a result or is made anew by this command.
bool is_expendable(const Provenance& present, const Provenance& output) {
    return present.kind == Kind::untouched &&
           (present.subject.empty() || present.subject == output.subject);
}

/// `start`, a number if that is needed to make the name a new one, and `ending`.
fs::path unused_path(const std::string& start, const std::string& ending) {
    fs::path path = start + ending;
    std::error_code ignored;
    for (int number = 2; fs::exists(fs::symlink_status(path, ignored)); ++number)
        path = fmt::format("{}{}{}", start, number, ending);
    return path;
}

void write_stamped(const fs::path& path, std::string_view bytes) {
    platform::write_whole(path, bytes);
    if (!platform::is_stream(path)) stamp(path, bytes);
}

/// Returns the path of the copy, which is left only if the file was replaced.
fs::path replace_keeping_copy(const fs::path& path, std::string_view bytes, std::string_view old) {
    fs::path copy = unused_path(path.string() + ".bak", "");
    std::error_code ignored;
    platform::write_whole(copy, "");
    try {
        fs::permissions(copy, fs::status(path).permissions(), ignored);
        platform::write_whole(copy, old);
        write_stamped(path, bytes);
    } catch (const std::runtime_error&) {
        fs::remove(copy, ignored);
        throw;
    }
    return copy;
}

} // namespace

void OutputFiles::check() {
    check_places();
    if (request_.has("output")) claim("output");
    if (request_.has("write")) claim("write");
}

void OutputFiles::check_places() const {
    if (request_.has("write") &&
        fold(fs::path(request_.text("write")).extension().string()) != ".toml") {
        throw InputError("--write saves TOML, so its file's name must end in .toml");
    }
    std::vector<fs::path> written;
    for (const char* flag : {"output", "write", "checkpoint"}) {
        if (!request_.has(flag)) continue;
        const fs::path path = request_.text(flag);
        const auto is_it = [&](const fs::path& other) { return is_same_file(path, other); };
        if (std::ranges::any_of(written, is_it) ||
            (std::ranges::any_of(documents_.files_read(), is_it) && !may_replace_input(flag))) {
            throw InputError(fmt::format(
                "--{} would replace {}, which this command also uses. Choose another name", flag,
                quoted_path(path)));
        }
        platform::require_writable(path);
        written.push_back(path);
    }
}

/// A new list or commander stands by itself. New prices extend the catalogue that they came from.
bool OutputFiles::may_replace_input(const std::string& flag) const {
    const FileKind answer = request_.command().writes;
    if (flag != "write" || !request_.has("force") || answer == FileKind::catalogue) return false;
    const std::string path = request_.text(flag);
    return kind_of(Documents{}.parse(present_bytes(path), path)) == answer;
}

void OutputFiles::claim(const std::string& flag, std::string_view bytes) {
    const fs::path path = request_.text(flag);
    const std::string& present = claimed_[flag] = present_bytes(path);
    if (request_.has("force") || present == bytes) return;
    if (provenance_of(present, path).kind != Kind::authored) return;
    throw InputError(
        fmt::format("--{} would replace {}, which a person may have written or changed. "
                    "Choose another name, or give --force to lose what it holds",
                    flag, quoted_path(path)));
}

void OutputFiles::save(const std::string& flag, const std::string& bytes) {
    const fs::path path = request_.text(flag);
    const Provenance output = provenance_of(bytes, path);
    // A study may read more files as it plays, and other commands have not been checked yet.
    if (flag == "output") check_places();
    if (!claimed_.contains(flag)) claim(flag, bytes);

    const std::string present = present_bytes(path);
    const Provenance provenance = provenance_of(present, path);
    const bool changed = present != claimed_.at(flag);
    if (changed && provenance.kind == Kind::authored) {
        const fs::path beside = unused_path(fs::path(path).replace_extension(".new").string(),
                                            path.extension().string());
        write_stamped(beside, bytes);
        diverted_.push_back(fmt::format(
            "{} was changed during the run, so it is left as it is. The run's own is in {}",
            quoted_path(path), quoted_path(beside)));
        return;
    }
    if (is_expendable(provenance, output) || bytes.starts_with(present) ||
        (request_.has("force") && !changed)) {
        write_stamped(path, bytes);
        note_("wrote " + path.string());
    } else {
        const fs::path copy = replace_keeping_copy(path, bytes, present);
        note_(fmt::format("wrote {}, and kept the file that was there as {}", path.string(),
                          copy.string()));
    }
}

void OutputFiles::save_beside(const std::string& name, const std::string& bytes) const {
    const std::string start =
        fs::path(request_.text("write")).replace_extension().string() + "-" + name;
    fs::path path = start + ".toml";
    const auto is_it = [&](const fs::path& other) { return is_same_file(path, other); };
    if (std::ranges::any_of(documents_.files_read(), is_it) ||
        !is_expendable(provenance_of(present_bytes(path), path), provenance_of(bytes, path)))
        path = unused_path(start, ".toml");
    write_stamped(path, bytes);
    note_("wrote " + path.string());
}

void OutputFiles::throw_if_diverted() const {
    if (!diverted_.empty()) throw std::runtime_error(joined(diverted_, "\n"));
}

} // namespace muster::cli
