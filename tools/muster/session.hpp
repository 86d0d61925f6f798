#pragma once

#include "reports/page.hpp"
#include "sim/checkpoint/checkpoint.hpp"
#include "sim/sampling/sampling.hpp"
#include "tools/muster/arguments.hpp"
#include "tools/muster/progress.hpp"

namespace muster::cli {

enum class Format : std::uint8_t { text, json, csv, html };

/// One run of a command. It gives the flags that commands share the same meaning in each.
class Session {
public:
    /// `cluster` is null without `--mpi`.
    Session(const Arguments& arguments, const Console& console, Cluster* cluster);

    const Arguments& arguments() const { return arguments_; }
    const std::shared_ptr<Documents>& documents() const { return documents_; }

    /// What the common flags ask for, with these lists.
    InputNames request(Names lists = {}) const;
    /// The same, read and checked. Likely slips in it are noted on standard error.
    Inputs inputs(Names lists = {});
    Sampling sampling() const;
    /// The one that `--system` names, or the default.
    const System& system() const;

    Runner::Options runner_options();
    /// Checks the outputs, the checkpoint and the other ranks, before any battle is played. Read
    /// the inputs first.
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
    /// Of a job's ranks, only the first writes files.
    bool writes_files() const;
    void check_outputs() const;
    void open_checkpoint(const Identity& identity);
    void close_checkpoint();

    const Arguments& arguments_;
    const Console& console_;
    Cluster* cluster_;
    Format format_;
    std::shared_ptr<Documents> documents_ = std::make_shared<Documents>();
    Progress progress_;
    std::vector<Inputs> inputs_read_;
    std::optional<Checkpoint> checkpoint_;
    std::optional<Runner> runner_;
};

} // namespace muster::cli
