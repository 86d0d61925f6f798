#pragma once

#include "reports/figures.hpp"
#include "scenarios/reader/document/text.hpp"
#include "sim/statistics/distribution.hpp"

#include <variant>

// What a result says and shows, apart from any format. All text in it is plain.
namespace muster::report {

/// The title of a part of the page.
struct Subtitle {
    std::string title;
    bool minor = false;
    std::string id; ///< if anything links to it
};

struct Paragraph {
    enum class Tone : std::uint8_t { plain, answer, warning, aside };

    std::string text;
    Tone tone = Tone::plain;
};

/// To a `Subtitle` or an `Inset` of the same page. Only HTML shows it.
struct Link {
    std::string text;
    std::string id;
    bool to_dialog = false;
};

struct Bullets {
    Names items;
    bool numbered = false;
    std::vector<Link> links; ///< if there are any, one to follow each item
};

struct Grid {
    /// A heading that starts with `>` is of a column of numbers, which is set to the right.
    Names headings;
    std::vector<Names> rows;
    bool text_only = false; ///< because a figure shows the same
    bool folded = false;    ///< in HTML, until the reader opens it
    std::string caption;    ///< what the reader opens, if it is not just the full table
    /// If there are any, HTML shows these in place of the first column, which has names to type.
    Names printed_names;
    /// If there are any, what each row opens, as `Offer::request`.
    std::vector<Record> requests;
    /// So many of the last columns are long remarks, which plain text puts under their rows.
    std::ptrdiff_t notes = 0;
};

/// The grid without the columns that have nothing in them.
Grid without_empty_columns(Grid grid);

/// Distributions of the same amount, side by side.
struct Histograms {
    struct Series {
        std::string name;
        Distribution distribution;
    };
    std::string amount; ///< "figures lost"
    std::vector<Series> series;
};

/// Commands to copy, each with what it is for.
struct Commands {
    std::vector<std::pair<std::string, std::string>> items;
};

/// A request that a page suggests to its reader.
struct Offer {
    std::string purpose;
    std::string command;      ///< that prints its result
    std::string page_command; ///< that makes its page
    Record request;           ///< for a program that shows the page, and can run it from there
};

struct Offers {
    std::vector<Offer> items;
};

struct Links {
    std::vector<Link> items;
};

/// Lines that keep their own indentation, and are wrapped under it.
struct Log {
    std::string title;
    Names lines;
};

/// Things to change, most pressing first.
struct Findings {
    struct Item {
        std::string claim;
        std::string evidence;
        std::string fix;
        std::string reach; ///< whether it holds under other commanders and scenarios
        Links links;       ///< to the evidence
        Offers trials;     ///< of the fix
    };
    std::vector<Item> items;
};

struct Page;

/// Detail that HTML shows when a link to it is followed.
struct Inset {
    std::string id;
    std::string title;
    std::shared_ptr<const Page> page;
    bool dialog = false; ///< it opens over the page, and not in its place there
};

using Block = std::variant<Subtitle, Paragraph, Bullets, Grid, Histograms, Commands, Offers, Log,
                           Findings, Links, Inset, Intervals, HeatMap, Curves, Map, DotMaps>;

/// A command's result: the page for people, and the same facts for programs.
struct Page {
    std::string title;
    std::vector<Block> blocks;
    Record data;
    /// If there is one, the text shows it in place of `blocks`.
    std::shared_ptr<const Page> summary;
    bool compact = false; ///< it is mostly wide tables, and is meant to be printed

    void add(Block block);
    void section(std::string heading, std::string id = "");
    void subsection(std::string heading, std::string id = "");
    /// What the reader came for, in a designer's words.
    void answer(std::string text);
    /// Empty text adds nothing.
    void say(std::string text);
    void warn(const std::string& text);
    void aside(std::string text);
    /// The text of each paragraph in that tone.
    Names paragraphs(Paragraph::Tone tone) const;
    /// Appends to `data`.
    void put(Record fields);
    /// Appends `warnings` to `data`: these, and then the page's own.
    void put_warnings(Names warnings);
};

} // namespace muster::report
