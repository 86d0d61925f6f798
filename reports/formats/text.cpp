#include "reports/formats/formats.hpp"
#include "reports/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace muster::report {
namespace {

constexpr int indent = 2;
constexpr int gutter = 2;

std::string spaces(int count) { return fmt::format("{:{}}", "", std::max(count, 0)); }

std::string padded(const std::string& text, int width, bool right) {
    const std::string room = spaces(width - display_width(text));
    return right ? room + text : text + room;
}

/// The bytes of the longest start of the word that fits.
std::size_t fitting_bytes(std::string_view word, int width) {
    std::size_t fits = 0;
    for (std::size_t end = 1; end <= word.size(); ++end) {
        const bool within_letter = end < word.size() && (word[end] & 0xC0) == 0x80;
        if (within_letter) continue;
        if (fits > 0 && display_width(word.substr(0, end)) > width) break;
        fits = end;
    }
    return fits;
}

/// A bar in eighths of a column. Any count at all shows.
std::string bar(double share, int width) {
    constexpr std::array eighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    const int length =
        share > 0 ? std::max(static_cast<int>(std::lround(share * width * 8)), 1) : 0;
    std::string drawn;
    for (int column = 0; column < length / 8; ++column) drawn += "█";
    return drawn + eighths[length % 8];
}

/// Of each column: its widest cell, and its widest word.
std::pair<std::vector<int>, std::vector<int>> extents_of(const std::vector<Names>& rows,
                                                         std::size_t columns) {
    std::vector<int> cells(columns);
    std::vector<int> words(columns);
    for (const Names& row : rows) {
        for (std::size_t at = 0; at < std::min(row.size(), columns); ++at) {
            cells[at] = std::max(cells[at], display_width(row[at]));
            for (const std::string& word : split(row[at], ' '))
                words[at] = std::max(words[at], display_width(word));
        }
    }
    return {cells, words};
}

/// Narrows the widest columns of words until the grid fits. It breaks a word only if it must.
std::vector<int> column_widths(const std::vector<Names>& rows, const std::vector<bool>& right) {
    auto extents = extents_of(rows, right.size());
    std::vector<int>& widths = extents.first;
    const int room = text_width - indent - gutter * (static_cast<int>(widths.size()) - 1);
    for (int excess = std::reduce(widths.begin(), widths.end()) - room; excess > 0; --excess) {
        const auto slack = [&](const int& width) {
            const auto at = &width - widths.data();
            return std::pair{width > extents.second[at], right[at] ? width / 2 : width};
        };
        int& widest = *std::ranges::max_element(widths, {}, slack);
        widest = std::max(widest - 1, 1);
    }
    return widths;
}

class TextWriter {
public:
    std::string write(const Page& page) {
        if (!page.title.empty()) put(page.title, "", "");
        for (const Block& block : page.blocks)
            std::visit([&](const auto& each) { put_block(each); }, block);
        return std::move(text_);
    }

    void operator()(const Subtitle& subtitle) {
        put(subtitle.title, "", "");
        after_title_ = true;
    }

    void operator()(const Paragraph& paragraph) { put(paragraph.text, "", ""); }

    void operator()(const Bullets& bullets) {
        for (int number = 1; const std::string& item : bullets.items) {
            const std::string mark = bullets.numbered ? fmt::format("{:>3}. ", number++) : "  - ";
            put(item, mark, spaces(display_width(mark)));
        }
    }

    void operator()(const Grid& grid) {
        std::vector<Names> rows{grid.headings};
        std::vector<bool> right;
        for (std::string& heading : rows[0]) {
            right.push_back(heading.starts_with('>'));
            if (right.back()) heading.erase(0, 1);
        }
        if (joined(rows[0], "").empty()) rows.clear();
        rows.insert(rows.end(), grid.rows.begin(), grid.rows.end());
        right.resize(right.size() - grid.notes);
        const std::vector<int> widths = column_widths(rows, right);
        for (const Names& row : rows) {
            const auto beside = row.begin() + std::min(std::ssize(row), std::ssize(right));
            put_row({row.begin(), beside}, widths, right);
            for (auto note = beside; &row != rows.data() && note != row.end(); ++note) {
                const auto column = note - row.begin();
                // Only the first is told by its place.
                const std::string label = note == beside ? "" : rows[0][column] + ": ";
                if (!note->empty()) put(label + *note, spaces(3 * indent), spaces(3 * indent));
            }
        }
    }

