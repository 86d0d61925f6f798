#include "tools/muster/invocation.hpp"

#include "reports/results/basis.hpp"
#include "tools/muster/commands.hpp"

namespace muster::cli {

void Invocation::add(const std::string& flag, const std::string& value) {
    if (value.empty()) return;
    const auto given = std::ranges::find(options, flag, &Option::flag);
    (given != options.end() ? *given : options.emplace_back(Option{flag})).values.push_back(value);
}

std::string Invocation::text() const {
    Names words{"muster", command};
    words.insert(words.end(), operands.begin(), operands.end());
    for (const auto& [flag, values] : options) {
        const bool repeats = flag_named(flag).takes == Flag::Takes::repeats;
        if (!repeats) words.push_back("--" + flag);
        for (const std::string& value : values) {
            if (repeats) words.push_back("--" + flag);
            words.push_back(value);
        }
    }
    return joined(transformed(words, report::shell_word), " ");
}

Record Invocation::record() const {
    Record fields;
    for (const auto& [flag, values] : options) {
        const Flag::Takes takes = flag_named(flag).takes;
        const Data given = takes == Flag::Takes::one ? Data(values.at(0)) : Data(values);
        fields.emplace_back(flag, takes == Flag::Takes::nothing ? Data(true) : given);
    }
    return {{"command", command}, {"operands", operands}, {"options", fields}};
}

} // namespace muster::cli
