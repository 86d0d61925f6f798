#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace muster {

/// Where a value was written: a file and a line, or a flag or typed list without a line.
struct Place {
    std::shared_ptr<const std::string> file;
    int line = 0;

    static Place in(std::string file) {
        return {std::make_shared<const std::string>(std::move(file))};
    }
    Place at(int new_line) const { return {file, new_line}; }
    /// "orcs.toml:12"
    std::string text() const;
};

/// Bad input or usage. Its message has one line for each problem.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    InputError(const Place& place, const std::string& cause);
};

/// Gathers a file's problems, so that one run reports them all.
class Problems {
public:
    /// Throws at once when there are more than anyone would read.
    void add(const Place& place, const std::string& cause);
    int count() const { return count_; }
    void throw_if_any();

private:
    struct Problem {
        Place place;
        std::string cause;
    };
    std::vector<Problem> found_;
    int count_ = 0;
};

/// Goes on after one file is refused, so that its problems do not hide the next file's.
class ErrorCollector {
public:
    void attempt(const std::function<void()>& read);
    void throw_if_any() const;

private:
    std::vector<std::string> errors_;
};

} // namespace muster
