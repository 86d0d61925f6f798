#include "tools/muster/program.hpp"

#include "reports/results/basis.hpp"
#include "sim/battles/cluster.hpp"
#include "sim/battles/workers.hpp"
#include "sim/platform/whole_file.hpp"
#include "tools/muster/command_line.hpp"
#include "tools/muster/help.hpp"
#include "tools/muster/output_files.hpp"
#include "tools/muster/outputs.hpp"
#include "tools/muster/progress.hpp"
#include "tools/workbench/serve.hpp"

#include <sstream>

namespace muster::cli {
namespace {

/// Turns the arguments into a request, runs it, and writes the response.
int execute(const Arguments& arguments, const Console& console, Cluster* cluster) {
    const Format format = format_of(arguments);
    const Request request = arguments.command().request(arguments);
    const bool writes_files = cluster == nullptr || cluster->leads();
    const CommandLine command_line;
    Progress progress{console};
    report::Environment environment{command_line};
    environment.runner.threads = static_cast<int>(
        arguments.whole("threads", {1, most_threads}).value_or(available_threads()));
    environment.runner.stop = &console.interrupted;
    environment.runner.cluster = cluster;
    if (!arguments.has("quiet")) {
        environment.runner.progress = [&](const Runner::Progress& so_far) {
            progress.update(so_far);
        };
        environment.note = [&](const std::string& remark) {
            progress.clear();
            console.err << "muster: " << escaped(remark) << '\n';
        };
    }
    if (writes_files) {
        environment.checkpoint = arguments.text("checkpoint");
        environment.toml_path = arguments.text("write");
    }
    environment.force = arguments.has("force");
    OutputFiles files{arguments, request, *environment.documents, environment.note};
    environment.before_battles = [&] {
        console.defer_signals(true);
        if (writes_files) files.check();
    };
    if (std::holds_alternative<InitRequest>(request)) console.defer_signals(true);

    const report::Response response = report::run(request, environment);
    progress.clear();
    if (!writes_files) return exit_done;
    const auto save = [&](const std::string& flag, const std::string& bytes) {
        console.defer_signals(!is_stream(arguments.text(flag)));
        files.save(flag, bytes);
    };
    const std::string result = rendered(response, format, arguments);
    if (arguments.has("output")) {
        save("output", result);
    } else {
        console.defer_signals(false); // the reader may never take it
        console.out << result << std::flush;
    }
    if (const std::string path = arguments.text("write"); !path.empty()) {
        if (response.complete)
            save("write", response.toml(path));
        else
            environment.note("did not write " + path + ", because the run was interrupted");
    }
    files.throw_if_diverted();
    if (!response.complete) return exit_interrupted;
    return response.unbalanced && arguments.has("fail-if-unbalanced") ? exit_unbalanced : exit_done;
}

int dispatch(const Names& words, const Console& console, Cluster* cluster) {
    if (words.empty()) {
        console.err << program_help();
        return exit_bad_input;
    }
    const std::string& first = words[0];
    if (first == "--version") {
        console.out << "muster " << report::version() << '\n';
    } else if (first == "--manual") {
        console.out << manual_page();
    } else if (first == "--completion") {
        console.out << bash_completion();
    } else if (first == "--help" || first == "-h" || first == "help") {
        console.out << (words.size() > 1 ? command_help(command_named(words[1])) : program_help());
    } else {
        const Command& command = command_named(first);
        const Arguments arguments{command, {words.begin() + 1, words.end()}};
        if (!arguments.has("help"))
            return command.request != nullptr ? execute(arguments, console, cluster)
                                              : workbench::serve(arguments, console);
        console.out << command_help(command);
    }
    return exit_done;
}

/// Reports any error, and puts it in `shutdown`.
int attempt(const std::function<int()>& action, const Console& console, Shutdown& shutdown) {
    try {
        const int code = action();
        if (!console.out.flush()) throw std::runtime_error("cannot write to standard output");
        return code;
    } catch (const InputError& error) {
        const auto text = [](const Problem& problem) { return CommandLine{}.text_of(problem); };
        shutdown = {joined(transformed(error.problems(), text), "\n"), true};
    } catch (const std::exception& error) {
        shutdown = {error.what(), false};
    }
    for (const std::string& line : split_exactly(shutdown.cause, '\n'))
        console.err << "muster: " << escaped(line) << '\n';
    return shutdown.bad_input ? exit_bad_input : exit_failed;
}

/// Rank 0 speaks for all. It reports the others' errors, and its exit code is the job's.
int run_as_rank(const Names& words, const Console& console) {
    if (!console.join_ranks)
        throw InputError("--mpi needs a build with MPI. Configure one with -DMUSTER_MPI=ON");
    const std::unique_ptr<Network> network = console.join_ranks();
    Cluster cluster{*network};
    std::ostringstream unheard;
    const Console silent{unheard, unheard, false, console.interrupted, {}, console.defer_signals};
    const Console& own = cluster.leads() ? console : silent;
    Shutdown shutdown;
    const int code = attempt([&] { return dispatch(words, own, &cluster); }, own, shutdown);
    cluster.leave(shutdown);
    return cluster.leads() ? code : exit_done;
}

} // namespace

int run(const std::vector<std::string>& words, const Console& console) {
    // Ranks join before the flags are read, so that a slip in those is reported once too.
    const bool ranked = std::ranges::count(words, "--mpi") > 0;
    Shutdown unused;
    return attempt(
        [&] { return ranked ? run_as_rank(words, console) : dispatch(words, console, nullptr); },
        console, unused);
}

} // namespace muster::cli
