#pragma once

#include "reports/page.hpp"

namespace muster::report {

enum class Format : std::uint8_t { text, json, csv, html, xlsx };

constexpr int text_width = 100;

/// The page for a terminal.
std::string as_text(const Page& page);

/// The page as one file that needs no other.
std::string as_html(const Page& page);

/// One table, for a page that has its own template.
std::string grid_html(const Grid& grid);

/// Figures as inline SVG. Places across them are percentages, so they fit any width while their
/// lettering keeps its size.
std::string html_of(const Histograms& charts);
std::string html_of(const Intervals& chart);
std::string html_of(const HeatMap& chart);
std::string html_of(const Curves& chart);
std::string html_of(const Map& map);
std::string html_of(const DotMaps& maps);
/// The classes by which `map.css` draws that kind of terrain.
std::string looks_of(const TerrainKind& kind);

std::string as_json(const Data& data, bool indented = true);

/// The same facts as the JSON, one to a row: `section,item,measure,value,low,high`.
std::string as_csv(const Record& data);

/// The same facts as a workbook, with a wide sheet for each table.
std::string as_xlsx(const Page& page);

/// The text's words in lines of at most `width` columns.
Names wrapped(std::string_view text, int width);

} // namespace muster::report
