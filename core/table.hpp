#pragma once

#include "core/circles.hpp"
#include "core/shape.hpp"

namespace muster {

/// A terrain kind's movement class. Each rule system uses some of them.
enum class Going : std::uint8_t { clear, broken, difficult, bogging, blocking, linear };
enum class Cover : std::uint8_t { none, light, heavy };
enum class Sight : std::uint8_t { open, area, blocking };

struct TerrainKind {
    Going going = Going::clear;
    Cover cover = Cover::none;
    Sight sight = Sight::open;
    bool high = false;
    int number = 0; ///< its place among the catalogue's kinds

    bool operator==(const TerrainKind&) const = default;
};

struct Piece {
    TerrainKind kind;
    Shape shape;

    bool operator==(const Piece&) const = default;
};

constexpr int max_pieces = 64;
using PieceSet = IndexSet;

/// The ground that one battle is fought on.
class Table {
public:
    Table() = default;
    Table(float width, float depth) : area_{{0, 0}, {width, depth}} {}

    /// Clears the table of terrain, which is far cheaper than making a new one.
    void reset(const Box& area);
    void add(const Piece& piece);

    const Box& area() const { return area_; }
    const Piece& operator[](int index) const { return pieces_[index]; }
    const Circles& bounds() const { return bounds_; }

    PieceSet all() const { return all_; }
    PieceSet with(Going going) const { return by_going_[static_cast<int>(going)]; }
    PieceSet giving_cover() const { return giving_cover_; }
    PieceSet hindering_sight() const { return hindering_sight_; }

    /// The pieces of `among` that hold the point.
    PieceSet containing(PieceSet among, Point point) const;
    /// The pieces of `among` that the circle touches or lies in.
    PieceSet touching(PieceSet among, Circle circle) const;

    struct Stop {
        float run;
        int piece; ///< -1 if the way is open
    };
    /// How far along the ray a circle of `radius` gets before blocking terrain stops it.
    Stop first_block(const Ray& ray, float radius) const;
    /// How far the ray stays inside the blocking piece that it starts in, if it starts in one.
    float run_inside_block(const Ray& ray) const;
    bool is_blocked(Circle circle) const { return touching(with(Going::blocking), circle).any(); }

    bool operator==(const Table& other) const {
        return area_ == other.area_ && pieces_ == other.pieces_;
    }

private:
    Box area_{};
    PieceSet all_;
    std::array<PieceSet, 6> by_going_{};
    PieceSet giving_cover_;
    PieceSet hindering_sight_;
    Circles bounds_;
    FixedVector<Piece, max_pieces> pieces_;
};

} // namespace muster
