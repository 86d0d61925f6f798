#pragma once

#include "scenarios/reader/schema/fields.hpp"

namespace muster::workbench {

/// Adds, copies, renames or removes a row.
struct RowChange {
    enum class Kind : std::uint8_t { add, copy, rename, remove };

    Kind kind = Kind::add;
    std::string table;
    Names from; ///< as `TableRow::names`
    Names to;   ///< as they were typed

    /// From the keys `do`, `table`, `from` and `to`.
    explicit RowChange(Fields fields);

    /// Whatever names a row follows it to its new name. If the row is removed, it leaves each set
    /// of names that it is in, and its limits and surcharges go too. Returns the new row's names.
    Names apply(Node& document) const;
};

} // namespace muster::workbench
