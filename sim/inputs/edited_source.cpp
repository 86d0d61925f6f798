#include "sim/inputs/edited_source.hpp"

#include "scenarios/reader/loader/source_layers.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

/// "Edited: races.orc.steady=5", or nothing if no value of the catalogue was changed.
std::string edits_layer(const std::vector<Setting>& settings) {
    constexpr std::size_t most_named = 8;
    Names edits;
    for (const Setting& setting : settings) {
        if (changes_catalogue(setting) && !is_among(fold(setting.key), {"name", "source"}))
            edits.push_back(setting.text());
    }
    if (const std::size_t count = edits.size(); count > most_named) {
        edits.resize(most_named);
        edits.push_back(fmt::format("and {} more", count - most_named));
    }
    return edits.empty() ? "" : "Edited: " + joined(edits, ", ");
}

} // namespace

void state_edits(Node& catalogue, const std::vector<Setting>& settings) {
    std::string layers = edits_layer(settings);
    if (layers.empty()) return;
    drop_price_claims(catalogue);
    const Node* source = catalogue.find("source");
    if (source != nullptr && !source->is_wording()) return; // for the reader to refuse
    if (source != nullptr && !source->is_none()) layers += layer_joint + source->text;
    catalogue.put("source", Node::of_text(layers, catalogue.place));
}

std::string with_edits(const std::string& source, const std::vector<Setting>& settings) {
    const std::string edits = edits_layer(settings);
    return edits.empty() ? source : source + layer_joint + edits;
}

} // namespace muster
