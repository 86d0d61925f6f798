#pragma once

#include "core/limits.hpp"
#include "scenarios/reader/document/node.hpp"
#include "scenarios/reader/schema/key_log.hpp"

#include <optional>

namespace muster {

/// One value of a document, or the absence of one. Reading it as the wrong type, or outside its
/// limits, notes a problem and gives nothing, so that the reader can go on to find the rest.
class Value {
public:
    /// `name` is the dotted key, for messages. An absent value has its parent's place.
    Value(const Node* node, std::string name, const Place& place, Problems& problems);

    /// Written, and not cleared by `none`.
    explicit operator bool() const { return node_ != nullptr && !node_->is_none(); }
    bool is_cleared() const { return node_ != nullptr && node_->is_none(); }
    bool is_table() const { return node_ != nullptr && node_->is_table(); }
    /// Null if it is absent.
    const Node* node() const { return node_; }
    const Place& place() const { return place_; }
    const std::string& name() const { return name_; }
    /// The last part of its key, as written.
    const std::string& key() const { return node_->key; }

    /// The same value, whose problems are noted elsewhere.
    Value reporting_to(Problems& problems) const {
        Value copy = *this;
        copy.problems_ = &problems;
        return copy;
    }
    /// Notes a problem if the value is absent.
    const Value& required() const;
    void refuse(const std::string& cause, Problem::Kind kind = Problem::Kind::invalid_value) const {
        problems_->add(place_, cause, kind, name_);
    }
    void warn(const std::string& slip) const { problems_->warn(place_, slip); }

    /// Notes the words that it, or each of its items, may be. `choice` and `flag` do so themselves.
    const Value& offering(const Names& options) const;

    std::optional<int> whole(Limits limits) const;
    std::optional<float> real(Limits limits) const;
    std::optional<bool> flag() const;
    std::optional<std::string> text() const;
    /// The same for the name of one of the catalogue's entries.
    std::optional<std::string> entry_name() const;
    /// The position of the value among `options`.
    std::optional<int> choice(const Names& options) const;
    template <typename Enum> Enum choice(const Names& options, Enum otherwise) const {
        return static_cast<Enum>(choice(options).value_or(static_cast<int>(otherwise)));
    }

    /// A list's items. Columns `key.1`, `key.2` make a list too, and so does one value alone.
    std::vector<Value> items(int most) const;
    /// The same, where one text may also hold several names: `pistol + sword`.
    std::vector<Value> names(int most) const;
    /// Exactly two numbers, such as a point or a span.
    std::optional<std::pair<float, float>> pair(Limits limits) const;
    /// A table's values, for a table whose keys are the user's own names.
    std::vector<Value> entries() const;
    /// Throws if the table has more entries than this.
    void limit_entries(std::size_t most) const;

private:
    friend class Fields;

    std::optional<double> number(Limits limits, bool whole) const;
    void refuse_type(const std::string& wanted) const;
    Value inner(const Node& node, const std::string& key) const;
    void log(KeyForm form, bool length = false) const;

    const Node* node_;
    std::shared_ptr<const Node> pieces_; ///< owns the nodes that `names` splits off
    std::string name_;
    Place place_;
    Problems* problems_;
    KeyLog* log_ = nullptr;
};

/// A table whose keys are known. Call `finish` after asking for them all.
class Fields {
public:
    explicit Fields(Value table);
    Fields(const Node& document, Problems& problems, KeyLog* log = nullptr);

    Value operator[](const std::string& key);
    /// The same, with the sentence that explains the key's column to a designer.
    Value key(const std::string& key, std::string_view meaning);
    const Value& table() const { return table_; }
    Problems& problems() const { return *table_.problems_; }

    /// Notes every key that nobody asked for. `notes` is allowed anywhere.
    void finish();

private:
    Value table_;
    Names asked_;
};

} // namespace muster
