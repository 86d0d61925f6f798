#pragma once

#include "sim/inputs/inputs.hpp"

#include <nlohmann/json_fwd.hpp>

// Using the program as a user does, inside the test's own process.
namespace muster::test {

struct Run {
    int code = 0;
    std::string out;
    std::string err;
};

Run run(const Names& words, const std::atomic<bool>& interrupted = false);
/// The output of a command that must succeed.
std::string output_of(const Names& words);
/// The same with `--format json`, parsed.
nlohmann::json json_of(const Names& words);
/// The message of a command that must exit with 2 and print no result.
std::string refusal_of(const Names& words);

Names operator+(Names first, const Names& second);
/// The words of a duel between two shipped lists.
Names duel(const Names& flags = {});

/// The path of a file of the repository.
std::string source_path(const std::string& name);
std::string bytes_of(const std::filesystem::path& path);

/// Lists are named as on the command line, and `settings` are as for `--set`.
Inputs inputs_of(InputNames request, const Names& settings = {});

/// The army of a list typed in place, whatever its size.
std::shared_ptr<const Army> army_of(const Inputs& inputs, const std::string& list);

std::string replaced(std::string text, std::string_view from, std::string_view to);

/// Checks that `text` holds `part`, and shows both if not.
void check_holds(const std::string& text, const std::string& part);

/// Compares with a file in tests/snapshots/. With MUSTER_UPDATE_SNAPSHOTS=1, rewrites that file.
void check_snapshot(const std::string& name, const std::string& text);

/// An empty working directory, for as long as it lives.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    /// Returns the name.
    std::string write(const std::string& name, std::string_view bytes) const;
    void copy_examples() const;
    /// The names in the folder, sorted.
    Names names() const;

private:
    std::filesystem::path before_ = std::filesystem::current_path();
    std::filesystem::path folder_;
};

} // namespace muster::test
