#include "reports/page.hpp"

namespace muster::report {
namespace {

constexpr std::string_view warning_mark = "Warning: ";

} // namespace

void Page::add(Block block) { blocks.push_back(std::move(block)); }
void Page::section(std::string heading, std::string id) {
    add(Subtitle{std::move(heading), false, std::move(id)});
}
void Page::subsection(std::string heading, std::string id) {
    add(Subtitle{std::move(heading), true, std::move(id)});
}
void Page::answer(std::string text) { add(Paragraph{std::move(text), Paragraph::Tone::answer}); }
void Page::say(std::string text) { add(Paragraph{std::move(text)}); }
void Page::warn(const std::string& text) {
    add(Paragraph{std::string(warning_mark) + text, Paragraph::Tone::warning});
}
void Page::aside(std::string text) { add(Paragraph{std::move(text), Paragraph::Tone::aside}); }

void Page::put(Record fields) {
    for (auto& field : fields) data.push_back(std::move(field));
}

void Page::put_warnings(Names warnings) {
    for (const Block& block : blocks) {
        const auto* paragraph = std::get_if<Paragraph>(&block);
        if (paragraph != nullptr && paragraph->tone == Paragraph::Tone::warning)
            warnings.push_back(paragraph->text.substr(warning_mark.size()));
    }
    data.emplace_back("warnings", warnings);
}

} // namespace muster::report
