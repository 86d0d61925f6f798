#pragma once

#include "scenarios/reader/document/text.hpp"

#include <functional>
#include <memory>
#include <stdexcept>

namespace muster {

/// Where a value was written: a file and a line, a workbook's cell, or a setting or typed list
/// without a line.
struct Place {
    std::shared_ptr<const std::string> file;
    int line = 0;
    int column = 0;                           ///< of a cell, from 1
    std::shared_ptr<const std::string> sheet; ///< in a workbook

    static Place in(std::string file) {
        return {std::make_shared<const std::string>(std::move(file))};
    }
    Place at(int new_line, int new_column = 0) const { return {file, new_line, new_column, sheet}; }
    Place in_sheet(std::string name) const {
        return {file, 0, 0, std::make_shared<const std::string>(std::move(name))};
    }
    bool is_shipped() const { return file && file->starts_with("shipped:"); }
    /// By file and sheet, and then by line.
    std::pair<std::string, int> sort_key() const { return {at(0).text(), line}; }
    /// "orcs.toml:12", or "my-game.xlsx#Weapons:C4"
    std::string text() const;
};

/// One fault in an input or a request.
struct Problem {
    enum class Kind : std::uint8_t {
        invalid_value,
        missing_key,
        unknown_key,
        unknown_name,
        unknown_troop,
        malformed_file, ///< it cannot be parsed, or it is damaged
        over_limit,     ///< it is larger or deeper than Muster reads
        file_access,    ///< a file cannot be found, read or written
        bad_request,    ///< what was asked cannot be done with these inputs
        advice,         ///< no fault itself, but a remark on the problems before it
    };

    Kind kind = Kind::invalid_value;
    Place place;
    std::string key; ///< the dotted key of the value at fault, if there is one
    std::string message;
    /// The request's options by which the user can do what the message ends by advising. A front
    /// end names them in its own way.
    Names options;

    /// The place and the message.
    std::string text() const;
    bool operator==(const Problem& other) const { return text() == other.text(); }
};

/// Bad input or usage. `what()` has one line for each problem.
class InputError : public std::runtime_error {
public:
    explicit InputError(std::vector<Problem> problems);
    InputError(const Place& place, const std::string& message,
               Problem::Kind kind = Problem::Kind::invalid_value, const Names& options = {});
    /// A bad request, which has no place.
    explicit InputError(const std::string& message, const Names& options = {});

    const std::vector<Problem>& problems() const { return problems_; }
    bool has(Problem::Kind kind) const;
    /// The same error with a line of advice after it.
    InputError with_advice(const std::string& message, const Names& options = {}) const;

private:
    std::vector<Problem> problems_;
};

/// An error of the kind `malformed_file`, and one of the kind `over_limit`.
InputError malformed(const Place& place, const std::string& message);
InputError over_limit(const Place& place, const std::string& message);

/// Gathers a file's problems, so that one run reports them all.
class Problems {
public:
    /// Throws at once when there are more than anyone would read.
    void add(const Place& place, const std::string& message,
             Problem::Kind kind = Problem::Kind::malformed_file, const std::string& key = "");
    int count() const { return count_; }
    /// Notes input that is legal but has no effect, or is probably not what was meant.
    void warn(const Place& place, const std::string& slip);
    /// Warnings are added to this list from now on. It must outlive the reading.
    void keep_warnings_in(Names& warnings) { warnings_ = &warnings; }
    void throw_if_any();

private:
    std::vector<Problem> found_;
    int count_ = 0;
    Names* warnings_ = nullptr;
};

/// The problems that `action` throws. None, if it succeeds.
std::vector<Problem> problems_in(const std::function<void()>& action);

/// Goes on after one file is refused, so that its problems do not hide the next file's.
class ErrorCollector {
public:
    void attempt(const std::function<void()>& read);
    void throw_if_any() const;

private:
    std::vector<Problem> found_;
};

} // namespace muster
