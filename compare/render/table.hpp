#pragma once

#include <string>
#include <utility>
#include <vector>

namespace exactsolve::render {

/// One entry of a table, as a terminal shows it and as Markdown.
struct Cell {
    /// Plain text, which stays text in Markdown.
    Cell(const std::string& plain);
    Cell(const char* plain) : Cell(std::string(plain)) {}
    Cell(std::string plain, std::string marked_up) : text(std::move(plain)), markdown(std::move(marked_up)) {}

    [[nodiscard]] static Cell code(const std::string& plain);

    std::string text;
    std::string markdown;
};

using Row = std::vector<Cell>;

struct Table {
    Row header;
    /// Each as long as the header.
    std::vector<Row> rows = {};

    /// In aligned columns, with a line end after every row.
    [[nodiscard]] std::string to_text() const;
    [[nodiscard]] std::string to_markdown() const;
};

} // namespace exactsolve::render
