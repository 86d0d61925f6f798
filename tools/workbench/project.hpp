#pragma once

#include "scenarios/reader/document/data.hpp"
#include "scenarios/reader/loader/documents.hpp"
#include "sim/systems/system.hpp"

#include <mutex>

namespace muster::workbench {

/// The folder that the workbench may read and write. It becomes the working directory, so that a
/// path means what it would to the command line there. Several threads may use it.
class Project {
public:
    /// Without a folder, no file can be read or written until a project is started.
    explicit Project(const std::string& folder);

    std::optional<std::filesystem::path> folder() const;
    /// Where a project would be started.
    std::filesystem::path parent_of_new() const { return started_in_; }

    /// A loader that refuses whatever is outside the folder.
    std::shared_ptr<Documents> documents() const;

    /// The files that may be inputs, by their paths from the folder.
    Names files() const;
    /// For each of those, text that changes whenever the file does: its size, its time and its
    /// path.
    Names versions() const;

    /// Writes the system's starter files, unless it is null. If no folder is open, this makes one.
    void start(const std::string& name, const System* system, bool as_workbook);

    /// Opens one of `projects_in` the folder where the workbench was started, unless one is open.
    void open_found(const std::string& name);

    /// Writes a file at the top of the folder. It never replaces one that is not just as the
    /// workbench saved it, and replaces that only if told to. The refusal says what would be lost.
    void save(const std::string& name, std::string_view bytes, bool replace);
    /// The TOML files, and the workbooks that Muster made, that are just as the workbench saved
    /// them.
    Names replaceable_files() const;

    /// Where the workbench keeps its own files of one kind. It may not be there yet.
    std::filesystem::path own_folder(const std::string& kind) const;

private:
    void open(const std::filesystem::path& path);
    /// The file's bytes, if they are just as the workbench saved them.
    std::optional<std::string> as_saved(const std::string& name) const;

    const std::filesystem::path started_in_ = std::filesystem::current_path();
    mutable std::mutex folder_mutex_;
    std::optional<std::filesystem::path> folder_;
    std::mutex writing_;
};

/// The project's inputs and the shipped ones, each with its name and its kind. One that cannot be
/// read has its problems, and is of the kind `unread` unless its sheet shows what it is meant as. A
/// catalogue's own tables are left out.
DataList inputs_data(const Project& project);

/// The folders in this one that hold a game, by their names. It is `.` if it holds one itself.
Names projects_in(const std::filesystem::path& folder);

/// By its extension.
bool is_input_file(const std::filesystem::path& file);

/// Refuses a name that is not that of a visible file in the folder itself.
void require_plain_name(const std::string& name);

/// Whether no step of the absolute path is a link.
bool has_no_links(const std::filesystem::path& path);
/// The bytes of an ordinary file, at a path with no links. Nothing, if there is no such file.
std::optional<std::string> bytes_of_file(const std::filesystem::path& path);
/// As `write_whole`, but it makes the folder, and refuses a path that has a link.
void write_without_links(const std::filesystem::path& path, std::string_view bytes);
/// Removes what `write_whole` left in the folder, in programs that were killed.
void remove_abandoned_writes(const std::filesystem::path& folder);

/// A study's answer, for that file. A list or a commander takes the file's name as its own.
std::string answer_named_for(const std::string& file, const std::string& toml);

/// Refuses a text that builds on the very file that it would replace.
void require_independent(const std::string& file, const std::string& toml, const Project& project);

/// In sentences for the user, what the file has that the new text does not. None unless it is TOML.
Names losses_in_replacing(const std::string& file, std::string_view old, std::string_view fresh);

} // namespace muster::workbench
