#pragma once

#include "scenarios/reader/document/node.hpp"

#include <memory>

namespace muster {

class Catalogue;
class CatalogueNames;

/// Turns the rows of sheets and text lists into lines, by one catalogue's names and prices. It
/// indexes and checks the catalogue only if some list needs that, and then once.
class ListResolver {
public:
    /// The document must outlive the resolver, and stay as it is.
    explicit ListResolver(const Node& catalogue) : document_(&catalogue) {}

    void resolve(Node& list) const;

private:
    const Node* document_;
    mutable std::shared_ptr<const CatalogueNames> names_;
    mutable std::shared_ptr<const Catalogue> checked_;
};

} // namespace muster
