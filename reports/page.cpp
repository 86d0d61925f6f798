#include "reports/page.hpp"

#include <algorithm>

namespace muster::report {
namespace {

constexpr std::string_view warning_mark = "Warning: ";

} // namespace

Grid without_empty_columns(Grid grid) {
    for (auto at = std::ssize(grid.headings) - 1; at >= 0; --at) {
        if (std::ranges::any_of(grid.rows, [&](const Names& row) { return !row[at].empty(); }))
            continue;
        grid.headings.erase(grid.headings.begin() + at);
        for (Names& row : grid.rows) row.erase(row.begin() + at);
    }
    return grid;
}

void Page::add(Block block) { blocks.push_back(std::move(block)); }
void Page::section(std::string heading, std::string id) {
    add(Subtitle{std::move(heading), false, std::move(id)});
}
void Page::subsection(std::string heading, std::string id) {
    add(Subtitle{std::move(heading), true, std::move(id)});
}
void Page::answer(std::string text) { add(Paragraph{std::move(text), Paragraph::Tone::answer}); }
void Page::say(std::string text) {
    if (!text.empty()) add(Paragraph{std::move(text)});
}
void Page::warn(const std::string& text) {
    add(Paragraph{std::string(warning_mark) + text, Paragraph::Tone::warning});
}
void Page::aside(std::string text) { add(Paragraph{std::move(text), Paragraph::Tone::aside}); }

Names Page::paragraphs(Paragraph::Tone tone) const {
    Names texts;
    for (const Block& block : blocks) {
        const auto* paragraph = std::get_if<Paragraph>(&block);
        if (paragraph != nullptr && paragraph->tone == tone) texts.push_back(paragraph->text);
    }
    return texts;
}

void Page::put(Record fields) { data = std::move(data) + std::move(fields); }

void Page::put_warnings(Names warnings) {
    for (const std::string& text : paragraphs(Paragraph::Tone::warning))
        warnings.push_back(text.substr(warning_mark.size()));
    data.emplace_back("warnings", warnings);
}

} // namespace muster::report
