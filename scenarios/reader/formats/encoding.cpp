#include "scenarios/reader/formats/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <optional>

namespace muster {
namespace {

struct Conversion {
    std::string text; ///< up to the first byte that does not fit the encoding
    bool whole;
};

Conversion convert(std::string_view bytes, const char* encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        throw std::runtime_error(std::string("this system cannot read ") + encoding);
    }
    std::string input(bytes);
    std::string output(3 * input.size(), '\0');
    char* from = input.data();
    char* to = output.data();
    std::size_t unread = input.size();
    std::size_t room = output.size();
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    output.resize(output.size() - room);
    return {std::move(output), unread == 0};
}

std::optional<std::string> converted(std::string_view bytes, const char* encoding) {
    Conversion result = convert(bytes, encoding);
    return result.whole ? std::optional{std::move(result.text)} : std::nullopt;
}

bool is_binary(std::string_view text) {
    return std::ranges::any_of(text, [](unsigned char byte) { return byte < '\a'; });
}

/// Whether UTF-8's accented letters or punctuation appear. Read as Windows-1252 they would be
/// such as "Ã©", which nobody writes.
bool has_utf8_signs(std::string_view bytes) {
    return std::ranges::adjacent_find(bytes, [](unsigned char lead, unsigned char next) {
               return (lead == 0xC3 && next >= 0x80 && next < 0xC0) ||
                      (lead == 0xE2 && next == 0x80);
           }) != bytes.end();
}

/// The line on which the text ends.
int last_line_of(std::string_view text) {
    return 1 + static_cast<int>(std::ranges::count(text, '\n'));
}

std::optional<std::string> as_utf8(std::string_view bytes, const Place& file) {
    if (bytes.starts_with("\xEF\xBB\xBF")) return converted(bytes.substr(3), "UTF-8");
    if (bytes.starts_with("\xFF\xFE")) return converted(bytes.substr(2), "UTF-16LE");
    if (bytes.starts_with("\xFE\xFF")) return converted(bytes.substr(2), "UTF-16BE");
    if (auto text = converted(bytes, "UTF-8")) return text;
    std::optional<std::string> text = converted(bytes, "WINDOWS-1252");
    if (text && !is_binary(*text) && has_utf8_signs(bytes))
        throw malformed(file.at(last_line_of(convert(bytes, "UTF-8").text)),
                        "this line is not UTF-8, though others are. Type its accents again, and "
                        "save the file as UTF-8");
    return text;
}

} // namespace

std::string decode(std::string_view bytes, const Place& file) {
    const std::optional<std::string> text = as_utf8(bytes, file);
    if (!text || is_binary(*text))
        throw malformed(file,
                        "this is binary, or text in an encoding other than UTF-8, "
                        "Windows-1252, or UTF-16 with a byte-order mark. Save it as UTF-8 text");
    if (text->find_first_not_of(" \t\r\n") == std::string::npos)
        throw malformed(file, "this file is empty");
    std::string plain = replaced(replaced(*text, "\r\n", "\n"), "\r", "\n");
    if (const std::size_t stop = plain.find('\x1A'); stop != std::string::npos) {
        throw malformed(file.at(last_line_of(plain.substr(0, stop))),
                        "this line has the control code Ctrl-Z, with which old programs end a "
                        "file. Delete it");
    }
    return plain;
}

} // namespace muster
