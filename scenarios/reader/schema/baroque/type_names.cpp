#include "scenarios/reader/schema/baroque/troop.hpp"

namespace muster::baroque {

const Names& type_names() {
    static const Names names{"gallopers", "trotters",    "horse-and-muskets", "reiters",
                             "spahis",    "light-horse", "pike-and-muskets",  "tercio",
                             "muskets",   "dragoons",    "irregular-foot",    "skirmishers",
                             "artillery"};
    return names;
}

std::optional<Type> read_type(const Value& value) {
    // In the order of `Type`.
    static const std::vector<Names> codes{{"ga", "ga_cp"},
                                          {"tr", "tr_cp"},
                                          {"hm", "h_and_m"},
                                          {"re", "re_cp"},
                                          {"sp", "cm", "sp_cm"},
                                          {"cl"},
                                          {"pm", "pm_fp", "p_and_m"},
                                          {"te", "te_fp"},
                                          {"t"},
                                          {"dr", "dr_fl"},
                                          {"fl"},
                                          {"s"},
                                          {"art"}};
    const std::optional<std::string> text = value.offering(type_names()).text();
    if (!text) return std::nullopt;
    const std::string id = fold(joined(split(*text, '&'), " and "));
    for (int type = 0; type < type_count; ++type) {
        const std::string name = fold(type_names()[type]);
        if (is_among(id, codes[type]) || id == name || is_plural_of(id, name) ||
            is_plural_of(name, id))
            return static_cast<Type>(type);
    }
    value.choice(type_names()); // for its refusal
    return std::nullopt;
}

} // namespace muster::baroque
