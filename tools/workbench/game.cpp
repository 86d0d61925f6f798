#include "tools/workbench/game.hpp"

#include "reports/files/catalogue_workbook.hpp"
#include "reports/files/input_sheets.hpp"
#include "reports/files/toml_export.hpp"
#include "scenarios/reader/loader/source_layers.hpp"
#include "tools/workbench/built_list.hpp"
#include "tools/workbench/catalogue_edits.hpp"
#include "tools/workbench/json.hpp"
#include "tools/workbench/plain_words.hpp"
#include "tools/workbench/row_changes.hpp"
#include "tools/workbench/table_fields.hpp"

namespace muster::workbench {
namespace {

constexpr const char* edited_source = "Edited in Muster's workbench";

const Catalogue& standard_of(const System& system) {
    static const auto all = [] {
        std::map<const System*, std::shared_ptr<const Catalogue>> found;
        for (const System* each : systems())
            found[each] = each->read_catalogue(
                Documents{}.load({each->default_catalogue()}, FileKind::catalogue));
        return found;
    }();
    return *all.at(&system);
}

void make_edit(Node& document, const Setting& edit) {
    // Only what the catalogue itself holds can be saved with it.
    if (!changes_catalogue(edit)) throw InputError(edit.place(), "that is no key of a catalogue");
    apply_setting(document, edit);
}

/// A document, checked if it is valid, and its tables.
struct Reading {
    explicit Reading(const Sources& sources)
        : tables(tables_of(sources.catalogue, standard_of(*sources.system))) {
        problems = problems_in([&] { inputs.emplace(sources); });
        if (inputs) add_meanings(tables, *inputs->catalogue);
    }

