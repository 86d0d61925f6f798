#pragma once

#include "core/geometry.hpp"

#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace muster {

struct Data;
struct Member;
using DataList = std::vector<Data>;
/// Named values, in order.
using Record = std::vector<Member>;

/// A value in the shape of JSON, which a report can write in any format.
struct Data {
    std::variant<std::monostate, bool, std::int64_t, double, std::string, DataList, Record> value;

    Data();
    Data(const Data& other);
    Data(Data&& other) noexcept;
    Data& operator=(const Data& other);
    Data& operator=(Data&& other) noexcept;
    ~Data();

    Data(bool flag);
    Data(std::int64_t whole);
    Data(int whole) : Data(std::int64_t{whole}) {}
    Data(double real);
    /// A length on the table, to a hundredth of a millimetre.
    Data(float length);
    Data(Point point);
    Data(std::string text);
    Data(const char* text) : Data(std::string(text)) {}
    Data(DataList list);
    Data(Record record);

    template <typename T>
    Data(const std::optional<T>& maybe) : Data(maybe ? Data(*maybe) : Data()) {}
    template <typename T>
    Data(const std::vector<T>& items) : Data(DataList(items.begin(), items.end())) {}
    template <typename T, std::size_t Size>
    Data(const std::array<T, Size>& items) : Data(DataList(items.begin(), items.end())) {}
    /// Any type that says how it is written.
    template <typename T>
        requires requires(const T& item) { item.record(); }
    Data(const T& item) : Data(item.record()) {}
};

/// It is no `std::pair`, whose constructors would be compiled anew for each length of key.
struct Member {
    std::string key;
    Data data;

    Member(std::string name, Data value);
    Member(const char* name, Data value);
    template <typename T>
    Member(const std::pair<std::string, T>& named) : Member(named.first, named.second) {}
    Member(const Member& other);
    Member(Member&& other) noexcept;
    Member& operator=(const Member& other);
    Member& operator=(Member&& other) noexcept;
    ~Member();
};

/// The members of both, in order.
Record operator+(Record first, Record second);

} // namespace muster
