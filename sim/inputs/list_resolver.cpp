#include "sim/inputs/list_resolver.hpp"

#include "scenarios/reader/sheets/resolve.hpp"
#include "sim/inputs/sources.hpp"

namespace muster {

void ListResolver::resolve(Node& list) const {
    const Node* units = list.find("units");
    if (units == nullptr || std::ranges::none_of(units->children, &Node::is_from_sheet)) return;
    if (!names_) names_ = std::make_shared<const CatalogueNames>(*document_);
    resolve_list(list, *names_, [&]() -> const Catalogue& {
        if (!checked_) checked_ = system_of(*document_).read_catalogue(*document_);
        return *checked_;
    });
}

} // namespace muster
