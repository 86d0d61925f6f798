#include "tools/workbench/project_inputs.hpp"

#include "scenarios/reader/formats/workbook.hpp"
#include "scenarios/reader/sheets/columns.hpp"
#include "sim/inputs/sources.hpp"
#include "tools/workbench/json.hpp"

#include <set>

namespace muster::workbench {
namespace {

struct FoundInput {
    std::string name; ///< as a request gives it
    std::string kind = "unread";
    std::string system; ///< if it states one
    bool shipped = false;
    bool extends = false;
    std::vector<Problem> problems;

    Record record() const {
        return {{"name", name},       {"kind", kind},       {"system", system},
                {"shipped", shipped}, {"extends", extends}, {"problems", problems_data(problems)}};
    }
};

class InputFinder {
public:
    explicit InputFinder(const Project& project) : blank_(project.documents()) {
        for (const std::string& file : project.files()) add_file(file);
        std::erase_if(found_, [&](const FoundInput& input) {
            return input.kind != "catalogue" && tables_.contains(input.name);
        });
        for (const System* system : systems()) add_shipped(system->name());
    }

    const std::vector<FoundInput>& found() const { return found_; }

private:
    void add_file(const std::string& file) {
        FoundInput whole = read(file);
        Names sheets;
        if (has_workbook_extension(file))
            problems_in([&] { sheets = blank_->fresh().sheets_of(file); });
        const std::size_t before = found_.size();
        for (const std::string& sheet : whole.kind == "list" ? Names{} : sheets) {
            if (table_named(sheet) != nullptr) continue;
            // A workbook may have any other sheets, so one that is no list is no fault.
            if (FoundInput input = read(joined({file, sheet}, "#")); input.kind != "unread")
                found_.push_back(std::move(input));
        }
        const bool only_lists = found_.size() > before && std::ranges::none_of(sheets, table_named);
        // So may a folder have notes.
        const bool notes = whole.kind == "unread" && fold(file).ends_with(".txt");
        if (!only_lists && !notes)
            found_.insert(found_.begin() + static_cast<std::ptrdiff_t>(before), std::move(whole));
    }

    FoundInput read(const std::string& name) {
        FoundInput input{name};
        Documents documents = blank_->fresh();
        input.problems = problems_in([&] {
            const Node document = documents.load({name}, FileKind::any);
            input.kind = kind_name(kind_of(document));
            if (const Node* system = document.find("system")) input.system = fold(system->text);
            input.extends = std::ranges::any_of(document.children, &Node::inherited);
        });
        for (const std::filesystem::path& path : documents.files_read()) {
            const std::string file = path.lexically_normal().string();
            if (file != name && !name.starts_with(file + "#") &&
                fold(path.extension().string()) != ".toml")
                tables_.insert(file);
        }
        const bool may_be_games = input.kind == "unread" && !fold(name).ends_with(".toml");
        if (may_be_games && problems_in([&] { blank_->fresh().load_games(name); }).empty())
            return {name, "games"};
        return input;
    }

    void add_shipped(const std::string& system) {
        for (const FileKind kind :
             {FileKind::catalogue, FileKind::list, FileKind::scenario, FileKind::commander}) {
            for (const std::string& name : shipped_names(kind, system))
                found_.push_back({name, kind_name(kind), system, true});
        }
    }

    std::shared_ptr<Documents> blank_;
    std::vector<FoundInput> found_;
    std::set<std::string> tables_; ///< the sheets that another file reads
};

} // namespace

DataList inputs_data(const Project& project) {
    const InputFinder finder{project};
    return {finder.found().begin(), finder.found().end()};
}

} // namespace muster::workbench
