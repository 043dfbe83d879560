#include "exact/balls/cases.hpp"

#include "exact/balls/case_lines.hpp"
#include "exact/numbers/parse.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace exactsolve::balls {
namespace {

std::int64_t parse_field(std::string_view word, std::size_t field) {
    const std::string_view name = field_names.at(field);
    const std::size_t point = word.find('.');
    if (point >= 1 && point <= 3 && word.substr(point) == ".000") {
        throw InputError(fmt::format("{} is {}, where the point may or may not mark thousands; leave it out",
                                     name, in_quotes(word)));
    }
    return parse_count(word, name, max_game_number);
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

    /// Leaves out blank lines, comments, and the titles and header before the first case.
    std::vector<DataLine> data_lines(std::string_view text) {
        std::vector<DataLine> lines;
        std::size_t number = 0;
        bool cases_began = false;
        for (const std::string_view whole_line : split_lines(text)) {
            ++number;
            const std::string_view line = without_comment(whole_line);
            const Words words = split_words(line);
            const std::optional<Header> header = Header::read(line);
            if (header && !cases_began) {
                header_ = header;
            }
            // The header comes again where files were joined. Below it, words may be another column's.
            const bool is_header = header && header == header_;
            if (words.empty() || is_header || (!cases_began && !header_ && is_title(words))) {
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

    [[nodiscard]] Words words_of(const DataLine& line) const {
        if (!header_ || header_->is_plain()) {
            return split_words(line.text);
        }
        const std::optional<Words> fields = header_->pick_fields(line.text);
        if (!fields) {
            throw InputError(
                at(line.number),
                fmt::format("this row does not have the {} columns of the header", header_->column_count));
        }
        return *fields;
    }

    /// A line holds whole cases or a part of one. Anything else means a number is missing or extra, and
    /// reading on would shift every later case.
    void read_line(const DataLine& line) {
        const Words words = words_of(line);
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
        pending_.push_back(at_location(at(line), [&] { return parse_field(word, pending_.size()); }));
        if (pending_.size() == field_count) {
            const Game game{pending_[0], pending_[1], pending_[2], pending_[3]};
            at_location(at(pending_line_), [&] { validate(game); });
            cases_.games.push_back(game);
            cases_.lines.push_back(pending_line_);
            pending_.clear();
        }
    }

    Cases cases_;
    std::optional<Header> header_;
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
    const Game game{parse_field(words[0], 0), parse_field(words[1], 1), parse_field(words[2], 2),
                    parse_field(words[3], 3)};
    validate(game);
    return game;
}

Cases parse_cases(std::string_view bytes, const std::string& file) {
    const std::string no_break_space = "\u00A0";
    return CaseReader(file).read(replace_all(normalise_text(bytes), no_break_space, " "));
}

} // namespace exactsolve::balls
