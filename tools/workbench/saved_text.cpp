#include "tools/workbench/project.hpp"

#include "reports/files/checksum.hpp"
#include "reports/results/basis.hpp"
#include "scenarios/reader/formats/toml.hpp"
#include "tools/workbench/json.hpp"

namespace muster::workbench {
namespace {

/// Without what it extends.
Node own_keys(const std::string& file, std::string_view toml) {
    InputBudget budget;
    return parse_toml(toml, Place::in(file), budget);
}

/// Adds `KEY=VALUE` for each value of `old` that `fresh` lacks, or has otherwise.
void add_lost_values(Names& lost, const std::string& prefix, const Node& old, const Node* fresh) {
    for (const Node& value : old.children) {
        const Node* kept = fresh != nullptr ? fresh->find(value.key) : nullptr;
        if (value.is_table()) {
            add_lost_values(lost, prefix + value.key + ".", value, kept);
        } else if (kept == nullptr || hash_of(*kept) != hash_of(value)) {
            lost.push_back(prefix + value.key + "=" + toml_value(value));
        }
    }
}

} // namespace

std::string answer_named_for(const std::string& file, const std::string& toml) {
    Node document = own_keys(file, toml);
    if (document.find("extends") != nullptr) return toml;
    document.put("name", Node::of_text(std::filesystem::path(file).stem().string()));
    return with_checksum(toml_text(document));
}

void require_independent(const std::string& file, const std::string& toml, const Project& project) {
    const std::shared_ptr<Documents> documents = project.documents();
    const Node document = documents->parse(toml, "new " + file);
    if (const Node* catalogue = document.find("catalogue"))
        documents->load(Reference::in(*catalogue), FileKind::catalogue);
    for (const std::filesystem::path& read : documents->files_read()) {
        std::error_code ignored;
        if (std::filesystem::equivalent(read, file, ignored))
            throw Refusal(Status::conflict, "this builds on " + quoted_path(file) +
                                                ", so it cannot replace it. Choose another name");
    }
}

Names losses_in_replacing(const std::string& file, std::string_view old, std::string_view fresh) {
    constexpr std::size_t most_named = 20;
    Names sentences;
    if (!fold(file).ends_with(".toml")) return sentences;
    // A dropped file need not be valid.
    problems_in([&] {
        Node was = own_keys(file, old);
        const Node* name = was.find("name");
        const Node* source = was.find("source");
        if (name != nullptr)
            sentences.push_back("It holds " + in_quotes(name->text) +
                                (source != nullptr ? ": " + source->text : "") + ".");
        if (was.find("extends") == nullptr) return;
        for (const char* heading : {"format", "name", "source", "system"}) was.erase(heading);
        const Node now = own_keys(file, fresh);
        Names lost;
        add_lost_values(lost, "", was, &now);
        if (!lost.empty())
            sentences.push_back("Replacing it drops " + report::some_of(lost, most_named) + ".");
    });
    return sentences;
}

} // namespace muster::workbench
