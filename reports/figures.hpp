#pragma once

#include "scenarios/reader/schema/scenario.hpp"
#include "sim/statistics/estimate.hpp"
#include "sim/systems/system.hpp"

// Pictures. Only HTML shows them, so a page says the same in a grid for the text.
namespace muster::report {

struct Axis {
    std::string title;               ///< with its unit
    double scale = 1;                ///< 100 shows shares as percentages
    std::optional<double> reference; ///< a value to rule a line at
    std::optional<Band> band;        ///< values to shade
};

/// Estimates on one axis, a row for each.
struct Intervals {
    struct Row {
        std::string label;
        Estimate estimate;
        std::string text;           ///< the estimate in words
        std::optional<double> mark; ///< a value to set it against
    };
    Axis axis;
    std::string estimate_name; ///< empty for exact values, which need no legend
    std::string mark_name;
    std::vector<Row> rows;
};

/// Scores of each row against each column.
struct HeatMap {
    struct Cell {
        Estimate score;
        Verdict verdict = Verdict::undecided;
        std::string link; ///< the id of an `Inset`, if it has one
        Record request;   ///< its duel, as `Offer::request`
    };
    Names names;
    std::vector<std::vector<std::optional<Cell>>> cells;
    Band band;
};

/// Estimates along a changing value, each line with its band.
struct Curves {
    struct Line {
        std::string name;
        std::vector<Estimate> points;
    };
    std::string across; ///< what changes
    std::vector<double> values;
    Axis axis;
    std::vector<Line> lines;
};

/// A scenario's table, drawn to scale. With a replay, it is the battle viewer.
struct Map {
    std::shared_ptr<const Scenario> scenario;
    std::shared_ptr<const Table> table;
    std::shared_ptr<const Replay> replay;
    PerSide<std::string> side_names;
    const Vocabulary* words = nullptr; ///< of a replay
};

/// Where on a scenario's table something happens to two parties, shown by the sizes of dots.
struct DotMaps {
    struct Panel {
        std::string title;
        PerSide<Counts> counts; ///< for each square of the `TableGrid`
    };
    std::shared_ptr<const Scenario> scenario;
    PerSide<std::string> names;
    std::vector<Panel> panels;
};

} // namespace muster::report
