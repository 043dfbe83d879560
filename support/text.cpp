#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace exactsolve {
namespace {

bool is_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

void append_utf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    int continuations = 1;
    continuations += code >= 0x800 ? 1 : 0;
    continuations += code >= 0x10000 ? 1 : 0;
    const char32_t lead_marker = 0xFF80U >> continuations;
    text += static_cast<char>(lead_marker | (code >> (6 * continuations)));
    for (int remaining = continuations - 1; remaining >= 0; --remaining) {
        text += static_cast<char>(0x80U | ((code >> (6 * remaining)) & 0x3FU));
    }
}

std::string decode_utf16(std::string_view bytes, bool big_endian) {
    const auto unit_at = [&](std::size_t at) -> char32_t {
        const auto first = static_cast<unsigned char>(bytes[at]);
        const auto second = static_cast<unsigned char>(bytes[at + 1]);
        return big_endian ? first * 256U + second : second * 256U + first;
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        char32_t code = unit_at(at);
        if ((code & 0xFC00U) == 0xD800U && at + 3 < bytes.size() && (unit_at(at + 2) & 0xFC00U) == 0xDC00U) {
            at += 2;
            code = 0x10000U + ((code & 0x3FFU) << 10U) + (unit_at(at) & 0x3FFU);
        }
        append_utf8(text, code);
    }
    if (bytes.size() % 2 != 0) {
        append_utf8(text, U'\uFFFD');
    }
    return text;
}

/// The bytes in the first character, or 0 if it is a control character or not well-formed UTF-8.
std::size_t printable_length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) {
        return lead >= 0x20 && lead != 0x7F ? 1 : 0;
    }
    std::size_t length = 2;
    length += lead >= 0xE0 ? 1 : 0;
    length += lead >= 0xF0 ? 1 : 0;
    if (length > text.size()) {
        return 0;
    }
    char32_t code = lead & (0x7FU >> length);
    for (std::size_t at = 1; at < length; ++at) {
        code = (code << 6U) | (static_cast<unsigned char>(text[at]) & 0x3FU);
    }
    // Only a well-formed character survives the round trip.
    std::string encoded;
    append_utf8(encoded, code);
    const bool is_surrogate = code >= 0xD800 && code < 0xE000;
    const bool is_visible = code >= 0xA0 && code <= 0x10FFFF && code != 0xFFFE && code != 0xFFFF;
    return is_visible && !is_surrogate && text.substr(0, length) == encoded ? length : 0;
}

} // namespace

std::string decode_text(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return decode_utf16(bytes.substr(2), bytes.starts_with("\xFE\xFF"));
    }
    if (bytes.starts_with("\xEF\xBB\xBF")) {
        bytes.remove_prefix(3);
    }
    return std::string(bytes);
}

std::string normalise_text(std::string_view bytes) {
    std::string text = replace_all(decode_text(bytes), "\r\n", "\n");
    std::replace(text.begin(), text.end(), '\r', '\n');
    return text;
}

std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        lines.push_back(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return lines;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n\f\v";
    const std::size_t first = text.find_first_not_of(spaces);
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return result;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = printable_length(text);
        if (length == 0) {
            result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
        }
        result += text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

std::string in_quotes(std::string_view text) {
    std::size_t shown = 60;
    if (text.size() <= shown) {
        return "'" + printable(text) + "'";
    }
    while (shown > 0 && is_continuation(text[shown])) {
        --shown;
    }
    return "'" + printable(text.substr(0, shown)) + "...'";
}

std::size_t character_count(std::string_view text) {
    return text.size() - std::count_if(text.begin(), text.end(), is_continuation);
}

std::string with_commas(std::size_t count) {
    if (count < 1000) {
        return std::to_string(count);
    }
    return fmt::format("{},{:03}", with_commas(count / 1000), count % 1000);
}

} // namespace exactsolve
