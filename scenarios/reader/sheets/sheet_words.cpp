#include "scenarios/reader/sheets/sheet_words.hpp"

#include "scenarios/reader/document/node.hpp"

#include <algorithm>
#include <array>

namespace muster {
namespace {

constexpr std::array<std::string_view, 3> footnote_marks{"*", "\u2020", "\u2021"};

Names vocabulary(std::string_view words) { return split_exactly(words, ' '); }

/// The word, or its singular.
bool is_form_of(const std::string& word, const Names& words) {
    return is_among(word, words) ||
           std::ranges::any_of(singulars_of(word),
                               [&](const std::string& one) { return is_among(one, words); });
}

bool starts_with_digit(const std::string& word) { return word[0] >= '0' && word[0] <= '9'; }

bool is_section_word(const std::string& word) {
    static const Names words = vocabulary(
        "army force list roster warband troop unit figure model core special rare elite hq command "
        "heroes characters lords officers leaders commanders support infantry cavalry artillery "
        "foot horse mounted line light heavy skirmishers regulars irregulars militia guards allies "
        "auxiliaries section company platoon squad squadron battalion regiment brigade division "
        "battery detachment group patrol picket wing flank centre center vanguard rearguard body "
        "reserve reinforcements other misc battleline configuration");
    return is_form_of(word, words);
}

bool is_joining_word(const std::string& word) {
    static const Names words =
        vocabulary("the of and in my our main first second third fourth left right front rear fast "
                   "attack rank file choices none i ii iii iv a b c d");
    return is_among(word, words) || starts_with_digit(word);
}

} // namespace

Names words_of(std::string_view text) {
    constexpr std::size_t longest = 8000;
    std::string id = fold(text.substr(0, longest));
    std::ranges::replace_if(
        id,
        [](char sign) {
            return (sign & 0x80) == 0 && (sign < 'a' || sign > 'z') && (sign < '0' || sign > '9');
        },
        ' ');
    return pieces_between(id, " ");
}

bool has_word_among(std::string_view text, const Names& words) {
    return std::ranges::any_of(words_of(text),
                               [&](const std::string& word) { return is_among(word, words); });
}

bool has_digit(std::string_view text) {
    return text.find_first_of("0123456789") != std::string_view::npos;
}

bool is_in_capitals(std::string_view text) {
    const auto has_between = [&](char low, char high) {
        return std::ranges::any_of(text, [&](char sign) { return sign >= low && sign <= high; });
    };
    return has_between('A', 'Z') && !has_between('a', 'z');
}

bool is_total_label(std::string_view text) {
    static const Names totals = vocabulary("total totals subtotal sum");
    static const Names others =
        vocabulary("grand sub army list points pts cost of figures units models");
    if (text.size() > max_name_bytes) return false;
    const Names words = words_of(text);
    const auto is_total = [](const std::string& word) { return is_among(word, totals); };
    const auto fits = [&](const std::string& word) {
        return is_total(word) || is_among(word, others) || starts_with_digit(word) ||
               is_section_word(word);
    };
    return std::ranges::any_of(words, is_total) &&
           (std::ranges::all_of(words, fits) || words.back().ends_with("total"));
}

bool is_bookkeeping(std::string_view label) {
    static const Names words = vocabulary(
        "note comment remark description background fluff page pg ref reference book source id "
        "code sku row index order version revision edition year date saved created updated changed "
        "modified checked tested status owned painted box player author club event exported "
        "generated printed default old was previous remaining unspent spent");
    const Names own = words_of(label);
    return own == Names{"left"} || own == Names{"points", "left"} ||
           std::ranges::any_of(own,
                               [](const std::string& word) { return is_form_of(word, words); });
}

bool is_notes_label(std::string_view label) {
    const Names words = words_of(label.substr(0, max_name_bytes));
    return !words.empty() && words[0] == "notes";
}

bool is_everyday_key(std::string_view key) {
    static const Names keys = vocabulary(
        "on to with roll strike test shake rally revive give lasts ignores denies immune "
        "group flies infiltrates hidden ammo unique allies options");
    return is_among(key, keys);
}

bool is_section_name(std::string_view text) {
    Names words = words_of(text);
    if (words.size() > 2 && is_among(words.back(), {"pts", "points"})) words.pop_back();
    return std::ranges::any_of(words, is_section_word) &&
           std::ranges::all_of(words, [](const std::string& word) {
               return is_section_word(word) || is_joining_word(word);
           });
}

bool ends_as_section_name(std::string_view text) {
    Names words = words_of(text);
    std::erase_if(words, is_joining_word);
    return !words.empty() && is_section_word(words.back());
}

bool has_rank(std::string_view text) {
    static const Names ranks = vocabulary(
        "general colonel col major captain capt capitaine lieutenant lt lieut ensign cornet "
        "sergeant serjeant sgt corporal cpl private pte trooper rifleman officer leader commander "
        "hero champion chief chieftain boss lord sir prince king drummer bugler musician bearer");
    // "Captain Grubb's Raiders" is no one figure.
    return has_word_among(text, ranks) && fold(text).find("'s_") == std::string::npos;
}

bool is_leader_label(std::string_view text) {
    Names words = words_of(text);
    std::erase_if(words, [](const std::string& word) {
        return is_among(word, {"the", "with", "army", "section"});
    });
    return is_among(joined(words, " "),
                    {"leader", "general", "commander", "officer", "warlord", "c in c"});
}

bool mentions_reserves(std::string_view text) {
    return has_word_among(text, {"reserve", "reserves", "reinforcements"}) ||
           fold(text).starts_with("off_table");
}

bool may_exclude(std::string_view text) {
    static const Names words =
        vocabulary("not or unused spare spares sideboard alternative alternatives instead optional "
                   "removed dropped casualties wishlist maybe option version variant buy enemy "
                   "opponent vs versus");
    return has_word_among(text, words);
}

std::size_t footnote_mark_size(std::string_view text) {
    if (text.starts_with("(*)")) return 3;
    for (const std::string_view mark : footnote_marks) {
        if (text.starts_with(mark)) return mark.size();
    }
    return 0;
}

std::string_view without_footnote_marks(std::string_view text) {
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view mark : footnote_marks) {
            if (text.ends_with(mark)) text.remove_suffix(mark.size());
        }
    }
    return text.ends_with(' ') ? text.substr(0, text.size() - 1) : text;
}

} // namespace muster
