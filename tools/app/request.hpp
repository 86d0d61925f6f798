#pragma once

#include "scenarios/reader/schema/faction.hpp"
#include "sim/inputs/variants.hpp"
#include "sim/systems/odds.hpp"
#include "tools/app/commands.hpp"
#include "tools/app/invocation.hpp"

namespace muster::app {

/// What one option was given. Its type decides which of these it has, beside `texts`.
struct OptionValues {
    Names texts;
    std::vector<double> numbers; ///< for a choice, its place
    std::vector<Setting> settings;
    std::vector<Axis> axes;
    std::vector<ListLimit> limits;
    std::vector<UnitState> states;
};

/// A command with operands and options that have been checked against their declarations.
class Request {
public:
    /// Throws `InputError` if anything is amiss. It reads no input.
    explicit Request(const Invocation& call);

    const Command& command() const { return *command_; }
    const Names& operands() const { return operands_; }

    bool has(const std::string& option) const { return values_.contains(option); }
    /// They are empty if the option is absent.
    const OptionValues& operator[](const std::string& option) const;
    std::string text(const std::string& option) const { return joined((*this)[option].texts, ""); }
    std::optional<double> real(const std::string& option) const;
    std::optional<std::int64_t> whole(const std::string& option) const { return real(option); }

private:
    void check_operands();
    void check_together(const Option& option) const;

    const Command* command_;
    Names operands_;
    std::map<std::string, OptionValues> values_;
};

} // namespace muster::app
