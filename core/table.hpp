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
    int number = 0;         ///< its place among the catalogue's kinds
    int move_percent = 100; ///< the share of its speed that a unit has on it

    /// It is quicker than open ground, and whatever lies under it hinders nobody.
    bool is_road() const { return move_percent > 100; }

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
    PieceSet high() const { return high_; }
    /// Those with a `move_percent`, and the roads among them.
    PieceSet paced() const { return paced_; }
    PieceSet roads() const { return roads_; }
    /// The greatest share of its speed that a unit has anywhere, which is at least 1.
    float top_pace() const { return top_pace_; }

    /// The share of its speed that a unit has on these pieces: that of the best road, or else of
    /// the worst ground.
    float pace_on(PieceSet pieces) const;
    /// How far `movement` takes a unit from a point along a heading, by `move_percent` alone.
    [[gnu::noinline]] float paced_run(Point from, Point heading, float movement) const;
    /// The first place on the stretch of the ray that is on no road, or `far_away`.
    float first_off_road(const Ray& ray, Span stretch) const;
    /// The pieces that do not hinder sight between two points, because one is on a hill: that hill,
    /// and whatever is not high.
    [[gnu::noinline]] PieceSet overlooked(Point a, Point b) const;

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
    PieceSet high_;
    PieceSet paced_;
    PieceSet roads_;
    float top_pace_ = 1;
    Circles bounds_;
    FixedVector<Piece, max_pieces> pieces_;
};

} // namespace muster
