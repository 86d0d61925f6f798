#include "scenarios/reader/loader/source_layers.hpp"

namespace muster {

void drop_price_claims(Node& document) {
    Node* source = document.find("source");
    if (source == nullptr || !source->is_wording()) return;
    Names kept;
    for (std::string rest = source->text; !rest.empty();) {
        const std::string layer = rest.substr(0, rest.find(layer_joint));
        rest.erase(0, layer.size() + std::string_view{layer_joint}.size());
        if (!layer.starts_with("Prices ") || layer.find(" by Muster ") == std::string::npos)
            kept.push_back(layer);
    }
    source->text = joined(kept, layer_joint);
    if (kept.empty()) document.erase("source");
}

} // namespace muster
