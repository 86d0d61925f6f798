#include "reports/formats/formats.hpp"
#include "reports/results/basis.hpp"
#include "reports/results/check.hpp"
#include "reports/results/listing.hpp"
#include "scenarios/reader/loader/shipped.hpp"
#include "sim/files/whole_file.hpp"
#include "tools/muster/runs.hpp"
#include "tools/muster/session.hpp"

#include <fmt/core.h>

namespace muster::cli {
namespace {

namespace fs = std::filesystem;

Inputs catalogue_inputs(Session& session) {
    Sources sources = gather(session.request(), session.documents());
    sources.scenarios.clear();
    return Inputs{std::move(sources)};
}

/// Every `[rules]` key as a comment, ready to be taken into use.
std::string commented_rules(const std::vector<KeyInfo>& rules) {
    std::string text;
    for (const KeyInfo& key : rules) {
        const bool word = key.ruling && key.standard != "true" && key.standard != "false";
        text +=
            fmt::format("## {} ({}{})\n# {} = {}\n", key.meaning, key.ruling ? "our ruling: " : "",
                        key.allowed, key.key, word ? '"' + key.standard + '"' : key.standard);
    }
    return text;
}

void write_starter(const fs::path& folder, const std::vector<ShippedFile>& files,
                   const std::string& rules) {
    constexpr std::string_view rules_mark = "# RULES\n";
    std::error_code error;
    for (const ShippedFile& file : files) {
        if (!fs::exists(fs::symlink_status(folder / file.file, error))) continue;
        throw InputError(in_quotes((folder / file.file).string()) +
                         " is there already, and init overwrites nothing. Choose another folder");
    }
    fs::create_directories(folder, error);
    if (error)
        throw InputError("cannot make the folder " + in_quotes(folder.string()) + ": " +
                         error.message());
    require_writable(folder / files.front().file);
    for (const ShippedFile& file : files) {
        std::string text(file.text);
        if (const std::size_t at = text.find(rules_mark); at != std::string::npos)
            text.replace(at, rules_mark.size(), rules);
        write_whole(folder / file.file, text);
    }
}

} // namespace

int run_check(Session& session) {
    return session.finish(report::page_of(
        check_files(session.arguments().operands(), session.request(), session.documents())));
}

int run_list(Session& session) {
    const Names& operands = session.arguments().operands();
    const System* only = session.arguments().has("system") ? &session.system() : nullptr;
    if (operands.empty()) return session.finish(report::shipped_page(FileKind::any, only));
    const std::string topic = fold(operands[0]);
    Names topics = list_topics();
    if (const auto kind = std::ranges::find(topics, topic) - topics.begin();
        kind < static_cast<int>(FileKind::any)) {
        return session.finish(report::shipped_page(static_cast<FileKind>(kind), only));
    }
    if (topic == "troops") return session.finish(report::troops_page(catalogue_inputs(session)));
    if (topic == "rules")
        return session.finish(report::keys_page(topic, catalogue_inputs(session).catalogue->rules));
    if (topic == "weights")
        return session.finish(
            report::keys_page(topic, catalogue_inputs(session).commanders[0]->weights));
    if (const ShippedFile* file = find_shipped(topic, FileKind::any, session.system().name())) {
        if (session.arguments().has("format"))
            throw InputError("a shipped file is printed as it is, so --format does not apply");
        return session.finish(std::string(file->text));
    }
    for (const std::string& name : shipped_names(FileKind::any)) topics.push_back(name);
    throw InputError(unknown("topic or shipped name", operands[0], topics));
}

int run_init(Session& session) {
    const std::string& folder = session.arguments().operands()[0];
    const std::string system = session.system().name();
    std::vector<ShippedFile> files;
    Names names;
    for (const ShippedFile& file : shipped_files()) {
        if (file.system != system || file.folder != "starter") continue;
        files.push_back(file);
        names.emplace_back(file.file);
    }
    write_starter(folder, files, commented_rules(catalogue_inputs(session).catalogue->rules));

    report::Page page;
    page.say(fmt::format("Wrote {} in {}. Their numbers are house values: type your own over them.",
                         listed(names), folder));
    page.section("Try next");
    page.add(report::Commands{
        {{"", "cd " + report::shell_word(folder)},
         {"see what your files say", "muster check catalogue.toml red.toml blue.csv scenario.toml"},
         {"play them", "muster duel red.toml blue.csv --scenario scenario.toml"}}});
    return session.finish(page);
}

} // namespace muster::cli
