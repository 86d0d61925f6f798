#include "tools/muster/question.hpp"

#include <set>

namespace muster::cli {
namespace {

bool changes_the_question(const std::string& flag) {
    static const std::set<std::string> manner{
        "battles", "precision", "band",  "threads", "checkpoint",        "mpi",
        "format",  "output",    "write", "quiet",   "fail-if-unbalanced"};
    // These count by what they come to, so that a file may move and a default be spelt out.
    static const std::set<std::string> resolved{"seed",      "catalogue", "scenario",
                                                "commander", "against",   "from"};
    return !manner.contains(flag) && !resolved.contains(flag);
}

std::string names_of(const auto& headings) {
    Names names;
    for (const auto& heading : headings) names.push_back(heading->name);
    return joined(names, ", ");
}

} // namespace

Identity identity_of(const Arguments& arguments, const std::vector<Inputs>& inputs,
                     std::uint64_t seed) {
    Identity identity;
    identity.build = build_fingerprint();
    std::map<std::string, std::string>& terms = identity.question.terms;
    terms = {{"command", arguments.command().name},
             {"seed", std::to_string(seed)},
             {"arguments", joined(arguments.operands(), ", ")}};
    for (const std::string& flag : arguments.command().flags) {
        if (!arguments.has(flag) || !changes_the_question(flag)) continue;
        terms["--" + flag] = arguments.all(flag).empty() ? "yes" : joined(arguments.all(flag), " ");
    }
    for (const Inputs& read : inputs) {
        identity.inputs = subkey(identity.inputs, read.hash());
        terms["catalogue"] = read.catalogue->name;
        terms["lists"] = names_of(read.armies);
        terms["scenarios"] = names_of(read.scenarios);
        terms["commanders"] = names_of(read.commanders);
        if (read.sources.names.lists == arguments.operands()) terms.erase("arguments");
    }
    std::erase_if(terms, [](const auto& term) { return term.second.empty(); });
    return identity;
}

} // namespace muster::cli
