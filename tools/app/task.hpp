#pragma once

#include "reports/formats/formats.hpp"
#include "sim/statistics/sampling.hpp"
#include "tools/app/request.hpp"

#include <set>

// A request is answered in two steps. `check` reads and refuses, and `run` plays.
namespace muster::app {

struct Response {
    /// Gives the bytes for a file at this path.
    using Writer = std::function<std::string(const std::filesystem::path&)>;

    report::Page page;
    bool complete = true;    ///< false if it was stopped early
    bool unbalanced = false; ///< a verdict favours a side
    /// A shipped file that was asked for by name. It stands in place of the page.
    std::optional<std::string> verbatim;
    Writer toml; ///< for a study whose answer is an input file
    /// Files that go with that one, by what is added to its name. Each is given that one's path.
    std::map<std::string, Writer> companions;
    std::map<report::Format, Writer> own_formats; ///< those that are not made from the page
};

/// A request that has been checked, with the inputs that it has read.
struct Task {
    Request request;
    Sampling sampling;
    std::shared_ptr<const Inputs> inputs; ///< null if it has none
    Names warnings;                       ///< the likely slips in them
    std::function<Response(const Task&, Runner&)> answer;
};

/// Told of likely slips in the inputs, and of what a checkpoint gave.
using Note = std::function<void(const std::string&)>;

/// Throws `InputError` for a bad request or input. It plays no battles, and writes no files.
Task check(Request request, std::shared_ptr<Documents> documents, const Note& note);

/// `runner` has the most threads that it may use.
Response run(const Task& task, Runner::Options runner, const Note& note);

/// What a command's `check` works with.
class Checker {
public:
    Checker(Task& task, std::shared_ptr<Documents> documents, const Note& note)
        : task_(task), documents_(std::move(documents)), note_(note) {}

    const Request& request() const { return task_.request; }
    const Sampling& sampling() const { return task_.sampling; }
    const std::shared_ptr<Documents>& documents() const { return documents_; }
    /// What the request's options name, with these lists.
    InputNames names(const Names& lists = {}) const;

    /// Makes them the task's, and notes what was skipped in them and their likely slips.
    const Inputs& take(Inputs inputs);
    const Inputs& read(const InputNames& names) { return take(Inputs{gather(names, documents_)}); }
    /// Notes each slip, and each thing that was skipped, once.
    void note_skipped(const std::vector<const Heading*>& headings);
    void warn_of(const std::vector<const Heading*>& headings);
    /// Reads each of these troops, so that all their faults are given together.
    void read_troops(const Names& troops);

    void answer_with(std::function<Response(const Task&, Runner&)> answer) {
        task_.answer = std::move(answer);
    }
    /// For a command that has nothing left to do.
    void answer_now(Response response);

private:
    void warn(const std::string& warning);

    Task& task_;
    std::shared_ptr<Documents> documents_;
    const Note& note_;
    std::set<std::string> noted_;
};

} // namespace muster::app
