#include "compare/render/table.hpp"

#include "compare/render/markdown.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace exactsolve::render {
namespace {

std::string text_row(const Row& row, const std::vector<std::size_t>& widths) {
    constexpr std::size_t gap = 2;
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
        line += row[column].text;
        line.append(widths.at(column) + gap - character_count(row[column].text), ' ');
    }
    line.erase(line.find_last_not_of(' ') + 1);
    return line + '\n';
}

std::string markdown_row(const Row& row) {
    std::string line = "|";
    for (const Cell& cell : row) {
        line += " " + cell.markdown + " |";
    }
    return line;
}

} // namespace

Cell::Cell(const std::string& plain) : text(printable(plain)), markdown(escape_markdown(plain)) {}

Cell Cell::code(const std::string& plain) {
    // A bar ends the cell even inside inline code.
    return {printable(plain), replace_all(code_span(plain), "|", "\\|")};
}

std::string Table::to_text() const {
    std::vector<std::size_t> widths;
    for (std::size_t column = 0; column < header.size(); ++column) {
        std::size_t width = character_count(header[column].text);
        for (const Row& row : rows) {
            width = std::max(width, character_count(row.at(column).text));
        }
        widths.push_back(width);
    }
    std::string text = text_row(header, widths);
    for (const Row& row : rows) {
        text += text_row(row, widths);
    }
    return text;
}

std::string Table::to_markdown() const {
    std::string markdown = markdown_row(header) + "\n|";
    for (std::size_t column = 0; column < header.size(); ++column) {
        markdown += "---|";
    }
    for (const Row& row : rows) {
        markdown += '\n' + markdown_row(row);
    }
    return markdown;
}

} // namespace exactsolve::render
