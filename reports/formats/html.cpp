#include "reports/formats/formats.hpp"
#include "reports/html/templates.hpp"

namespace muster::report {
namespace {

class HtmlWriter {
public:
    std::string write(const std::vector<Block>& blocks) {
        std::string text;
        for (const Block& block : blocks) text += std::visit(*this, block);
        return text;
    }

    const DataList& contents() const { return contents_; }
    bool has_viewer() const { return has_viewer_; }

    std::string operator()(const Subtitle& subtitle) {
        const bool numbered = subtitle.id.empty() && !subtitle.minor;
        const Record record{
            {"title", subtitle.title},
            {"id",
             or_false(numbered ? "part-" + std::to_string(contents_.size() + 1) : subtitle.id)},
            {"minor", subtitle.minor}};
        if (!subtitle.minor) contents_.emplace_back(record);
        return render("subtitle", record);
    }

    std::string operator()(const Paragraph& paragraph) const {
        return render("paragraph",
                      {{"text", paragraph.text},
                       {"tone", word(paragraph.tone, {"plain", "answer", "warning", "aside"})}});
    }

    std::string operator()(const Bullets& bullets) const {
        DataList items;
        for (const std::string& text : bullets.items) {
            const Link link = bullets.links.empty() ? Link{} : bullets.links[items.size()];
            items.emplace_back(
                Record{{"text", text}, {"link", or_false(link.text)}, {"id", link.id}});
        }
        return render("bullets", {{"items", items}, {"tag", bullets.numbered ? "ol" : "ul"}});
    }

    std::string operator()(const Grid& grid) const {
        if (grid.text_only) return "";
        const auto cells_of = [&](const Names& row, bool heading) {
            DataList cells;
            for (std::size_t at = 0; at < grid.headings.size(); ++at) {
                const bool number = grid.headings[at].starts_with('>');
                const std::string text =
                    at < row.size() ? row[at].substr(heading && number ? 1 : 0) : "";
                cells.emplace_back(
                    Record{{"text", text}, {"number", number}, {"long", text.size() > 40}});
            }
            return cells;
        };
        DataList rows;
        for (std::size_t at = 0; Names row : grid.rows) {
            if (!grid.printed_names.empty()) row[0] = grid.printed_names[at];
            rows.emplace_back(
                Record{{"cells", cells_of(row, false)},
                       {"request",
                        request_attribute(grid.requests.empty() ? Record{} : grid.requests[at])}});
            ++at;
        }
        const bool headed = joined(grid.headings, "").find_first_not_of('>') != std::string::npos;
        return render("grid", {{"folded", grid.folded},
                               {"caption", grid.caption.empty() ? "The full table" : grid.caption},
                               {"headed", headed},
                               {"headings", cells_of(grid.headings, true)},
                               {"rows", rows}});
    }

    std::string operator()(const Commands& commands) const {
        DataList items;
        for (const auto& [purpose, command] : commands.items)
            items.emplace_back(Record{
                {"purpose", purpose}, {"command", command}, {"long", false}, {"request", false}});
        return render("commands", {{"items", items}});
    }

    std::string operator()(const Offers& offers) const {
        const auto items = transformed(offers.items, [](const Offer& offer) {
            return Record{{"purpose", offer.purpose},
                          {"command", offer.page_command},
                          {"long", offer.page_command.size() > 2 * std::size_t{text_width}},
                          {"request", request_attribute(offer.request)}};
        });
        return items.empty() ? "" : render("commands", {{"items", items}});
    }

    std::string operator()(const Links& links) const {
        const auto items = transformed(links.items, [](const Link& link) {
            return Record{{"text", link.text}, {"id", link.id}, {"dialog", link.to_dialog}};
        });
        return items.empty() ? "" : render("links", {{"items", items}});
    }

    /// The viewer has the log beside it.
    std::string operator()(const Log& /*log*/) const { return ""; }

    std::string operator()(const Findings& findings) const {
        const auto items = transformed(findings.items, [&](const auto& item) {
            return Record{{"claim", item.claim},
                          {"evidence", item.evidence},
                          {"fix", item.fix},
                          {"reach", item.reach},
                          {"links", (*this)(item.links)},
                          {"trials", (*this)(item.trials)}};
        });
        return render("findings", {{"items", items}});
    }

    std::string operator()(const Inset& inset) {
        return render(
            inset.dialog ? "dialog" : "inset",
            {{"id", inset.id}, {"title", inset.title}, {"body", write(inset.page->blocks)}});
    }

    std::string operator()(const Map& map) {
        has_viewer_ |= map.replay != nullptr;
        return html_of(map);
    }

    template <typename Chart> std::string operator()(const Chart& chart) const {
        return html_of(chart);
    }

private:
    DataList contents_;
    bool has_viewer_ = false;
};

/// A page is one file, so the module that the viewer imports stands in place of its import.
std::string viewer_script() {
    std::string script = part_text("viewer.js");
    const std::size_t start = script.find("import {");
    return script.replace(start, script.find('\n', start) - start, part_text("drawing.js"));
}

bool is_viewer(const Block& block) {
    const Map* map = std::get_if<Map>(&block);
    return map != nullptr && map->replay != nullptr;
}

} // namespace

std::string grid_html(const Grid& grid) { return HtmlWriter{}(grid); }

std::string as_html(const Page& page) {
    constexpr std::size_t long_page = 5;
    HtmlWriter writer;
    const std::string body = writer.write(page.blocks);
    return render("page", {{"title", page.title.empty() ? "Muster" : page.title},
                           {"style", part_text("theme.css") + part_text("page.css") +
                                         part_text("charts.css") + part_text("map.css") +
                                         (writer.has_viewer() ? part_text("viewer.css") : "")},
                           {"script", or_false(writer.has_viewer() ? viewer_script() : "")},
                           {"wide", std::ranges::any_of(page.blocks, is_viewer)},
                           {"compact", page.compact},
                           {"long", writer.contents().size() >= long_page},
                           {"contents", writer.contents()},
                           {"body", body}});
}

} // namespace muster::report
