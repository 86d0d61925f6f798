#include "tools/workbench/routes.hpp"

#include "tools/app/outputs.hpp"
#include "tools/workbench/forms.hpp"
#include "tools/workbench/json.hpp"
#include "tools/workbench/list_builder.hpp"
#include "tools/workbench/project_inputs.hpp"
#include "tools/workbench/saved_text.hpp"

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

std::string media_type(const std::string& extension) {
    const std::map<std::string, std::string> types{
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".json", "application/json"},
        {".csv", "text/csv; charset=utf-8"},
        {".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}};
    return types.contains(extension) ? types.at(extension) : "text/plain; charset=utf-8";
}

HttpReply result_reply(std::string bytes, const std::string& format) {
    return {std::move(bytes),
            media_type(app::extension_for(format)),
            Status::ok,
            {{"Content-Security-Policy", result_policy}}};
}

Node body_of(const HttpRequest& request) {
    if (request.body.size() > max_json_bytes)
        throw Refusal(Status::too_large, fmt::format("a request in JSON may hold {} KiB at most",
                                                     max_json_bytes >> 10U));
    return parse_json(request.body, {});
}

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

HttpReply game_reply(const Node& body, const Project& project) {
    EditedCatalogue edited;
    Names lists;
    read_object(body, [&](Fields& fields) {
        edited = EditedCatalogue::read(fields);
        lists = words_of(fields["lists"]);
    });
    return json_reply(game_data(edited, lists, project));
}

HttpReply built_list_reply(const Node& body, const Project& project) {
    EditedCatalogue edited;
    read_object(body, [&](Fields& fields) {
        edited = EditedCatalogue::read(fields);
        fields["list"].required();
    });
    return json_reply(built_list_data(*body.find("list"), edited, project));
}

HttpReply command_reply(const Node& body) {
    app::Invocation call;
    read_object(body, [&](Fields& fields) { call = read_invocation(fields); });
    return json_reply({{"command_line", call.text()}});
}

} // namespace

Routes::Routes(const std::string& folder, std::string token, int threads)
    : token_(std::move(token)), project_(folder),
      studies_(project_, history_, threads, run_formats(), practices_),
      quick_(project_, history_, threads, run_formats(), practices_),
      previewing_(project_, previews_, threads, {"json"}, practices_) {
    if (project_.folder()) open_history();
}

void Routes::open_history() { history_.keep_in(project_.own_folder("history")); }

HttpReply Routes::answer(const HttpRequest& request) {
    const std::string route = request.method + " " + request.path;
    if (route == "GET /") {
        page_was_opened_ = true;
        return page_file("index.html");
    }
    if (const std::string files = "GET /page/" + token_ + "/"; route.starts_with(files))
        return page_file(route.substr(files.size()));
    if (route == "GET /api/forms") return json_reply({{"forms", forms_data()}});
    if (route == "GET /api/project") return about_project(request);
    if (route == "POST /api/project") return start_project(body_of(request));
    if (route == "POST /api/game") return game_reply(body_of(request), project_);
    if (route == "POST /api/list") return built_list_reply(body_of(request), project_);
    if (route == "POST /api/command") return command_reply(body_of(request));
    if (route == "POST /api/files") return save(body_of(request));
    if (route == "PUT /api/files") return upload(request);
    if (route == "POST /api/runs") return submit(body_of(request));
    if (route == "GET /api/runs") return all_runs();
    const Names steps = split_exactly(request.path, '/');
    if (request.path.starts_with("/api/runs/") && steps.size() <= 5)
        return about_run(request, steps[3], steps.size() == 5 ? steps[4] : "");
    throw Refusal(Status::not_found, "there is no such route");
}

HttpReply Routes::page_file(const std::string& name) const {
    std::string text = name == "theme.css" ? report::part_text(name) : own_file(name);
    constexpr std::string_view mark = "{{token}}";
    for (std::size_t at = 0; name == "index.html" && (at = text.find(mark)) != std::string::npos;)
        text.replace(at, mark.size(), token_);
    return {std::move(text),
            media_type(std::filesystem::path(name).extension().string()),
            Status::ok,
            {{"Content-Security-Policy", page_policy}}};
}

HttpReply Routes::about_project(const HttpRequest& request) const {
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
                       {"versions", versions},
                       {"replaceable", project_.replaceable_files()},
                       {"systems", games},
                       {"inputs", inputs}});
}

