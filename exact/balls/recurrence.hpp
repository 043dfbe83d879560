#pragma once

#include "exact/balls/game.hpp"
#include "support/progress.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace exactsolve::balls {

/// The editorial's recurrence, in its order of operations, over any number type.
/// `Ratio` is the type in which r/(r+b) and b/(r+b) are divided; the published program has `double` there.
/// Costs O(R * B * (n^2 + m)) operations and O(R * B) numbers.
template <class Number, class Ratio = Number>
class Recurrence {
public:
    /// Solves a valid `game`, and with it every smaller bag with the same n and m.
    explicit Recurrence(const Game& game, const Progress& progress = {})
        : game_(game), max_draw_(move_count(game)) {
        const auto cells = static_cast<std::size_t>((game.red + 1) * (game.blue + 1));
        const auto removal_work = static_cast<double>(game.removed);
        const auto move_work = static_cast<double>(max_draw_) * static_cast<double>(max_draw_);
        fill_binomials();
        red_remains_.assign(cells, Number(1));
        fill_red_remains(part_of(progress, removal_work / (removal_work + move_work)));
        chance_.assign(cells, Number(0));
        fill_chances(part_of(progress, move_work / (removal_work + move_work)));
    }

    /// f[red][blue]: the mover's chance of winning, given that a red ball is still to be drawn.
    [[nodiscard]] const Number& chance(std::int64_t red, std::int64_t blue) const {
        return chance_[cell(red, blue)];
    }

    /// The same if the mover draws `draw` balls. Requires red >= 1 and red + blue > m.
    [[nodiscard]] Number move_chance(std::int64_t red, std::int64_t blue, std::int64_t draw) const {
        const Number one(1);
        Number sum(0);
        for (std::int64_t reds = std::max<std::int64_t>(0, draw - blue); reds <= std::min(draw, red);
             ++reds) {
            const std::size_t next = cell(red - reds, blue - draw + reds);
            sum += binomial(red, reds) * binomial(blue, draw - reds) / binomial(red + blue, draw) *
                   (one - chance_[next]) * red_remains_[next] / red_remains_[cell(red, blue)];
        }
        return sum;
    }

private:
    [[nodiscard]] std::size_t cell(std::int64_t red, std::int64_t blue) const {
        return static_cast<std::size_t>(red * (game_.blue + 1) + blue);
    }

    [[nodiscard]] const Number& binomial(std::int64_t total, std::int64_t chosen) const {
        return binomials_[static_cast<std::size_t>(total * (max_draw_ + 1) + chosen)];
    }

    static Number ratio(std::int64_t part, std::int64_t whole) {
        Ratio quotient = Ratio(static_cast<long>(part)) / Ratio(static_cast<long>(whole));
        return quotient;
    }

    void fill_binomials() {
        binomials_.reserve(static_cast<std::size_t>((game_.red + game_.blue + 1) * (max_draw_ + 1)));
        for (std::int64_t total = 0; total <= game_.red + game_.blue; ++total) {
            binomials_.emplace_back(1);
            for (std::int64_t chosen = 1; chosen <= max_draw_; ++chosen) {
                Number sum(0);
                if (chosen <= total) {
                    sum = binomial(total - 1, chosen - 1) + binomial(total - 1, chosen);
                }
                binomials_.push_back(sum);
            }
        }
    }

    /// g[.][.][m]. Each layer overwrites the one before, from the far corner down.
    void fill_red_remains(const Progress& progress) {
        std::fill_n(red_remains_.begin(), game_.blue + 1, Number(0));
        for (std::int64_t taken = 1; taken <= game_.removed; ++taken) {
            for (std::int64_t red = game_.red; red >= 1; --red) {
                for (std::int64_t blue = game_.blue; blue >= 0; --blue) {
                    Number remains = ratio(red, red + blue) * red_remains_[cell(red - 1, blue)];
                    if (blue > 0) {
                        remains += ratio(blue, red + blue) * red_remains_[cell(red, blue - 1)];
                    }
                    red_remains_[cell(red, blue)] = remains;
                }
            }
            advance(progress, 1.0 / static_cast<double>(game_.removed));
        }
    }

    /// Positions with r + b <= m keep 0: there the published program computes 0/0, and its max drops the NaN.
    void fill_chances(const Progress& progress) {
        for (std::int64_t red = 1; red <= game_.red; ++red) {
            const std::int64_t first_blue = std::max<std::int64_t>(0, game_.removed + 1 - red);
            for (std::int64_t blue = first_blue; blue <= game_.blue; ++blue) {
                Number& best = chance_[cell(red, blue)];
                for (std::int64_t draw = 1; draw <= std::min(max_draw_, red + blue); ++draw) {
                    const Number candidate = move_chance(red, blue, draw);
                    if (best < candidate) {
                        best = candidate;
                    }
                }
            }
            advance(progress, 1.0 / static_cast<double>(game_.red));
        }
    }

    Game game_;
    std::int64_t max_draw_;
    std::vector<Number> binomials_;
    std::vector<Number> red_remains_;
    std::vector<Number> chance_;
};

} // namespace exactsolve::balls
