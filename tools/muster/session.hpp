#pragma once

#include "reports/page.hpp"
#include "sim/studies/sampling.hpp"
#include "tools/muster/arguments.hpp"
#include "tools/muster/progress.hpp"

namespace muster::cli {

enum class Format : std::uint8_t { text, json, csv, html };

/// One run of a command. It gives the flags that commands share the same meaning in each.
class Session {
public:
    Session(const Arguments& arguments, const Console& console);

    const Arguments& arguments() const { return arguments_; }
    const std::shared_ptr<Documents>& documents() const { return documents_; }

    /// What the common flags ask for, with these lists.
    Request request(Names lists = {}) const;
    /// The same, read and checked. Likely slips in it are noted on standard error.
    Inputs inputs(Names lists = {});
    Sampling sampling() const;
    /// The one that `--system` names, or the default.
    const System& system() const;

    Runner::Options runner_options();
    /// Checks that the outputs can be written, before any battle is played.
    Runner& runner();

    /// Writes the result, and returns the exit code.
    int finish(const report::Page& page, bool unbalanced = false);
    int finish(const std::string& text);
    /// The same, and saves what `file` makes if `--write` asks for it and the run was completed.
    int finish_and_write(const report::Page& page,
                         const std::function<std::string(const std::filesystem::path&)>& file);

    /// A remark on standard error, unless `--quiet`.
    void note(const std::string& remark);

private:
    void check_outputs() const;

    const Arguments& arguments_;
    const Console& console_;
    Format format_;
    std::shared_ptr<Documents> documents_ = std::make_shared<Documents>();
    Progress progress_;
    std::optional<Runner> runner_;
};

} // namespace muster::cli
