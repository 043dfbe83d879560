#include "exact/balls/cases.hpp"

#include "exact/numbers/parse.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

namespace exactsolve::balls {
namespace {

constexpr std::size_t field_count = 4;
constexpr std::array<std::string_view, field_count> field_names{"R", "B", "n", "m"};

using Words = std::vector<std::string_view>;
/// For each column, the field that it holds.
using ColumnOrder = std::array<std::size_t, field_count>;

bool has_digit(std::string_view text) {
    return text.find_first_of("0123456789") != std::string_view::npos;
}

std::string_view without_comment(std::string_view line) {
    return line.substr(0, std::min(line.find('#'), line.find("//")));
}

/// Splits at spaces, commas, semicolons and bars. A gap between two delimiters gives an empty word, unless
/// it is at either end of the line, where spreadsheets leave them.
Words split_words(std::string_view line) {
    constexpr std::string_view separators = " \t\f\v\"',;|";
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

std::optional<std::size_t> field_named(std::string_view word) {
    const std::string name = lower_case(word);
    constexpr std::array<std::string_view, field_count> long_names{"red", "blue", "max_draw", "removed"};
    for (std::size_t field = 0; field < field_count; ++field) {
        if (name == lower_case(field_names[field]) || name == long_names[field]) {
            return field;
        }
    }
    return std::nullopt;
}

/// The order of a header that names each of the four fields once.
std::optional<ColumnOrder> column_order(const Words& words) {
    constexpr ColumnOrder usual{0, 1, 2, 3};
    ColumnOrder order{};
    if (words.size() != field_count) {
        return std::nullopt;
    }
    for (std::size_t column = 0; column < field_count; ++column) {
        order[column] = field_named(words[column]).value_or(field_count);
    }
    if (!std::is_permutation(order.begin(), order.end(), usual.begin())) {
        return std::nullopt;
    }
    return order;
}

/// A title or a header starts with a word, and is not mostly numbers as a mistyped case would be.
bool is_heading(const Words& words) {
    const auto numbers = static_cast<std::size_t>(std::count_if(words.begin(), words.end(), has_digit));
    if (numbers == 0) {
        return true;
    }
    return words.size() > field_count && !has_digit(words.front()) && 2 * numbers < words.size();
}

struct DataLine {
    std::size_t number;
    std::string_view text;
};

class CaseReader {
public:
    explicit CaseReader(const std::string& file) { cases_.file = file; }

    Cases read(std::string_view text) {
        const std::vector<DataLine> lines = data_lines(text);
        if (lines.empty()) {
            throw InputError(at(0), "holds no case; a case is four whole numbers, R B n m");
        }
        const bool counted = starts_with_count(lines);
        for (std::size_t index = counted ? 1 : 0; index < lines.size(); ++index) {
            read_line(lines[index]);
        }
        if (!pending_.empty()) {
            fail_on_length(pending_line_, pending_.size());
        }
        if (counted) {
            check_count(lines.front());
        }
        return std::move(cases_);
    }

private:
    [[nodiscard]] Location at(std::size_t line) const { return {cases_.file, line}; }

    [[noreturn]] void fail_on_length(std::size_t line, std::size_t length) const {
        throw InputError(at(line),
                         fmt::format("a case is four numbers, R B n m, but this one has {}", length));
    }

    /// Leaves out blank lines, comments, and the headings before the first case.
    std::vector<DataLine> data_lines(std::string_view text) {
        std::vector<DataLine> lines;
        std::size_t number = 0;
        bool cases_began = false;
        for (const std::string_view whole_line : split_lines(text)) {
            ++number;
            const std::string_view line = without_comment(whole_line);
            const Words words = split_words(line);
            const std::optional<ColumnOrder> header = column_order(words);
            // A header comes again where files were joined.
            if (words.empty() || header == order_) {
                continue;
            }
            if (!cases_began && is_heading(words)) {
                order_ = header.value_or(order_);
                continue;
            }
            cases_began = !lines.empty() || words.size() > 1;
            lines.push_back({number, line});
            word_count_ += words.size();
        }
        return lines;
    }

    [[nodiscard]] bool starts_with_count(const std::vector<DataLine>& lines) const {
        if (split_words(lines.front().text).size() != 1) {
            return false;
        }
        return word_count_ % field_count == 1 ||
               (lines.size() > 1 && split_words(lines[1].text).size() >= field_count);
    }

    void check_count(const DataLine& line) const {
        const std::int64_t count = at_location(at(line.number), [&] {
            return parse_count(split_words(line.text).front(), "the number of cases", max_game_number);
        });
        if (static_cast<std::size_t>(count) != cases_.games.size()) {
            throw InputError(at(line.number), fmt::format("the number of cases is given as {}, but {} follow",
                                                          count, cases_.games.size()));
        }
    }

    /// A line holds whole cases or a part of one. Anything else means a number is missing or extra, and
    /// reading on would shift every later case.
    void read_line(const DataLine& line) {
        const Words words = split_words(line.text);
        if (std::find(words.begin(), words.end(), std::string_view{}) != words.end()) {
            throw InputError(at(line.number), "a field is empty; a case is four numbers, R B n m");
        }
        if (!pending_.empty() && pending_.size() + words.size() > field_count) {
            fail_on_length(pending_line_, pending_.size());
        }
        if (words.size() > field_count && words.size() % field_count != 0) {
            fail_on_length(line.number, words.size());
        }
        for (const std::string_view word : words) {
            read_word(word, line.number);
        }
    }

    void read_word(std::string_view word, std::size_t line) {
        if (pending_.empty()) {
            pending_line_ = line;
        }
        const std::string_view name = field_names[order_[pending_.size()]];
        pending_.push_back(at_location(at(line), [&] { return parse_count(word, name, max_game_number); }));
        if (pending_.size() < field_count) {
            return;
        }
        std::array<std::int64_t, field_count> fields{};
        for (std::size_t column = 0; column < field_count; ++column) {
            fields[order_[column]] = pending_[column];
        }
        const Game game{fields[0], fields[1], fields[2], fields[3]};
        at_location(at(pending_line_), [&] { validate(game); });
        cases_.games.push_back(game);
        cases_.lines.push_back(pending_line_);
        pending_.clear();
    }

    Cases cases_;
    ColumnOrder order_{0, 1, 2, 3};
    std::size_t word_count_ = 0;
    std::vector<std::int64_t> pending_;
    std::size_t pending_line_ = 0;
};

} // namespace

void validate(const Cases& cases) {
    for (std::size_t index = 0; index < cases.games.size(); ++index) {
        at_location(cases.location(index), [&] { validate(cases.games[index]); });
    }
}

Game parse_game(const std::array<std::string_view, 4>& words) {
    const auto field = [&](std::size_t index) {
        return parse_count(words[index], field_names[index], max_game_number);
    };
    const Game game{field(0), field(1), field(2), field(3)};
    validate(game);
    return game;
}

Cases parse_cases(std::string_view bytes, const std::string& file) {
    const std::string no_break_space = "\u00A0";
    return CaseReader(file).read(replace_all(normalise_text(bytes), no_break_space, " "));
}

} // namespace exactsolve::balls
