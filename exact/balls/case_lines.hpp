#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

/// How one line of a batch splits into words.
namespace exactsolve::balls {

inline constexpr std::size_t field_count = 4;
inline constexpr std::array<std::string_view, field_count> field_names{"R", "B", "n", "m"};

using Words = std::vector<std::string_view>;

/// Up to `#` or `//`. A spreadsheet's error, such as #N/A, is no comment.
[[nodiscard]] std::string_view without_comment(std::string_view line);

/// Splits at spaces, commas, semicolons and bars. A gap between two delimiters gives an empty word, unless
/// it is at either end of the line, where spreadsheets leave them.
[[nodiscard]] Words split_words(std::string_view line);

/// A title starts with a word, and is not mostly numbers as a mistyped case would be.
[[nodiscard]] bool is_title(const Words& words);

/// A line that names each of R, B, n and m once, in any order, perhaps among other columns.
struct Header {
    std::size_t column_count;
    std::array<std::size_t, field_count> column_of_field;
    /// Between columns; a space stands for any white space.
    char delimiter;

    [[nodiscard]] static std::optional<Header> read(std::string_view line);

    /// The words R, B, n and m of a row; nothing if it has another number of columns.
    [[nodiscard]] std::optional<Words> pick_fields(std::string_view row) const;

    /// Whether it says no more than having no header does.
    [[nodiscard]] bool is_plain() const;

    bool operator==(const Header&) const = default;
};

} // namespace exactsolve::balls
