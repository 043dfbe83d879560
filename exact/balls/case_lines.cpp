#include "exact/balls/case_lines.hpp"

#include "support/text.hpp"

#include <algorithm>

namespace exactsolve::balls {
namespace {

bool has_digit(std::string_view text) {
    return text.find_first_of("0123456789") != std::string_view::npos;
}

bool is_spreadsheet_error(std::string_view text) {
    constexpr std::array errors{"#DIV/0!", "#N/A",  "#NAME?",  "#NULL!",
                                "#NUM!",   "#REF!", "#VALUE!", "#ERROR!"};
    return std::ranges::any_of(errors, [&](const char* error) { return text.starts_with(error); });
}

std::string_view unquoted(std::string_view cell) {
    cell = trim(cell);
    if (cell.size() >= 2 && cell.starts_with('"') && cell.ends_with('"')) {
        return trim(cell.substr(1, cell.size() - 2));
    }
    return cell;
}

/// Cells may be empty, and may hold spaces or, inside quotes, the delimiter.
Words split_cells(std::string_view line, char delimiter) {
    if (delimiter == ' ') {
        return split_words(line);
    }
    Words cells;
    std::size_t start = 0;
    bool is_quoted = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
        is_quoted = is_quoted != (line[at] == '"');
        if (line[at] == delimiter && !is_quoted) {
            cells.push_back(unquoted(line.substr(start, at - start)));
            start = at + 1;
        }
    }
    cells.push_back(unquoted(line.substr(start)));
    return cells;
}

bool names_field(std::string_view cell, std::size_t field) {
    constexpr std::array<std::string_view, field_count> long_names{"red", "blue", "max_draw", "removed"};
    const std::string name = lower_case(cell);
    return name == lower_case(field_names.at(field)) || name == long_names.at(field);
}

} // namespace

std::string_view without_comment(std::string_view line) {
    std::size_t hash = line.find('#');
    while (hash != std::string_view::npos && is_spreadsheet_error(line.substr(hash))) {
        hash = line.find('#', hash + 1);
    }
    return line.substr(0, std::min(hash, line.find("//")));
}

Words split_words(std::string_view line) {
    constexpr std::string_view separators = " \t\f\v\"'`,;|";
    constexpr std::string_view delimiters = ",;|";
    Words words;
    std::size_t delimiters_since_word = 0;
    for (std::size_t at = 0; at < line.size();) {
        const std::size_t end = std::min(line.find_first_of(separators, at), line.size());
        if (end == at) {
            delimiters_since_word += delimiters.find(line[at]) == std::string_view::npos ? 0 : 1;
            ++at;
            continue;
        }
        if (delimiters_since_word > 1 && !words.empty()) {
            words.emplace_back();
        }
        words.push_back(line.substr(at, end - at));
        delimiters_since_word = 0;
        at = end;
    }
    return words;
}

bool is_title(const Words& words) {
    const auto numbers = static_cast<std::size_t>(std::count_if(words.begin(), words.end(), has_digit));
    if (numbers == 0) {
        return true;
    }
    return !has_digit(words.front()) && words.size() != field_count && 2 * numbers <= words.size();
}

std::optional<Header> Header::read(std::string_view line) {
    if (line.find_first_of("Rr") == std::string_view::npos) {
        return std::nullopt;
    }
    const std::size_t first_delimiter = line.find_first_of(",;|\t");
    Header header{0, {}, first_delimiter == std::string_view::npos ? ' ' : line[first_delimiter]};
    const Words cells = split_cells(line, header.delimiter);
    header.column_count = cells.size();
    for (std::size_t field = 0; field < field_count; ++field) {
        const auto is_field = [&](std::string_view cell) { return names_field(cell, field); };
        if (std::ranges::count_if(cells, is_field) != 1) {
            return std::nullopt;
        }
        header.column_of_field.at(field) =
            static_cast<std::size_t>(std::ranges::find_if(cells, is_field) - cells.begin());
    }
    return header;
}

std::optional<Words> Header::pick_fields(std::string_view row) const {
    const Words cells = split_cells(row, delimiter);
    if (cells.size() != column_count) {
        return std::nullopt;
    }
    Words fields;
    for (const std::size_t column : column_of_field) {
        fields.push_back(cells[column]);
    }
    return fields;
}

bool Header::is_plain() const {
    return column_count == field_count && std::ranges::is_sorted(column_of_field);
}

} // namespace exactsolve::balls
