#include "scenarios/reader/document/data.hpp"

// Defined here, since the variant's members are slow to compile in every file that uses them.
namespace muster {

Data::Data() = default;
Data::Data(const Data& other) = default;
Data::Data(Data&& other) noexcept = default;
Data& Data::operator=(const Data& other) = default;
Data& Data::operator=(Data&& other) noexcept = default;
Data::~Data() = default;

Data::Data(bool flag) : value(flag) {}
Data::Data(std::int64_t whole) : value(whole) {}
Data::Data(double real) : value(real) {}
Data::Data(float length) : value(std::round(static_cast<double>(length) * 1000) / 1000) {}
Data::Data(Point point) : value(DataList{point.x, point.y}) {}
Data::Data(std::string text) : value(std::move(text)) {}
Data::Data(DataList list) : value(std::move(list)) {}
Data::Data(Record record) : value(std::move(record)) {}

Member::Member(std::string name, Data value) : key(std::move(name)), data(std::move(value)) {}
Member::Member(const char* name, Data value) : key(name), data(std::move(value)) {}
Member::Member(const Member& other) = default;
Member::Member(Member&& other) noexcept = default;
Member& Member::operator=(const Member& other) = default;
Member& Member::operator=(Member&& other) noexcept = default;
Member::~Member() = default;

Record operator+(Record first, Record second) {
    for (Member& member : second) first.push_back(std::move(member));
    return first;
}

} // namespace muster
