#include "scenarios/reader/document/problems.hpp"

#include <algorithm>

namespace muster {
namespace {

constexpr int most_problems = 100;

/// "A" for 1, and "AA" for 27.
std::string column_letters(int column) {
    constexpr int alphabet = 26;
    if (column < 1) return "";
    return column_letters((column - 1) / alphabet) +
           static_cast<char>('A' + (column - 1) % alphabet);
}

} // namespace

std::string Place::text() const {
    const std::string name = (file ? escaped(*file) : "") + (sheet ? "#" + escaped(*sheet) : "");
    return line > 0 ? name + ":" + (sheet ? column_letters(column) : "") + std::to_string(line)
                    : name;
}

std::string Problem::text() const { return place.file ? place.text() + ": " + message : message; }

InputError::InputError(std::vector<Problem> problems)
    : std::runtime_error(joined(transformed(problems, &Problem::text), "\n")),
      problems_(std::move(problems)) {}

InputError::InputError(const Place& place, const std::string& message, Problem::Kind kind,
                       const Names& options)
    : InputError(std::vector{Problem{kind, place, "", message, options}}) {}

InputError::InputError(const std::string& message, const Names& options)
    : InputError(Place{}, message, Problem::Kind::bad_request, options) {}

bool InputError::has(Problem::Kind kind) const {
    return std::ranges::count(problems_, kind, &Problem::kind) > 0;
}

InputError InputError::with_advice(const std::string& message, const Names& options) const {
    std::vector<Problem> all = problems_;
    all.push_back({Problem::Kind::advice, {}, "", message, options});
    return InputError{std::move(all)};
}

InputError malformed(const Place& place, const std::string& message) {
    return {place, message, Problem::Kind::malformed_file};
}

InputError over_limit(const Place& place, const std::string& message) {
    return {place, message, Problem::Kind::over_limit};
}

void Problems::add(const Place& place, const std::string& message, Problem::Kind kind,
                   const std::string& key) {
    Problem problem{kind, place, key, message};
    if (std::ranges::count(found_, problem) == 0) found_.push_back(std::move(problem));
    if (++count_ == most_problems) throw_if_any();
}

void Problems::warn(const Place& place, const std::string& slip) {
    if (warnings_ == nullptr || std::ssize(*warnings_) > most_problems) return;
    const bool full = std::ssize(*warnings_) == most_problems;
    const std::string warning =
        full ? "there are more warnings after these" : place.text() + ": " + slip;
    if (std::ranges::count(*warnings_, warning) == 0) warnings_->push_back(warning);
}

void Problems::throw_if_any() {
    if (found_.empty()) return;
    const auto order = [](const Problem& problem) { return problem.place.sort_key(); };
    std::ranges::stable_sort(found_, {}, order);
    if (count_ < most_problems) throw InputError(found_);
    throw InputError(found_).with_advice("there may be more problems after these");
}

std::vector<Problem> problems_in(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.problems();
    }
    return {};
}

void ErrorCollector::attempt(const std::function<void()>& read) {
    const std::vector<Problem> problems = problems_in(read);
    // A file that several others use is reported once.
    if (std::ranges::search(found_, problems).empty())
        found_.insert(found_.end(), problems.begin(), problems.end());
}

void ErrorCollector::throw_if_any() const {
    if (!found_.empty()) throw InputError(found_);
}

} // namespace muster
