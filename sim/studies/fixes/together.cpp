#include "sim/studies/fixes/together.hpp"

#include <fmt/core.h>

namespace muster {
namespace {

/// The list keeps its proportions.
void trim_to_limit(ChangeSet& set, Inputs& inputs, int list, const Army& before) {
    const std::shared_ptr<const Army> army = inputs.armies[list];
    if (!army->points_limit || army->points <= *army->points_limit) return;
    const auto trimmed =
        refilled(*inputs.catalogue, *army, *army->points_limit, army->size, {}, &before);
    Node document = inputs.sources.lists[list];
    std::vector<Node>& lines = document.find("units")->children;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        const Line& line = trimmed->lines[at];
        lines[at].put("count", Node::of_number(line.count));
        if (const int more = line.count - army->lines[at].count; more != 0)
            set.steps[list].push_back(fmt::format("{} {} {} to keep within its limit",
                                                  more > 0 ? "add" : "drop", std::abs(more),
                                                  line.unit.name));
    }
    inputs = with_list(std::move(inputs), list, std::move(document));
}

ChangeSet joined_changes(Inputs inputs, const std::vector<Setting>& prices,
                         const std::vector<Fix*>& fixes) {
    ChangeSet set{prices, std::vector<Names>(inputs.armies.size())};
    for (const Fix* fix : fixes) {
        std::ranges::copy(fix->settings, std::back_inserter(set.settings));
        if (!fix->army) continue;
        inputs = with_list(std::move(inputs), fix->list, fix->document);
        set.steps[fix->list] = fix->steps;
    }
    const Inputs before = inputs;
    inputs = inputs.with(set.settings);
    for (int list = 0; list < inputs.list_count(); ++list)
        trim_to_limit(set, inputs, list, *before.armies[list]);
    set.inputs = std::make_shared<const Inputs>(std::move(inputs));
    return set;
}

} // namespace

bool ChangeSet::changes_battles() const {
    return !std::ranges::all_of(steps, &Names::empty) ||
           !std::ranges::all_of(settings, changes_catalogue);
}

std::optional<ChangeSet> try_together(const Inputs& inputs, const std::vector<Setting>& prices,
                                      std::vector<Fix*> fixes, const Standings& before,
                                      FieldTrials& trials) {
    if (prices.empty() && fixes.empty()) return std::nullopt;
    for (;;) {
        ChangeSet set = joined_changes(inputs, prices, fixes);
        set.standings = trials.play(*set.inputs);
        const auto of_list = [](const Fix* fix) { return fix->army != nullptr; };
        if (Unevenness::of(set.standings).is_below(Unevenness::of(before)) ||
            std::ranges::count_if(fixes, of_list) < 2)
            return set;
        const auto last = std::prev(std::find_if(fixes.rbegin(), fixes.rend(), of_list).base());
        (*last)->harm = Fix::Harm::clashes;
        fixes.erase(last);
    }
}

} // namespace muster
