#include "tools/workbench/routes.hpp"

#include "sim/training/practice_cache.hpp"
#include "tools/app/outputs.hpp"
#include "tools/workbench/built_list.hpp"
#include "tools/workbench/drawn_scenario.hpp"
#include "tools/workbench/forms.hpp"
#include "tools/workbench/game.hpp"
#include "tools/workbench/json.hpp"
#include "tools/workbench/project.hpp"
#include "tools/workbench/row_changes.hpp"
#include "tools/workbench/run_queue.hpp"
#include "tools/workbench/what_if.hpp"

#include <fmt/core.h>

namespace muster::workbench {
namespace {

constexpr std::size_t max_json_bytes = 256U << 10U;

constexpr const char* page_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; connect-src 'self'; "
    "frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// A result has an origin of its own, so that a page from the history cannot act as the workbench.
constexpr const char* result_policy =
    "sandbox allow-scripts allow-forms allow-modals; default-src 'none'; script-src "
    "'unsafe-inline'; "
    "style-src 'unsafe-inline'; img-src data:; form-action 'none'; frame-ancestors 'self'";

HttpReply file_reply(std::string bytes, const std::string& extension, const char* policy) {
    const std::map<std::string, std::string> types{
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".json", "application/json"},
        {".csv", "text/csv; charset=utf-8"},
        {".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}};
    const std::string type =
        types.contains(extension) ? types.at(extension) : "text/plain; charset=utf-8";
    return {std::move(bytes), type, Status::ok, {{"Content-Security-Policy", policy}}};
}

/// A request that holds a drawn scenario has a few for each corner of its terrain.
constexpr int most_drawn_values = 4 * most_json_values;

Node json_in(const HttpRequest& request, int most_values) {
    if (request.body.size() > max_json_bytes)
        throw Refusal(Status::too_large, fmt::format("a request in JSON may hold {} KiB at most",
                                                     max_json_bytes >> 10U));
    return parse_json(request.body, {}, most_values);
}

/// A request's JSON. A route asks for its keys, and calls `finish` before it uses them.
struct Body {
    explicit Body(const HttpRequest& request, int most_values = most_json_values)
        : document(json_in(request, most_values)) {}

    /// Throws its problems, unknown keys included.
    void finish() {
        fields.finish();
        problems.throw_if_any();
    }

    Node document;
    Problems problems;
    Fields fields{document, problems};
};

std::string own_file(const std::string& name) {
    const auto found = std::ranges::find(workbench_files(), name, &HtmlPart::file);
    if (found == workbench_files().end())
        throw Refusal(Status::not_found, "the page has no such file");
    return std::string(found->text);
}

/// The script goes before the page's own policy, which in a roster allows none.
std::string with_buttons(std::string html) {
    const std::size_t policy = std::min(html.find("<meta http-equiv"), html.size());
    return html.insert(policy, "<script type=\"module\">\n" + own_file("frame.js") +
                                   own_file("printing.js") + "</script>\n");
}

HttpReply game_reply(const HttpRequest& request, const Project& project) {
    Body body{request};
    const EditedCatalogue edited{body.fields};
    const Names lists = words_of(body.fields["lists"]);
    body.finish();
    return json_reply(game_data(edited, lists, project));
}

HttpReply row_reply(const HttpRequest& request, const Project& project) {
    Body body{request};
    const EditedCatalogue edited{body.fields};
    const RowChange change{Fields{body.fields["change"].required()}};
    body.finish();
    return json_reply(changed_row_data(edited, change, project));
}

HttpReply what_if_reply(const HttpRequest& request, const Project& project) {
    Body body{request};
    const EditedCatalogue edited{body.fields};
    const InputNames matchup{edited.name, words_of(body.fields["lists"]),
                             words_of(body.fields["scenario"])};
    const bool refill = body.fields["refill"].flag().value_or(false);
    body.finish();
    return json_reply(what_if_data(edited, matchup, refill, project));
}

/// It checks the scenario that is drawn, or else gives the one to start from.
HttpReply scenario_reply(const HttpRequest& request, const Project& project) {
    Body body{request, most_drawn_values};
    const EditedCatalogue edited{body.fields};
    const Node* drawn = body.fields["drawn"].node();
    const std::string from = word_of(body.fields["from"]);
    const Names lists = words_of(body.fields["lists"]);
    body.finish();
    return json_reply(drawn != nullptr ? drawn_scenario_data(*drawn, lists, edited, project)
                                       : scenario_to_draw(from, edited, project));
}

/// What the page keeps in the project, so that it opens as it was left. The page reads it alone.
HttpReply kept_reply(const HttpRequest& request, const Project& project) {
    const std::string part = request.parameter("part");
    if (!is_among(part, {"work", "picture"}))
        throw Refusal(Status::not_found, "the page keeps no such part");
    const std::filesystem::path path = project.own_folder("page") / (part + ".json");
    if (request.method == "GET") return json_reply({{"text", bytes_of_file(path)}});
    write_without_links(path, request.body);
    return json_reply({});
}

HttpReply built_list_reply(const HttpRequest& request, const Project& project) {
    Body body{request};
    const EditedCatalogue edited{body.fields};
    const Node* list = body.fields["list"].required().node();
    body.finish();
    return json_reply(built_list_data(*list, edited, project));
}

HttpReply command_reply(const HttpRequest& request) {
    Body body{request};
    const app::Invocation call = read_invocation(body.fields);
    body.finish();
    return json_reply({{"command_line", call.text()}});
}

class Routes {
public:
    Routes(const std::string& folder, std::string token, int threads)
        : token_(std::move(token)), project_(folder), threads_(threads) {
        if (project_.folder()) open_history();
    }

    HttpReply answer(const HttpRequest& request) {
        const std::string route = request.method + " " + request.path;
        if (route == "GET /") return page_file("index.html");
        if (const std::string files = "GET /page/" + token_ + "/"; route.starts_with(files))
            return page_file(route.substr(files.size()));
        if (route == "GET /api/forms") return json_reply({{"forms", forms_data()}});
        if (route == "GET /api/project") return about_project(request);
        if (route == "POST /api/project") return start_project(request);
        if (route == "POST /api/game") return game_reply(request, project_);
        if (route == "POST /api/rows") return row_reply(request, project_);
        if (route == "POST /api/what-if") return what_if_reply(request, project_);
        if (route == "POST /api/scenario") return scenario_reply(request, project_);
        if (route == "GET /api/kept" || route == "PUT /api/kept")
            return kept_reply(request, project_);
        if (route == "POST /api/list") return built_list_reply(request, project_);
        if (route == "POST /api/command") return command_reply(request);
        if (route == "POST /api/files") return save(request);
        if (route == "PUT /api/files") return upload(request);
        if (route == "POST /api/runs") return submit(request);
        if (route == "GET /api/runs") return all_runs();
        const Names steps = split_exactly(request.path, '/');
        if (request.path.starts_with("/api/runs/") && steps.size() <= 5)
            return about_run(request, steps[3], steps.size() == 5 ? steps[4] : "");
        throw Refusal(Status::not_found, "there is no such route");
    }

private:
    void open_history() { history_.keep_in(project_.own_folder("history")); }

    HttpReply page_file(const std::string& name) const {
        std::string text =
            is_among(name, {"theme.css", "map.css"}) ? report::part_text(name) : own_file(name);
        constexpr std::string_view mark = "{{token}}";
        for (std::size_t at = 0;
             name == "index.html" && (at = text.find(mark)) != std::string::npos;)
            text.replace(at, mark.size(), token_);
        return file_reply(std::move(text), std::filesystem::path(name).extension(), page_policy);
    }

    HttpReply about_project(const HttpRequest& request) const {
        const Names versions = project_.versions();
        const std::optional<std::filesystem::path> folder = project_.folder();
        const std::string stamp =
            std::to_string(hash_of(joined(versions, "\n") + folder.value_or("").string()));
        if (stamp == request.parameter("unless")) return json_reply({{"stamp", stamp}});
        const auto games = transformed(systems(), [](const System* system) {
            return Record{{"name", system->name()}, {"title", system->vocabulary().title}};
        });
        const DataList inputs = inputs_data(project_);
        return json_reply({{"stamp", stamp},
                           {"folder", folder ? Data(folder->string()) : Data()},
                           {"parent_of_new", project_.parent_of_new().string()},
                           {"projects", folder ? Names{} : projects_in(project_.parent_of_new())},
                           {"versions", versions},
                           {"replaceable", project_.replaceable_files()},
                           {"systems", games},
                           {"inputs", inputs}});
    }

    HttpReply start_project(const HttpRequest& request) {
        Body body{request};
        const std::string name = word_of(body.fields["name"]);
        const std::optional<int> system = body.fields["system"].choice(system_names());
        const bool as_workbook = body.fields["workbook"].flag().value_or(false);
        const std::string found = word_of(body.fields["open"]);
        body.finish();
        if (found.empty()) {
            project_.start(name, system ? systems()[*system] : nullptr, as_workbook);
        } else {
            project_.open_found(found);
        }
        open_history();
        return json_reply({{"folder", project_.folder()->string()}});
    }

    /// It saves a run's answer, a list, a scenario, the whole game, or else a catalogue's edits.
    HttpReply save(const HttpRequest& request) {
        Body body{request, most_drawn_values};
        const std::string file = word_of(body.fields["file"].required());
        const bool replace = body.fields["replace"].flag().value_or(false);
        const std::string run = word_of(body.fields["run"]);
        const auto edited =
            run.empty() ? std::optional{EditedCatalogue{body.fields}} : std::nullopt;
        const Node* list = body.fields["list"].node();
        const Node* drawn = body.fields["drawn"].node();
        const Value whole_game = body.fields["with_lists"];
        const Names lists = words_of(whole_game);
        body.finish();
        require_plain_name(file);
        const bool is_workbook = edited && whole_game;
        if (!file.ends_with(is_workbook ? ".xlsx" : ".toml"))
            throw InputError(
                is_workbook ? "this is saved as a workbook, so the file's name must end in .xlsx"
                            : "this is saved as TOML, so the file's name must end in .toml");
        const std::string bytes = [&] {
            if (!edited) return answer_named_for(file, result(run, "toml"));
            if (is_workbook) return game_workbook(*edited, lists, project_);
            if (list != nullptr) return built_list_file(*list, *edited, file, project_);
            if (drawn != nullptr) return drawn_scenario_file(*drawn, *edited, project_);
            return edits_file(*edited, file, project_);
        }();
        if (!is_workbook) require_independent(file, bytes, project_);
        project_.save(file, bytes, replace);
        return json_reply({{"file", file}});
    }

    HttpReply upload(const HttpRequest& request) {
        const std::string file = request.parameter("file");
        require_plain_name(file);
        if (!is_input_file(file))
            throw InputError(quoted_path(file) +
                             " is not a file that Muster reads. Drop a workbook "
                             "(.xlsx or .ods), or a .csv, .txt or .toml file");
        project_.save(file, request.body, request.parameter("replace") == "true");
        return json_reply({{"file", file}});
    }

    HttpReply submit(const HttpRequest& request) {
        Body body{request};
        const app::Invocation call = read_invocation(body.fields);
        const bool preview = body.fields["preview"].flag().value_or(false);
        body.finish();
        RunQueue& kept = is_quick(call) ? quick_ : studies_;
        return json_reply({{"id", (preview ? previewing_ : kept).submit(call)}});
    }

    HttpReply all_runs() const {
        std::map<std::string, Record, std::greater<>> runs;
        for (const RunQueue* queue : {&studies_, &quick_}) runs.merge(queue->pending());
        for (const RunRecord& run : history_.runs()) runs[run.id] = run.record();
        return json_reply(
            {{"runs", transformed(runs, [](const auto& each) { return each.second; })}});
    }

    Record run_data(const std::string& id) const {
        for (const RunQueue* queue : {&studies_, &quick_, &previewing_}) {
            if (const auto pending = queue->pending(); pending.contains(id)) return pending.at(id);
        }
        for (const History* history : {&history_, &previews_}) {
            if (const std::optional<RunRecord> run = history->find(id)) return run->record();
        }
        throw Refusal(Status::not_found, "there is no such run. It may have made way for others");
    }

    std::string result(const std::string& id, const std::string& format) const {
        if (std::ranges::count(run_formats(), format) == 0)
            throw InputError(unknown("format", format, run_formats()));
        for (const History* history : {&history_, &previews_}) {
            if (std::optional<std::string> bytes = history->result(id, format))
                return std::move(*bytes);
        }
        run_data(id);
        throw Refusal(Status::conflict,
                      "this run has no " + format + " result. Its state says why");
    }

    HttpReply about_run(const HttpRequest& request, const std::string& id,
                        const std::string& part) {
        const std::string route = request.method + " " + part;
        if (route == "DELETE ") {
            for (RunQueue* queue : {&studies_, &quick_, &previewing_}) queue->cancel(id);
        }
        if (route == "DELETE " || route == "GET ") return json_reply(run_data(id));
        if (route == "PUT pin" || route == "DELETE pin") {
            history_.pin(id, request.method == "PUT");
            return json_reply(run_data(id));
        }
        if (route == "DELETE record") {
            history_.remove(id);
            return json_reply({});
        }
        if (route == "GET page")
            return file_reply(with_buttons(result(id, "html")), ".html", result_policy);
        const std::string format =
            request.query.contains("format") ? request.parameter("format") : "json";
        const bool download = route == "GET download";
        if (!download && route != "GET result")
            throw Refusal(Status::not_found, "there is no such route");
        HttpReply reply = file_reply(result(id, format), app::extension_for(format), result_policy);
        if (download && format == "csv") reply.body = app::csv_file(reply.body);
        if (download) reply.headers["Content-Disposition"] = "attachment";
        return reply;
    }

    std::string token_;
    Project project_;
    History history_{most_kept_runs};
    History previews_{most_queued};
    int threads_;
    std::shared_ptr<PracticeCache> practices_ = std::make_shared<PracticeCache>();
    RunQueue studies_{project_, history_, threads_, run_formats(), practices_};
    RunQueue quick_{project_, history_, threads_, run_formats(), practices_};
    /// The what-if panel's runs, which neither wait for a study nor fill the history.
    RunQueue previewing_{project_, previews_, threads_, {"json"}, practices_};
};

} // namespace

HttpServer::Handler routes_for(const std::string& folder, const std::string& token, int threads) {
    return std::bind_front(&Routes::answer, std::make_shared<Routes>(folder, token, threads));
}

} // namespace muster::workbench
