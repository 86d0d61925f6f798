#include "reports/page.hpp"

namespace muster::report {

void Page::add(Block block) { blocks.push_back(std::move(block)); }
void Page::section(std::string heading) { add(Section{std::move(heading)}); }
void Page::subsection(std::string heading) { add(Section{std::move(heading), true}); }
void Page::answer(std::string text) { add(Paragraph{std::move(text), Paragraph::Tone::answer}); }
void Page::say(std::string text) { add(Paragraph{std::move(text)}); }
void Page::warn(const std::string& text) {
    add(Paragraph{"Warning: " + text, Paragraph::Tone::warning});
}
void Page::aside(std::string text) { add(Paragraph{std::move(text), Paragraph::Tone::aside}); }

void Page::put(Record fields) {
    for (auto& field : fields) data.push_back(std::move(field));
}

} // namespace muster::report
