#pragma once

#include "scenarios/reader/schema/fields.hpp"
#include "tools/muster/commands.hpp"
#include "tools/muster/invocation.hpp"

#include <map>

namespace muster::cli {

/// One command's words, sorted into operands and flags. Anything amiss throws `InputError`.
class Arguments {
public:
    Arguments(const Command& command, const Names& words);
    /// Its options' values are never taken for flags.
    explicit Arguments(const Invocation& call);

    const Command& command() const { return command_; }
    const Names& operands() const { return operands_; }

    bool has(const std::string& flag) const { return values_.contains(flag); }
    /// Every value given to the flag.
    Names all(const std::string& flag) const;
    /// The same, with each split at its commas, unless the whole of it names a file.
    Names items(const std::string& flag) const;
    /// Empty if the flag is absent.
    std::string text(const std::string& flag) const;
    std::optional<double> real(const std::string& flag, Limits limits) const;
    std::optional<std::int64_t> whole(const std::string& flag, Limits limits) const;
    /// The place of the flag's value among `options`.
    std::optional<int> choice(const std::string& flag, const Names& options) const;

    void require(const std::string& flag) const;
    void forbid_both(const std::string& flag, const std::string& other) const;

private:
    void add(const std::string& flag, const Names& given);
    void check_operands() const;

    const Command& command_;
    Names operands_;
    std::map<std::string, Names> values_;
};

/// The message for a flag, as it was written, that the command does not have.
std::string unknown_flag(const Command& command, const std::string& written);

/// A number in a flag's value.
double number_of(const std::string& flag, const std::string& text, Limits limits, bool whole);

} // namespace muster::cli
