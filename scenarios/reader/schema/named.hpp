#pragma once

#include "scenarios/reader/schema/fields.hpp"

#include <algorithm>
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
    template <typename Reader>
    void read(const Value& table, Reader reader, bool may_be_optional = false) {
        for (const Value& entry : table.entries()) {
            if (may_be_optional && is_left_out(entry, reader)) continue;
            const std::string id = fold(entry.key());
            if (id.empty() || id == "none" || id.find('+') != std::string::npos) {
                entry.refuse(in_quotes(entry.key()) + " cannot be a name: + joins parts, none "
                                                      "clears, and a name is never empty");
            }
            Fields fields{entry};
            if (may_be_optional)
                fields.key("optional", "Yes if it is left out when one of its parts is removed.")
                    .flag();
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
        const std::optional<std::string> name = value.entry_name();
        const Entry* found = name ? find(*name) : nullptr;
        if (name && found == nullptr)
            value.refuse(unknown(noun_, *name, names_), Problem::Kind::unknown_name);
        return found;
    }

    /// Of an entry of this table.
    int place_of(const Entry& entry) const { return static_cast<int>(&entry - entries_.data()); }
    Entry& operator[](int place) { return entries_[place]; }
    const Entry& operator[](int place) const { return entries_[place]; }
    const Names& names() const { return names_; }
    const std::vector<Entry>& all() const { return entries_; }

private:
    /// An `optional` entry is left out if it names something that the catalogue lacks, so that a
    /// catalogue which extends its own may remove that. A shipped one is left out for any fault
    /// that is not the user's, since it may be newer than the user's file.
    template <typename Reader> static bool is_left_out(const Value& entry, Reader& reader) {
        try {
            Problems problems;
            Fields fields{entry.reporting_to(problems)};
            if (!fields["optional"].flag().value_or(false)) return false;
            reader(fields);
            problems.throw_if_any();
            return false;
        } catch (const InputError& error) {
            return std::ranges::all_of(error.problems(), [&](const Problem& problem) {
                const bool own_name = problem.kind == Problem::Kind::unknown_name &&
                                      problem.place.file == entry.place().file;
                return own_name || problem.place.is_shipped();
            });
        }
    }

    std::string noun_;
    Names names_;
    std::vector<Entry> entries_;
    std::unordered_map<std::string, std::size_t> index_;
};

} // namespace muster
