#include "tools/muster/session.hpp"

#include "reports/formats/formats.hpp"
#include "reports/numbers.hpp"
#include "sim/cluster/cluster.hpp"
#include "sim/files/whole_file.hpp"
#include "sim/runner/workers.hpp"
#include "tools/muster/question.hpp"

#include <ostream>
#include <set>

namespace muster::cli {
namespace {

namespace fs = std::filesystem;

constexpr double largest_exact = 9'007'199'254'740'991; // that JSON readers keep whole

Format format_of(const Arguments& arguments) {
    if (const auto chosen = arguments.choice("format", {"text", "json", "csv", "html"}))
        return static_cast<Format>(*chosen);
    const Names extensions{".txt", ".json", ".csv", ".html"};
    const std::string extension = fold(fs::path(arguments.text("output")).extension().string());
    if (extension.empty() || extension == ".toml") return Format::text;
    const auto found = std::ranges::find(extensions, extension);
    if (found != extensions.end()) return static_cast<Format>(found - extensions.begin());
    throw InputError("--output: " + unknown("extension", extension, extensions) +
                     " Or give --format.");
}

Band band_of(const Arguments& arguments) {
    if (!arguments.has("band")) return {};
    const Names ends = split(arguments.text("band"), ',');
    if (ends.size() != 2) throw InputError("--band must be LOW,HIGH in percent, such as 45,55");
    const double low = number_of("band", ends[0], {0, 100}, false);
    const double high = number_of("band", ends[1], {0, 100}, false);
    if (low >= high) throw InputError("--band must give the lower end first, such as 45,55");
    if (high <= 1) throw InputError("--band is in percent, such as 45,55");
    return {low / 100, high / 100};
}

bool is_same_file(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    return fs::equivalent(a, b, ignored) || fs::weakly_canonical(fs::absolute(a), ignored) ==
                                                fs::weakly_canonical(fs::absolute(b), ignored);
}

} // namespace

Session::Session(const Arguments& arguments, const Console& console, Cluster* cluster)
    : arguments_(arguments), console_(console), cluster_(cluster), format_(format_of(arguments)),
      progress_(console) {}

InputNames Session::request(Names lists) const {
    InputNames request{arguments_.text("catalogue"),
                       std::move(lists),
                       arguments_.items("scenario"),
                       arguments_.items("commander"),
                       {}};
    if (request.catalogue.empty() && request.lists.empty() && arguments_.has("system"))
        request.catalogue = system().default_catalogue();
    if (request.commanders.size() > 2)
        throw InputError("--commander takes one name, or one for each side");
    for (const std::string& text : arguments_.all("set"))
        request.settings.push_back(Setting::parse(text));
    return request;
}

Inputs Session::inputs(Names lists) {
    Inputs read{gather(request(std::move(lists)), documents_)};
    std::set<std::string> seen;
    for (const Heading* heading : read.headings()) {
        for (const std::string& warning : heading->warnings) {
            if (seen.insert(warning).second) note("warning: " + warning);
        }
    }
    inputs_read_.push_back(read);
    return read;
}

Sampling Session::sampling() const {
    arguments_.forbid_both("battles", "precision");
    return {static_cast<std::uint64_t>(arguments_.whole("seed", {0, largest_exact}).value_or(1)),
            arguments_.whole("battles", {1, 1e10}),
            arguments_.real("precision", {0.001, 50}).value_or(1) / 100, band_of(arguments_)};
}

const System& Session::system() const {
    return *systems()[arguments_.choice("system", system_names()).value_or(0)];
}

Runner::Options Session::runner_options() {
    check_outputs();
    Runner::Options options;
    options.threads = static_cast<int>(
        arguments_.whole("threads", {1, most_threads}).value_or(available_threads()));
    options.stop = &console_.interrupted;
    if (!arguments_.has("quiet")) {
        options.progress = [this](Count played, Count expected) {
            progress_.update(played, expected);
        };
    }
    return options;
}

Runner& Session::runner() {
    if (runner_) return *runner_;
    Runner::Options options = runner_options();
    if (cluster_ != nullptr || arguments_.has("checkpoint")) {
        const Identity identity = identity_of(arguments_, inputs_read_, sampling().seed);
        if (cluster_ != nullptr) cluster_->agree(identity, options.threads);
        if (arguments_.has("checkpoint") && writes_files()) open_checkpoint(identity);
    }
    options.cluster = cluster_;
    if (checkpoint_) options.checkpoint = &*checkpoint_;
    return runner_.emplace(options);
}

void Session::open_checkpoint(const Identity& identity) {
    const std::string path = arguments_.text("checkpoint");
    checkpoint_.emplace(path, identity);
    if (checkpoint_->has_other_builds()) {
        note(path + " has battles from another build of Muster, which may play differently. They "
                    "are kept, but not used");
    }
    if (const Count held = checkpoint_->battles_at_start(); held > 0)
        note("resuming from " + path + ", which has " + report::grouped(held) + " battles");
}

void Session::close_checkpoint() {
    if (!checkpoint_) return;
    checkpoint_->save();
    if (checkpoint_->battles_at_start() > 0) {
        note("the checkpoint gave " + report::grouped(runner_->battles_reused()) + " of the " +
             report::grouped(runner_->battles_played()) + " battles");
    }
}

bool Session::writes_files() const { return cluster_ == nullptr || cluster_->leads(); }

void Session::check_outputs() const {
    if (!writes_files()) return;
    if (arguments_.has("write") &&
        fold(fs::path(arguments_.text("write")).extension().string()) != ".toml") {
        throw InputError("--write saves TOML, so its file's name must end in .toml");
    }
    std::vector<fs::path> taken = documents_->files_read();
    for (const char* flag : {"output", "write", "checkpoint"}) {
        if (!arguments_.has(flag)) continue;
        const fs::path path = arguments_.text(flag);
        if (std::ranges::any_of(taken,
                                [&](const fs::path& other) { return is_same_file(path, other); })) {
            throw InputError(std::string("--") + flag + " would replace " +
                             in_quotes(path.string()) +
                             ", which this command also uses. Choose another name");
        }
        require_writable(path);
        taken.push_back(path);
    }
}

int Session::finish(const report::Page& page, bool unbalanced) {
    constexpr std::string_view utf8_mark = "\xEF\xBB\xBF"; // without it, Excel garbles accents
    std::string text;
    switch (format_) {
    case Format::json: text = report::as_json(page.data); break;
    case Format::html: text = report::as_html(page); break;
    case Format::csv:
        text = report::as_csv(page.data);
        if (arguments_.has("output") &&
            std::ranges::any_of(text, [](char byte) { return (byte & 0x80) != 0; })) {
            text.insert(0, utf8_mark);
        }
        break;
    default: text = report::as_text(page);
    }
    const int code = finish(text);
    return code == exit_done && unbalanced && arguments_.has("fail-if-unbalanced") ? exit_unbalanced
                                                                                   : code;
}

int Session::finish(const std::string& text) {
    progress_.clear();
    close_checkpoint();
    if (arguments_.has("output") && writes_files()) {
        check_outputs();
        write_whole(arguments_.text("output"), text);
        note("wrote " + arguments_.text("output"));
    } else {
        console_.out << text;
    }
    const bool cut_short = runner_ ? !runner_->complete() : console_.interrupted.load();
    return cut_short ? exit_interrupted : exit_done;
}

int Session::finish_and_write(const report::Page& page,
                              const std::function<std::string(const fs::path&)>& file) {
    const int code = finish(page);
    if (!arguments_.has("write") || !writes_files()) return code;
    const std::string path = arguments_.text("write");
    if (code == exit_interrupted) {
        note("did not write " + path + ", because the run was interrupted");
    } else {
        write_whole(path, file(path));
        note("wrote " + path);
    }
    return code;
}

void Session::note(const std::string& remark) {
    progress_.clear();
    if (!arguments_.has("quiet")) console_.err << "muster: " << clean(remark) << '\n';
}

} // namespace muster::cli
