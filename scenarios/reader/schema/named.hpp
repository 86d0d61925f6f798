#pragma once

#include "scenarios/reader/schema/fields.hpp"

#include <unordered_map>

namespace muster {

/// A catalogue's table: entries in the order written, found by their folded names.
template <typename Entry> class Named {
public:
    /// `noun` is what one entry is called in a message.
    explicit Named(std::string noun) : noun_(std::move(noun)) {}

    void add(const std::string& name, Entry entry) {
        index_.emplace(fold(name), entries_.size());
        names_.push_back(name);
        entries_.push_back(std::move(entry));
    }

    /// Adds `read(fields)` for each entry of `table`.
    template <typename Reader> void read(const Value& table, Reader reader) {
        for (const Value& entry : table.entries()) {
            const std::string id = fold(entry.key());
            if (id.empty() || id == "none" || id.find('+') != std::string::npos) {
                entry.refuse(in_quotes(entry.key()) + " cannot be a name: + joins parts, none "
                                                      "clears, and a name is never empty");
            }
            Fields fields{entry};
            add(entry.key(), reader(fields));
            fields.finish();
        }
    }

    const Entry* find(std::string_view name) const {
        const auto found = index_.find(fold(name));
        return found == index_.end() ? nullptr : &entries_[found->second];
    }

    /// The entry that the value names. Notes a problem if there is no such one.
    const Entry* named_by(const Value& value) const {
        const std::optional<std::string> name = value.text();
        const Entry* found = name ? find(*name) : nullptr;
        if (name && found == nullptr)
            value.refuse(unknown(noun_, *name, names_), Problem::Kind::unknown_name);
        return found;
    }

    const Names& names() const { return names_; }
    const std::vector<Entry>& all() const { return entries_; }

private:
    std::string noun_;
    Names names_;
    std::vector<Entry> entries_;
    std::unordered_map<std::string, std::size_t> index_;
};

} // namespace muster