    std::vector<ShownTable> tables;
    std::vector<Problem> problems;
    std::optional<Inputs> inputs;
};

/// Makes each edit that can be made. The rest are kept, with their problems, since their rows may
/// come back.
DataList make_edits(Node& document, const std::vector<Setting>& edits) {
    DataList refused;
    for (const Setting& edit : edits) {
        const std::vector<Problem> problems = problems_in([&] { make_edit(document, edit); });
        if (!problems.empty())
            refused.emplace_back(
                Edit{edit.key, edit.written, "", key_in_words(edit.key), edit.written}.record() +
                Record{{"problem", problems.front().message}});
    }
    return refused;
}

DataList edits_data(const std::vector<Edit>& made, DataList refused) {
    refused.insert(refused.begin(), made.begin(), made.end());
    return refused;
}

/// What the catalogue extends, if it is a user's, and extends anything.
std::optional<Sources> base_of(const Sources& sources) {
    const std::optional<Reference> base = sources.documents->base_of(sources.catalogue);
    if (!base || is_shipped(sources.catalogue)) return std::nullopt;
    Node document = sources.documents->load(*base, FileKind::catalogue, sources.system->name());
    const InputNames names{name_of(document)};
    Sources found = gather(names, sources.documents, std::move(document));
    found.scenarios.clear();
    return found.system == sources.system ? std::optional{std::move(found)} : std::nullopt;
}

/// Marks what differs from the base, and names the rows that only the base has.
Record base_data(const Sources& sources, std::vector<ShownTable>& tables) {
    std::optional<Sources> base;
    problems_in([&] { base = base_of(sources); });
    if (!base) return {{"base", Data{}}, {"dropped", DataList{}}};
    std::vector<Edit> changes =
        edits_between(Reading{*base}.tables, tables, sources.catalogue, &TableCell::base);
    std::erase_if(changes, [](const Edit& edit) { return edit.change != "removed"; });
    return {{"base", base->names.catalogue}, {"dropped", changes}};
}

} // namespace

EditedCatalogue::EditedCatalogue(Fields& fields) : name(word_of(fields["catalogue"].required())) {
    for (const std::string& text : words_of(fields["set"])) {
        Setting& edit = edits.emplace_back(Setting::parse(text, "the edit"));
        place_all(edit.value, Place::in("the edit of " + key_in_words(edit.key)));
    }
}

Sources EditedCatalogue::unedited(const Project& project) const {
    Sources found = gather({name}, project.documents());
    found.scenarios.clear();
    return found;
}

Sources EditedCatalogue::sources(const Project& project) const {
    Sources found = unedited(project);
    for (const Setting& edit : edits) make_edit(found.catalogue, edit);
    return found;
}

Record game_data(const EditedCatalogue& edited, const Names& lists, const Project& project) {
    Sources sources = edited.unedited(project);
    const System& system = *sources.system;
    const Reading written{sources};
    const DataList refused = make_edits(sources.catalogue, edited.edits);
    Reading now = edited.edits.empty() ? written : Reading{sources};
    const std::vector<Edit> edits =
        edits_between(written.tables, now.tables, sources.catalogue, &TableCell::was);
    const Record base = base_data(sources, now.tables);

    std::vector<Problem> hidden = written.problems;
    std::erase_if(hidden, [&](const Problem& problem) {
        return std::ranges::count(now.problems, problem) > 0;
    });
    place_hidden_problems(now.tables, hidden);
    const std::vector<Problem> problems = place_problems(now.tables, now.problems);
    const Names warnings =
        place_warnings(now.tables, now.inputs ? now.inputs->catalogue->warnings : Names{});
    const auto tables = transformed(now.tables, [&](const ShownTable& table) {
        return table.record() +
               form_of(table.key, table.columns, sources.catalogue, standard_of(system));
    });
    const auto text_at = [&](const char* key) {
        return sources.catalogue.find(key) != nullptr ? sources.catalogue.find(key)->text : "";
    };
    const Vocabulary& words = system.vocabulary();
    return base +
           Record{{"title", text_at("name")},
                  {"source", text_at("source")},
                  {"holds_edits", text_at("source").starts_with(edited_source)},
                  {"system", system.name()},
                  {"words", Record{{"system", words.title},
                                   {"unit", words.unit},
                                   {"leader", words.leader},
                                   {"abbreviations", words.abbreviations}}},
                  {"main_stat", words.main_stat},
                  {"usual_points", system.usual_points()},
                  {"tables", tables},
                  {"edits", edits_data(edits, refused)},
                  {"problems", problems_data(problems)},
                  {"file_problems", problems_data(written.problems)},
                  {"warnings", warnings},
                  {"notes", now.inputs ? now.inputs->catalogue->skipped : Names{}},
                  {"choices", now.inputs ? Data(choices_data(*now.inputs->catalogue)) : Data()},
                  {"lists", now.inputs ? lists_data(lists, *now.inputs) : DataList{}},
                  {"unedited_lists", written.inputs && !edited.edits.empty()
                                         ? Data{lists_data(lists, *written.inputs)}
                                         : Data{}}};
}

Record changed_row_data(const EditedCatalogue& edited, const RowChange& change,
                        const Project& project) {
    Sources sources = edited.unedited(project);
    const Catalogue& standard = standard_of(*sources.system);
    const std::vector<ShownTable> written = tables_of(sources.catalogue, standard);
    const DataList refused = make_edits(sources.catalogue, edited.edits);
    const Names row = change.apply(sources.catalogue);
    std::vector<ShownTable> tables = tables_of(sources.catalogue, standard);
    return {{"edits", edits_data(edits_between(written, tables, sources.catalogue, &TableCell::was),
                                 refused)},
            {"row", row}};
}

std::string edits_file(const EditedCatalogue& edited, const std::string& file,
                       const Project& project) {
    if (edited.edits.empty()) throw InputError("there are no edits to save");
    Sources sources = edited.sources(project);
    std::optional<Sources> base =
        canonical_name({file}) == canonical_name({edited.name}) ? base_of(sources) : std::nullopt;
    if (!base)
        return extending_catalogue(Inputs{std::move(sources)}, edited_source, file, "edited");

    // The file's source has the base's after it, which the new file gains again as it is read.
    Node& document = sources.catalogue;
    document.erase("source");
    if (const Node* inherited = base->catalogue.find("source")) document.add("source", *inherited);
    document.place = base->catalogue.place;
    base->catalogue = std::move(document);
    return extending_catalogue(Inputs{std::move(*base)}, edited_source, file, "edited");
}

std::string game_workbook(const EditedCatalogue& edited, const Names& lists,
                          const Project& project) {
    Sources sources = edited.sources(project);
    Node& document = sources.catalogue;
    if (!edited.edits.empty()) drop_price_claims(document);
    if (const Node* source = document.find("source");
        !edited.edits.empty() && source != nullptr && !source->text.starts_with(edited_source))
        document.put("source", Node::of_text(edited_source + (layer_joint + source->text)));
    Documents& documents = *sources.documents;
    const auto scenarios =
        transformed(scenarios_kept_with(edited.name, documents), [&](const std::string& name) {
            return documents.load({name}, FileKind::scenario, sources.system->name());
        });
    const Inputs inputs{sources};
    const auto sheets = transformed(lists, [&](const std::string& name) {
        Node list = documents.load({name}, FileKind::list);
        ListResolver{document}.resolve(list);
        inputs.catalogue->read_army(list);
        return list_sheet(list);
    });
    return catalogue_workbook(*sources.system, document, *inputs.catalogue, scenarios, sheets);
}

} // namespace muster::workbench
