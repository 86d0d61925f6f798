#include "tests/support/studies.hpp"

#include "tests/support/program.hpp"
#include "tools/app/commands.hpp"

#include <doctest/doctest.h>

#include <iomanip>
#include <sstream>

namespace muster::test {

std::vector<Names> every_study() {
    std::vector<Names> studies;
    for (const app::Command& command : app::commands()) {
        if (!command.takes("checkpoint")) continue;
        Names words;
        std::istringstream example(command.examples.front().second);
        for (std::string word; example >> std::quoted(word, '\'');) {
            if (word == "--battles" || word == "--precision" || word == "--output") {
                example >> word;
            } else if (word != "muster") {
                words.push_back(word.starts_with("examples/") ? source_path(word) : word);
            }
        }
        // A report compares every troop with every other, so it is given few of them.
        if (command.name == "report")
            words =
                words + Names{source_path("examples/orcs.toml"), source_path("examples/elves.csv")};
        if (command.takes("practice")) words = words + Names{"--practice", "16"};
        const bool in_all = command.name == "price" || command.name == "balance" ||
                            command.name == "tune" || command.name == "train";
        studies.push_back(words + Names{"--battles", in_all ? "600" : "20", "--format", "json"});
    }
    REQUIRE(studies.size() >= 4);
    return studies;
}

std::string for_shell(const Names& words) { return "'" + joined(words, "' '") + "'"; }

long number_after(const std::string& before, const std::string& message) {
    const std::size_t at = message.find(before);
    REQUIRE_MESSAGE(at != std::string::npos, "'", before, "' is not in:\n", message);
    std::string rest = message.substr(at + before.size());
    std::erase(rest, ',');
    return std::stol(rest);
}

std::string header_of(const std::string& checkpoint) { return bytes_of(checkpoint).substr(0, 48); }

} // namespace muster::test
