#include "sim/lists/unit_forms.hpp"

#include "scenarios/reader/formats/typed_list.hpp"

namespace muster {

bool UnitForm::has_option(int option) const {
    return option == UnitForms::plain_leader ? marked : std::ranges::count(options, option) > 0;
}

std::vector<int> UnitForm::choices() const {
    std::vector<int> all = options;
    if (marked) all.push_back(UnitForms::plain_leader);
    return all;
}

Node line_naming(const std::string& troop) { return list_of_one(troop).find("units")->children[0]; }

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

int UnitForms::add_troop(Node line, UnitType unit) {
    forms_.push_back({std::move(line), std::move(unit), size()});
    return size() - 1;
}

int UnitForms::add_troop(const UnitType& troop) {
    return add_troop(line_naming(troop.troop), troop);
}

void UnitForms::add_leader(int troop, UnitType leader) {
    forms_[troop].toggles.emplace_back(plain_leader, size());
    forms_.push_back({{}, std::move(leader), troop, {}, true});
}

bool UnitForms::is_support(int form) const {
    const UnitType& unit = forms_[form].unit;
    return unit.crewed || catalogue_->is_unique(unit) ||
           std::ranges::any_of(unit.specials, [&](int special) {
               return catalogue_->specials[special].is_support();
           });
}

std::optional<std::pair<UnitType, std::size_t>> UnitForms::read(Node line) const {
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

std::optional<UnitForm> UnitForms::make(int troop, const std::vector<int>& choices) const {
    const UnitForm& plain = forms_[troop];
    const Node* name = plain.line.find("troop");
    // A stated cost would not follow the options.
    if (name == nullptr || !name->is_wording() || plain.line.find("points") != nullptr)
        return std::nullopt;
    UnitForm form{plain.line, {}, troop, choices};
    form.marked = std::erase(form.options, plain_leader) > 0;
    std::string text = name->text;
    if (form.marked ||
        std::ranges::any_of(choices, [&](int each) { return is_reputation(each); })) {
        text = without_leader_marks(*catalogue_, text);
        form.line.erase("reputation");
    }
    // Swaps come first, so that the catalogue warns of an addition that one makes needless.
    std::vector<int> in_order = form.options;
    std::ranges::stable_partition(in_order,
                                  [&](int each) { return catalogue_->swap_of(each) != nullptr; });
    for (const int option : in_order) {
        if (catalogue_->has_option(plain.unit, option)) return std::nullopt;
        text += "+" + catalogue_->word_for(option);
    }
    if (form.marked) text += std::string("+") + Catalogue::plain_leader;
    form.line.put("troop", Node::of_text(text, name->place));
    const auto made = read(form.line);
    if (!made || (made->second > 0 && made->second > read(plain.line)->second)) return std::nullopt;
    form.unit = made->first;
    if (form.unit.parts == plain.unit.parts && form.unit.swaps == plain.unit.swaps &&
        form.unit.leads == plain.unit.leads)
        return std::nullopt;
    for (const int option : form.options) {
        if (!catalogue_->has_option(form.unit, option)) return std::nullopt;
    }
    return form;
}

std::optional<int> UnitForms::with_options(int troop, std::vector<int> options) {
    if (options.empty()) return troop;
    // A reputation marks the leader by itself, and a special that only he can use does not.
    bool leads = false;
    bool marked = forms_[troop].unit.leads && std::ranges::count(options, plain_leader) == 0;
    for (const int option : options) {
        leads |= is_for_leaders(option);
        marked |= is_reputation(option);
    }
    std::erase(options, plain_leader);
    if (leads && !marked) options.push_back(plain_leader);
    std::ranges::sort(options);
    if (const auto known = made_.find({troop, options}); known != made_.end()) return known->second;
    if (closed_) return std::nullopt;
    std::optional<UnitForm> form = make(troop, options);
    if (form) forms_.push_back(std::move(*form));
    return made_[{troop, options}] = form ? std::optional{size() - 1} : std::nullopt;
}

int UnitForms::toggled(int form, int option) {
    const UnitForm& own = forms_[form];
    for (const auto& [known, result] : own.toggles) {
        if (known == option) return result;
    }
    std::vector<int> options = own.choices();
    if (std::erase(options, option) == 0) options.push_back(option);
    if (const std::optional<int> result = with_options(own.troop, options)) return *result;
    for (const int rival : own.choices()) {
        std::vector<int> fewer = options;
        std::erase(fewer, rival);
        if (const std::optional<int> result = with_options(own.troop, fewer)) return *result;
    }
    return form;
}

void UnitForms::remember_toggles(int form, const std::vector<int>& options) {
    auto& toggles = forms_[form].toggles;
    for (const int option : options) {
        const std::pair toggle{option, toggled(form, option)};
        if (std::ranges::count(toggles, toggle) == 0) toggles.push_back(toggle);
    }
}

} // namespace muster
