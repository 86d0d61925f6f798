#include "scenarios/reader/schema/registry/every_key.hpp"

#include "scenarios/reader/formats/toml.hpp"
#include "scenarios/reader/formats/typed_list.hpp"
#include "scenarios/reader/loader/shipped.hpp"
#include "scenarios/reader/schema/baroque/catalogue.hpp"
#include "scenarios/reader/schema/flintloque/catalogue.hpp"

namespace muster {
namespace {

template <typename SystemCatalogue> void log_keys(std::string_view system, KeyLog& log) {
    for (const ShippedFile& file : shipped_files()) {
        if (file.system != system || file.folder != "catalogues") continue;
        InputBudget budget;
        const Place place = Place::in("shipped:" + std::string(file.name()));
        const SystemCatalogue catalogue{parse_toml(std::string(file.text), place, budget), &log};
        catalogue.read_army(list_of_one(catalogue.troops.front().name), &log);
    }
}

} // namespace

KeyLog every_key(std::string_view system) {
    KeyLog log;
    if (system != baroque::system_name)
        log_keys<flintloque::Catalogue>(flintloque::system_name, log);
    if (system != flintloque::system_name) log_keys<baroque::Catalogue>(baroque::system_name, log);
    return log;
}

const char* profile_key() { return baroque::strength_key; }

std::string key_in_print(const std::string& key) {
    for (const char* abbreviation : baroque::abbreviations) {
        if (fold(abbreviation) == key) return abbreviation;
    }
    return in_title_case(key);
}

} // namespace muster
