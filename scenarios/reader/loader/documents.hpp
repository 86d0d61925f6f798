#pragma once

#include "scenarios/reader/document/input_budget.hpp"
#include "scenarios/reader/document/node.hpp"
#include "scenarios/reader/loader/shipped.hpp"

#include <filesystem>
#include <map>
#include <optional>

namespace muster {

struct CellGrid;
struct SheetPath;

enum class FileKind : std::uint8_t { catalogue, list, scenario, commander, any };

std::string kind_name(FileKind kind);
/// Tells a document's kind by its keys.
FileKind kind_of(const Node& document);
bool names_catalogue(const Node& document);

/// Whether the value was written in a shipped file.
bool is_shipped(const Node& node);

/// The shipped name or the path by which a request would name the document.
std::string name_of(const Node& document);

/// The shipped file of that name, of `system` if it has one; otherwise null.
const ShippedFile* find_shipped(const std::string& name, FileKind kind, std::string_view system);

/// The shipped names of one kind, for one rule system or, if that is empty, for all.
Names shipped_names(FileKind kind, std::string_view system = {});

/// The commander file whose trained sets serve every commander of the system that has none.
Node shipped_training(std::string_view system);

/// The name of a file or a shipped item, and where that name was written.
struct Reference {
    std::string name;
    Place place;                  ///< empty if a request gives the name
    std::filesystem::path folder; ///< that a relative path starts from

    /// The name that a key of a document gives.
    static Reference in(const Node& key);
};

/// Finds inputs, and reads each into one document with its `extends`, `remove` and `tables` done.
/// It opens a file only once, so a run sees each as it first was, and a pipe may be named twice.
class Documents {
public:
    /// Is asked before each file is opened, and throws `InputError` to refuse it.
    using Guard = std::function<void(const std::filesystem::path&, const Place& named_at)>;

    Documents() = default;
    explicit Documents(Guard guard) : guard_(std::move(guard)) {}

    /// A loader with the same guard and the same bytes, whose `files_read` is empty.
    Documents fresh() const {
        Documents other{guard_};
        other.bytes_ = bytes_;
        return other;
    }
    void require_allowed(const std::filesystem::path& path, const Place& named_at = {}) const {
        if (guard_) guard_(path, named_at);
    }

    /// A shipped name is looked for in `system` first. A list may also be typed in place.
    Node load(const Reference& reference, FileKind kind, std::string_view system = {});

    /// A log of games, as a list with a table for each row.
    Node load_games(const std::string& file);

    Names sheets_of(const std::string& workbook);
    /// The workbook's scenarios, each as a request names it: `my-game.xlsx#Convoy`.
    Names scenarios_in(const std::string& workbook);
    /// The same for the sheets that are laid out as lists, whether or not they can be read.
    Names lists_in(const std::string& workbook);
    bool has_catalogue(const std::string& workbook);
    /// What a document that this has loaded extends, if it extends anything.
    std::optional<Reference> base_of(const Node& document) const;

    /// Reads bytes as if they were the file of that name.
    Node parse(std::string_view bytes, const std::string& file);

    /// Every file read so far, none of which an output may replace.
    const std::vector<std::filesystem::path>& files_read() const { return files_read_; }

private:
    using Bytes = std::map<std::filesystem::path, std::string>;

    Node load_afresh(const Reference& reference, FileKind kind, std::string_view system);
    Node find(const Reference& reference, FileKind kind, std::string_view system);
    const std::string& read_bytes(const std::filesystem::path& path, const Place& named_at);
    CellGrid read_grid(const std::filesystem::path& path, const Place& named_at,
                       const std::string& table);
    Node parse_file(std::string_view bytes, const SheetPath& source, FileKind kind = FileKind::any);
    Node inherit(Node document, const Reference& parent);
    void add_tables(Node& document);

    Guard guard_;
    std::vector<std::filesystem::path> files_read_;
    std::shared_ptr<Bytes> bytes_ = std::make_shared<Bytes>();
    std::map<std::tuple<std::filesystem::path, bool, FileKind, std::string>, Node> loaded_;
    std::map<std::string, Reference> bases_; ///< by the place of the document that extends each
    std::string default_system_;             ///< whose shipped files an `extends` means
    InputBudget budget_;                     ///< of the input being loaded
    Names chain_;                            ///< the files whose `extends` is being followed
};

} // namespace muster
