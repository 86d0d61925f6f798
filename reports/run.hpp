#pragma once

#include "reports/formats/formats.hpp"
#include "reports/front_end.hpp"

namespace muster::report {

/// All that a request is given to run with.
struct Environment {
    const FrontEnd& front_end;
    /// Reads the files, and remembers which it has read.
    std::shared_ptr<Documents> documents = std::make_shared<Documents>();
    /// The threads, the stop flag, the progress callback and the cluster.
    Runner::Options runner;
    /// A study resumes from this file and saves to it, unless it is empty.
    std::filesystem::path checkpoint;
    /// Where `Response::toml` will be saved, if anywhere. What would prevent it is refused early.
    std::filesystem::path toml_path;
    /// Whether a new checkpoint or starter project may take the place of a person's files.
    bool force = false;
    /// Told of likely slips in the inputs, and of what the checkpoint gave.
    std::function<void(const std::string&)> note = [](const std::string& /*remark*/) {};
    /// Called once the inputs are read and before any battle. It may throw to refuse the run.
    std::function<void()> before_battles = [] {};
};

struct Response {
    Page page;
    bool complete = true;    ///< false if it was stopped early
    bool unbalanced = false; ///< a verdict favours a side
    /// A shipped file that was asked for by name. It stands in place of the page.
    std::optional<std::string> verbatim;
    /// For a study whose answer is an input file, gives its TOML for a file at this path.
    std::function<std::string(const std::filesystem::path&)> toml;
    /// The formats that are not made from the page. Each gives the bytes for a file at this path.
    std::map<Format, std::function<std::string(const std::filesystem::path&)>> own_formats;
};

/// Answers any request. It throws `InputError` for a bad request or input.
Response run(const Request& request, const Environment& environment);

} // namespace muster::report
