#pragma once

#include "sim/interface/system.hpp"

namespace muster {

/// The table that the two battles of a pair share. It is laid only when the pair changes.
class PairTable {
public:
    const Table& of(BattleId battle, const Layout& layout) {
        if (const std::pair key{battle.seed, battle.number / 2}; key_ != key) {
            Generator generator = battle.generator(Stream::table);
            lay_table(layout, generator, table_);
            key_ = key;
        }
        return table_;
    }

private:
    Table table_;
    std::optional<std::pair<std::uint64_t, std::int64_t>> key_; ///< its seed and pair
};

} // namespace muster