HttpReply Routes::start_project(const Node& body) {
    std::string name;
    std::optional<int> system;
    bool as_workbook = false;
    read_object(body, [&](Fields& fields) {
        name = word_of(fields["name"]);
        system = fields["system"].choice(system_names());
        as_workbook = fields["workbook"].flag().value_or(false);
    });
    project_.start(name, system ? systems()[*system] : nullptr, as_workbook);
    open_history();
    return json_reply({{"folder", project_.folder()->string()}});
}

/// It saves a run's answer, a list, or else a catalogue's edits.
HttpReply Routes::save(const Node& body) {
    std::string file;
    std::string run;
    bool replace = false;
    const Node* list = nullptr;
    EditedCatalogue edited;
    read_object(body, [&](Fields& fields) {
        file = word_of(fields["file"].required());
        replace = fields["replace"].flag().value_or(false);
        run = word_of(fields["run"]);
        if (!run.empty()) return;
        edited = EditedCatalogue::read(fields);
        list = fields["list"].node();
    });
    require_plain_name(file);
    if (!file.ends_with(".toml"))
        throw InputError("this is saved as TOML, so the file's name must end in .toml");
    std::string text = run.empty() ? "" : answer_named_for(file, result(run, "toml"));
    if (run.empty())
        text = list != nullptr ? built_list_file(*list, edited, file, project_)
                               : edits_file(edited, file, project_);
    require_independent(file, text, project_);
    project_.save(file, text, replace);
    return json_reply({{"file", file}});
}

HttpReply Routes::upload(const HttpRequest& request) {
    const std::string file = request.parameter("file");
    require_plain_name(file);
    if (!is_input_file(file))
        throw InputError(quoted_path(file) + " is not a file that Muster reads. Drop a workbook "
                                             "(.xlsx or .ods), or a .csv, .txt or .toml file");
    project_.save(file, request.body, request.parameter("replace") == "true");
    return json_reply({{"file", file}});
}

HttpReply Routes::submit(const Node& body) {
    app::Invocation call;
    bool preview = false;
    read_object(body, [&](Fields& fields) {
        call = read_invocation(fields);
        preview = fields["preview"].flag().value_or(false);
    });
    RunQueue& kept = is_quick(call) ? quick_ : studies_;
    return json_reply({{"id", (preview ? previewing_ : kept).submit(call)}});
}

HttpReply Routes::all_runs() const {
    std::map<std::string, Record, std::greater<>> runs;
    for (const RunQueue* queue : {&studies_, &quick_}) {
        for (const RunQueue::Pending& pending : queue->pending())
            runs[pending.run.id] = pending.record();
    }
    for (const RunRecord& run : history_.runs()) runs[run.id] = run.record();
    return json_reply({{"runs", transformed(runs, [](const auto& each) { return each.second; })}});
}

Record Routes::run_data(const std::string& id) const {
    for (const RunQueue* queue : {&studies_, &quick_, &previewing_}) {
        for (const RunQueue::Pending& pending : queue->pending()) {
            if (pending.run.id == id) return pending.record();
        }
    }
    for (const History* history : {&history_, &previews_}) {
        if (const std::optional<RunRecord> run = history->find(id)) return run->record();
    }
    throw Refusal(Status::not_found, "there is no such run. It may have made way for others");
}

std::string Routes::result(const std::string& id, const std::string& format) const {
    if (std::ranges::count(run_formats(), format) == 0)
        throw InputError(unknown("format", format, run_formats()));
    for (const History* history : {&history_, &previews_}) {
        if (std::optional<std::string> bytes = history->result(id, format))
            return std::move(*bytes);
    }
    run_data(id);
    throw Refusal(Status::conflict, "this run has no " + format + " result. Its state says why");
}

HttpReply Routes::about_run(const HttpRequest& request, const std::string& id,
                            const std::string& part) {
    const std::string route = request.method + " " + part;
    if (route == "DELETE ") {
        for (RunQueue* queue : {&studies_, &quick_, &previewing_}) queue->cancel(id);
    }
    if (route == "DELETE " || route == "GET ") return json_reply(run_data(id));
    if (route == "GET page") return result_reply(with_buttons(result(id, "html")), "html");
    const std::string format =
        request.query.contains("format") ? request.parameter("format") : "json";
    if (route == "GET result") return result_reply(result(id, format), format);
    if (route != "GET download") throw Refusal(Status::not_found, "there is no such route");
    HttpReply reply = result_reply(
        format == "csv" ? app::csv_file(result(id, format)) : result(id, format), format);
    reply.headers["Content-Disposition"] = "attachment";
    return reply;
}

} // namespace muster::workbench
