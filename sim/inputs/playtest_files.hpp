#pragma once

#include "scenarios/reader/loader/documents.hpp"

#include <optional>

namespace muster {

/// The different lists or scenarios that a log of games names. A name means the log's own sheet or
/// file of that name, then its own of that title, and only then a shipped one.
class PlaytestFiles {
public:
    /// `sheets` are the others of the log's workbook.
    PlaytestFiles(FileKind kind, Place log, const Names& sheets, const Documents& documents);

    /// Returns the place among `names` of what a cell names.
    int add(const Node& cell);
    /// The same for a name as a request gives it.
    int add(const std::string& name, const Place& place);

    /// Whether a cell is the name of one, be it the log's own or shipped.
    bool is_name(const Node& cell);

    /// As a request would give them.
    const Names& names() const { return names_; }
    /// Says where the log's own took the place of a shipped one. Refuses the log if it also names
    /// that file in another way, since it may then be setting the two apart.
    std::vector<Remark> check_shadowed() const;
    /// Reports any fault of each at the row that first names it.
    void check_each(const std::function<void(std::size_t)>& check) const;

private:
    /// A sheet or a file beside the log.
    struct Own {
        std::string name; ///< as a request would give it
        std::string id;   ///< the sheet's name, or the file's without its extension, folded
    };

    /// What the text of a cell names.
    struct Spelling {
        std::string name;
        Place place; ///< where it is first used
    };

    std::string resolve(const Node& cell);
    Names own_called(const std::string& text);
    /// Empty if it is another kind of file, and an empty title if it cannot be read.
    const std::optional<std::string>& title_of(const Own& own);

    FileKind kind_;
    Place log_;
    Documents probe_; ///< reads what may turn out to be no input of the run
    std::vector<Own> sheets_;
    std::vector<Own> files_;
    std::map<std::string, std::optional<std::string>> titles_;
    std::map<std::string, Spelling> spellings_; ///< by the text of a cell
    Names names_;
    std::vector<Place> places_;
};

} // namespace muster
