#include "core/baroque/rules.hpp"
#include "core/flintloque/rules.hpp"
#include "tests/support/specials.hpp"

#include <doctest/doctest.h>

#include <set>
#include <string>

namespace muster {
namespace {

/// A key names the first row that has it, so a second would be out of every rule's reach.
void check_keys_differ(const auto& rows) {
    std::set<std::string_view> keys;
    for (const auto& row : rows) CHECK_MESSAGE(keys.insert(row.key).second, std::string(row.key));
}

void check_defaults(std::span<const RuleRow> rows) {
    for (const RuleRow& row : rows) {
        if (!row.options[0].empty()) continue;
        const float value = row.kind == RuleRow::Kind::real ? std::bit_cast<float>(row.standard)
                                                            : static_cast<float>(row.standard);
        CHECK_MESSAGE(value >= row.limits.low, std::string(row.key));
        CHECK_MESSAGE(value <= row.limits.high, std::string(row.key));
    }
}

TEST_CASE("no table of rules, effects or conditions has a key twice") {
    check_keys_differ(flintloque::Rules::rows);
    check_keys_differ(flintloque::effect_rows);
    check_keys_differ(flintloque::condition_rows);
    check_keys_differ(baroque::Rules::rows);
    check_keys_differ(baroque::effect_rows);
    check_keys_differ(baroque::condition_rows);
}

TEST_CASE("each rule's default is one that a file could state") {
    check_defaults(flintloque::Rules::rows);
    check_defaults(baroque::Rules::rows);
}

TEST_CASE("a table of specials has room for every effect that a set can hold") {
    constexpr int last = Effects::capacity - 1;
    SpecialTable table;
    table.add(test::special_of(3, last, -200));
    CHECK(table.with(set_of(last)) == table.all());
    CHECK(table.constant_bonus(3, last) == -200);
    CHECK(table.constant_bonus(3, last - 1) == 0);
}

} // namespace
} // namespace muster
