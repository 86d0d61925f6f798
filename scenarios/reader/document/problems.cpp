#include "scenarios/reader/document/problems.hpp"

#include "scenarios/reader/document/text.hpp"

#include <algorithm>

namespace muster {
namespace {

constexpr int most_problems = 100;

std::string located(const Place& place, const std::string& cause) {
    return place.file ? place.text() + ": " + cause : cause;
}

} // namespace

std::string Place::text() const {
    const std::string name = file ? clean(*file) : "";
    return line > 0 ? name + ":" + std::to_string(line) : name;
}

InputError::InputError(const Place& place, const std::string& cause)
    : std::runtime_error(located(place, cause)) {}

void Problems::add(const Place& place, const std::string& cause) {
    const auto same = [&](const Problem& old) {
        return old.place.file == place.file && old.place.line == place.line && old.cause == cause;
    };
    if (std::ranges::none_of(found_, same)) found_.push_back({place, cause});
    if (++count_ == most_problems) throw_if_any();
}

void Problems::throw_if_any() {
    if (found_.empty()) return;
    const auto order = [](const Problem& problem) {
        return std::pair{problem.place.file ? *problem.place.file : "", problem.place.line};
    };
    std::ranges::stable_sort(found_, {}, order);
    std::vector<std::string> lines;
    lines.reserve(found_.size() + 1);
    for (const Problem& problem : found_) lines.push_back(located(problem.place, problem.cause));
    if (count_ >= most_problems) lines.emplace_back("there may be more problems after these");
    throw InputError(joined(lines, "\n"));
}

void ErrorCollector::attempt(const std::function<void()>& read) {
    try {
        read();
    } catch (const InputError& error) {
        if (std::ranges::count(errors_, error.what()) == 0) errors_.emplace_back(error.what());
    }
}

void ErrorCollector::throw_if_any() const {
    if (!errors_.empty()) throw InputError(joined(errors_, "\n"));
}

} // namespace muster