    void operator()(const Histograms& charts) {
        std::size_t values = 0;
        double tallest = 1e-9;
        for (const auto& series : charts.series) {
            values = std::max(values, series.distribution.histogram.size());
            for (std::size_t value = 0; value < values; ++value) {
                tallest = std::max(tallest, series.distribution.share(value));
            }
        }
        Grid grid{{">" + charts.amount}, {}};
        for (const auto& series : charts.series)
            grid.headings.insert(grid.headings.end(), {">", series.name});
        for (std::size_t value = 0; value < values; ++value) {
            Names& row = grid.rows.emplace_back(Names{std::to_string(value)});
            for (const auto& series : charts.series) {
                const double part = series.distribution.share(value);
                row.push_back(part > 0 ? percent({part, 0, 1}) : "");
                row.push_back(bar(part / tallest, 30));
            }
        }
        (*this)(grid);
    }

    /// A long command goes on in the next line, as a shell reads it.
    void operator()(const Commands& commands) {
        for (const auto& [purpose, command] : commands.items) {
            if (!purpose.empty()) put(purpose, "  # ", "  # ");
            std::string_view rest = command;
            for (std::string lead = "  "; !rest.empty(); lead = "      ") {
                const std::size_t end =
                    end_of_command_line(rest, text_width - 2 - display_width(lead));
                text_ +=
                    lead + std::string(rest.substr(0, end)) + (end < rest.size() ? " \\\n" : "\n");
                rest.remove_prefix(std::min(end + 1, rest.size()));
            }
        }
    }

    void operator()(const Offers& offers) {
        (*this)(Commands{transformed(offers.items, [](const Offer& offer) {
            return std::pair{offer.purpose, offer.command};
        })});
    }

    void operator()(const Findings& findings) {
        for (int number = 1; const Findings::Item& item : findings.items) {
            if (number > 1) text_ += '\n';
            put(item.claim, fmt::format("{:>3}. ", number++), spaces(5));
            put(item.evidence, "     Evidence: ", spaces(15));
            put(item.fix, "     Fix:      ", spaces(15));
            put(item.reach, "     Holds?    ", spaces(15));
        }
    }

    void operator()(const Log& log) {
        put(log.title, "", "");
        for (const std::string& line : log.lines) {
            const std::string lead = spaces(indent + static_cast<int>(line.find_first_not_of(' ')));
            put(line, lead, lead + spaces(6));
        }
    }

private:
    /// A block that has no operator here is a picture or a link, which only HTML shows.
    template <typename T> void put_block(const T& block) {
        if constexpr (std::invocable<TextWriter&, const T&>) {
            if (!std::exchange(after_title_, false) && !text_.empty()) text_ += '\n';
            (*this)(block);
        }
    }

    /// The last space outside quotes that leaves the line short enough, or else the first.
    static std::size_t end_of_command_line(std::string_view command, int width) {
        std::size_t end = 0;
        bool quoted = false;
        for (std::size_t at = 0; at <= command.size(); ++at) {
            if (at < command.size() && command[at] == '\\' && !quoted) {
                ++at;
            } else if (at < command.size() && command[at] == '\'') {
                quoted = !quoted;
            } else if (at == command.size() || (command[at] == ' ' && !quoted)) {
                if (end > 0 && display_width(command.substr(0, at)) > width) break;
                end = at;
            }
        }
        return end > 0 ? end : command.size();
    }

    void put(std::string_view text, const std::string& first_lead, const std::string& lead) {
        const std::string* start = &first_lead;
        for (const std::string& line : wrapped(text, text_width - display_width(lead))) {
            text_ += *std::exchange(start, &lead) + line + '\n';
        }
    }

    void put_row(const Names& row, const std::vector<int>& widths, const std::vector<bool>& right) {
        std::vector<Names> cells;
        std::size_t height = 1;
        for (std::size_t at = 0; at < row.size(); ++at) {
            height = std::max(height, cells.emplace_back(wrapped(row[at], widths[at])).size());
        }
        for (std::size_t level = 0; level < height; ++level) {
            std::string line = spaces(indent);
            for (std::size_t at = 0; at < cells.size(); ++at) {
                line += padded(level < cells[at].size() ? cells[at][level] : "", widths[at],
                               right[at]) +
                        spaces(gutter);
            }
            text_ += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
        }
    }

    std::string text_;
    bool after_title_ = false;
};

} // namespace

Names wrapped(std::string_view text, int width) {
    Names lines{""};
    for (const std::string& whole : split(clean(text), ' ')) {
        for (std::string_view word = whole; !word.empty();) {
            const std::size_t size =
                display_width(word) <= width ? word.size() : fitting_bytes(word, width);
            const std::string piece(word.substr(0, size));
            word.remove_prefix(size);
            if (lines.back().empty()) {
                lines.back() = piece;
            } else if (display_width(lines.back()) + 1 + display_width(piece) <= width) {
                lines.back() += " " + piece;
            } else {
                lines.push_back(piece);
            }
        }
    }
    return lines;
}

std::string as_text(const Page& page) {
    return TextWriter{}.write(page.summary ? *page.summary : page);
}

} // namespace muster::report
