#include "tools/app/invocation.hpp"

#include "reports/results/basis.hpp"
#include "tools/app/options.hpp"

#include <fmt/core.h>

namespace muster::app {
namespace {

Names words_for(const Invocation::Given& given) {
    const Names words = transformed(given.values, word_of);
    const bool is_one = option_named(given.option).takes == Option::Takes::one && !words.empty();
    return is_one ? Names{joined(words, ",")} : words;
}

} // namespace

std::string word_of(const Node& value) {
    return value.kind == Node::Kind::number ? fmt::format("{}", value.number) : value.exact_text();
}

void Invocation::add(const std::string& option, const std::string& value) {
    if (value.empty()) return;
    if (!has(option)) options.push_back({option});
    std::ranges::find(options, option, &Given::option)->values.push_back(Node::of_text(value));
}

std::string Invocation::text() const {
    Names words{"muster", command};
    words.insert(words.end(), operands.begin(), operands.end());
    for (const Given& given : options) {
        const bool repeats = option_named(given.option).takes == Option::Takes::repeats;
        if (!repeats) words.push_back("--" + given.option);
        for (const std::string& value : words_for(given)) {
            if (repeats) words.push_back("--" + given.option);
            words.push_back(value);
        }
    }
    return joined(transformed(words, report::shell_word), " ");
}

Record Invocation::record() const {
    Record fields;
    for (const Given& given : options) {
        const Option& option = option_named(given.option);
        const Names words = words_for(given);
        Data& value = fields.emplace_back(option.name, words).data;
        if (option.takes == Option::Takes::one) value = option.is_flag() ? Data(true) : words.at(0);
    }
    return {{"command", command}, {"operands", operands}, {"options", fields}};
}

} // namespace muster::app
