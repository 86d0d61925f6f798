#include "sim/lists/unit_choices.hpp"

#include "scenarios/reader/formats/typed_list.hpp"

namespace muster {
namespace {

/// Beyond so many forms of troops, options are left out of the fillers.
constexpr int most_forms = 4000;

} // namespace

std::string without_leader_marks(const Catalogue& catalogue, const std::string& troop) {
    const auto marks_a_leader = [&](const std::string& word) {
        const std::string id = fold(word);
        return id == Catalogue::plain_leader ||
               std::ranges::any_of(catalogue.parts, [&](const PricedPart& part) {
                   return !part.leader_suffix.empty() && part.is_named(id);
               });
    };
    Names words = split(troop, '+');
    words.erase(std::remove_if(words.begin() + 1, words.end(), marks_a_leader), words.end());
    return joined(words, "+");
}

int UnitChoices::add_root(Node line, UnitType unit) {
    choices_.push_back({std::move(line), std::move(unit), size()});
    return size() - 1;
}

int UnitChoices::add_root(const UnitType& troop) {
    return add_root(list_of_one(troop.troop).find("units")->children[0], troop);
}

std::optional<std::pair<UnitType, std::size_t>> UnitChoices::read(Node line) const {
    line.erase("count");
    Node list = Node::table();
    list.add("units", Node::list()).children.push_back(std::move(line));
    try {
        const std::shared_ptr<const Army> army = catalogue_->read_army(list);
        return std::pair{army->lines[0].unit, army->warnings.size()};
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::optional<UnitChoice> UnitChoices::make(int root, const std::vector<int>& options) const {
    const UnitChoice& plain = choices_[root];
    const Node* troop = plain.line.find("troop");
    // A stated cost would not follow the options.
    if (troop == nullptr || !troop->is_wording() || plain.line.find("points") != nullptr)
        return std::nullopt;
    const auto has = [](const UnitType& unit, int part) {
        return std::ranges::count(unit.parts, part) > 0;
    };
    const auto is_reputation = [&](int option) {
        return option == plain_leader || !catalogue_->parts[option].leader_suffix.empty();
    };
    UnitChoice choice{plain.line, {}, root, options};
    std::string text = troop->text;
    if (std::ranges::any_of(options, is_reputation)) {
        text = without_leader_marks(*catalogue_, text);
        choice.line.erase("reputation");
    }
    for (const int option : options) {
        if (option != plain_leader && has(plain.unit, option)) return std::nullopt;
        if (option != plain_leader) text += "+" + catalogue_->word_for(option);
    }
    if (options.front() == plain_leader) text += std::string("+") + Catalogue::plain_leader;
    choice.line.put("troop", Node::of_text(text, troop->place));
    const auto made = read(choice.line);
    if (!made || (made->second > 0 && made->second > read(plain.line)->second)) return std::nullopt;
    choice.unit = made->first;
    if (choice.unit.parts == plain.unit.parts && choice.unit.leads == plain.unit.leads)
        return std::nullopt;
    if (!std::ranges::all_of(options, [&](int option) {
            return option == plain_leader || has(choice.unit, option);
        }))
        return std::nullopt;
    return choice;
}

std::optional<int> UnitChoices::with_options(int root, std::vector<int> options) {
    if (options.empty()) return root;
    const auto is_reputation = [&](int option) {
        return option != plain_leader && !catalogue_->parts[option].leader_suffix.empty();
    };
    // A reputation marks the leader by itself, and a special that only he can use does not.
    const bool leads =
        std::ranges::any_of(options, [&](int option) { return is_for_leaders(option); });
    const bool marked =
        std::ranges::any_of(options, is_reputation) ||
        (choices_[root].unit.leads && std::ranges::count(options, plain_leader) == 0);
    std::erase(options, plain_leader);
    if (leads && !marked) options.push_back(plain_leader);
    std::ranges::sort(options);
    const auto [entry, fresh] = made_.try_emplace({root, options});
    if (std::optional<UnitChoice> choice = fresh ? make(root, options) : std::nullopt) {
        entry->second = size();
        choices_.push_back(std::move(*choice));
    }
    return entry->second;
}

std::vector<int> UnitChoices::forms_of(const ListRules& rules, int root,
                                       const std::vector<int>& options) {
    std::vector<int> forms;
    std::vector<int> required;
    const IndexSet lacking = rules.minimums() - rules.kind_of(choices_[root].unit).limits;
    for (const int option : options) {
        const std::optional<int> form = with_options(root, {option});
        if (!form) continue;
        forms.push_back(*form);
        if ((rules.kind_of(choices_[*form].unit).limits & lacking).any())
            required.push_back(option);
    }
    if (const std::optional<int> form = with_options(root, required)) forms.push_back(*form);
    return forms;
}

std::vector<int> UnitChoices::fillers(const ListRules& rules, const std::vector<int>& roots,
                                      const std::function<std::vector<int>(int)>& options_of,
                                      bool cheapest) {
    std::vector<int> forms = roots;
    for (const int root : roots) {
        if (size() < most_forms)
            std::ranges::copy(forms_of(rules, root, options_of(root)), std::back_inserter(forms));
    }
    std::vector<int> found;
    std::map<std::uint64_t, std::size_t> places;
    for (const int form : forms) {
        const UnitType& unit = choices_[form].unit;
        if (!rules.admits(unit)) continue;
        const auto [place, fresh] =
            places.try_emplace(rules.kind_of(unit).limits.bits(), found.size());
        if (fresh) found.push_back(form);
        int& kept = found[place->second];
        if (cheapest && unit.points < choices_[kept].unit.points) kept = form;
    }
    return found;
}

} // namespace muster
