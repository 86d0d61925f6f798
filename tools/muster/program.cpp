#include "tools/muster/program.hpp"

#include "reports/results/basis.hpp"
#include "sim/battles/cluster.hpp"
#include "sim/platform/platform.hpp"
#include "tools/app/command_line.hpp"
#include "tools/app/outputs.hpp"
#include "tools/muster/help.hpp"
#include "tools/muster/output_files.hpp"
#include "tools/muster/progress.hpp"
#include "tools/muster/serve.hpp"
#include "tools/muster/words.hpp"

#include <sstream>

namespace muster::cli {
namespace {

int threads_of(const app::Request& request) {
    return static_cast<int>(request.whole("threads").value_or(platform::available_threads()));
}

/// Checks the request, runs it, and writes the response.
int execute(const app::Request& request, const Console& console, Cluster* cluster) {
    const report::Format format = app::format_of(request);
    const bool writes_files = cluster == nullptr || cluster->leads();

    Progress progress{console};
    const app::Note note = [&](const std::string& remark) {
        if (request.has("quiet")) return;
        progress.clear();
        console.err << "muster: " << escaped(remark) << '\n';
    };
    Runner::Options runner{
        .threads = threads_of(request), .stop = &console.interrupted, .cluster = cluster};
    if (!request.has("quiet"))
        runner.progress = [&](const Runner::Progress& so_far) { progress.update(so_far); };

    const auto documents = std::make_shared<Documents>();
    const app::Task task = app::check(request, documents, note);
    OutputFiles files{request, *documents, note};
    const bool plays = request.command().takes("threads");
    if (plays || request.command().name == "init") console.defer_signals(true);
    if (plays && writes_files) files.check();
    const app::Response response = app::run(task, runner, note);
    progress.clear();
    if (!writes_files) return exit_done;
    const auto save = [&](const std::string& flag, const std::string& bytes) {
        console.defer_signals(!platform::is_stream(request.text(flag)));
        files.save(flag, bytes);
    };
    const std::string result = app::rendered(response, format, request);
    if (request.has("output")) {
        save("output", result);
    } else {
        console.defer_signals(false); // the reader may never take it
        console.out << result << std::flush;
    }
    if (const std::string path = request.text("write"); !path.empty()) {
        if (response.complete) {
            save("write", response.toml(path));
            for (const auto& [name, writer] : response.companions)
                files.save_beside(name, writer(path));
        } else {
            note("did not write " + path + ", because the run was interrupted");
        }
    }
    files.throw_if_diverted();
    if (!response.complete) return exit_interrupted;
    return response.unbalanced && request.has("fail-if-unbalanced") ? exit_unbalanced : exit_done;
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
        console.out << (words.size() > 1 ? command_help(app::command_named(words[1]))
                                         : program_help());
    } else {
        const app::Command& command = app::command_named(first);
        const app::Invocation call = sorted_words(command, {words.begin() + 1, words.end()});
        if (!call.has("help")) {
            const app::Request request{call};
            return command.check != nullptr ? execute(request, console, cluster)
                                            : serve(request, threads_of(request), console);
        }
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
        const auto text = [](const Problem& problem) {
            return app::CommandLine{}.text_of(problem);
        };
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
