#pragma once

#include <gmpxx.h>

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace exactsolve::balls {

/// A bag of `red` and `blue` balls, of which `removed` are taken out unseen. The players take turns to draw
/// from 1 to `max_draw` balls, and whoever draws the last red ball that is drawn loses.
struct Game {
    std::int64_t red = 1;
    std::int64_t blue = 0;
    std::int64_t max_draw = 1;
    std::int64_t removed = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison that the compiler writes.
    auto operator<=>(const Game&) const = default;
};

/// No field of a game may be larger, so that sums of fields cannot overflow.
inline constexpr std::int64_t max_game_number = 1'000'000'000'000'000'000;

/// Throws InputError, naming the rule, unless R >= 1, B >= 0, n >= 1 and 0 <= m <= R - 1.
void validate(const Game& game);

/// The most balls that the first player may draw.
[[nodiscard]] std::int64_t move_count(const Game& game);

/// "R B n m".
[[nodiscard]] std::string to_string(const Game& game);

/// The smallest game whose table holds all of these. There must be one at least, all with the same n and m.
[[nodiscard]] Game covering(std::span<const Game> games);

struct Answer {
    /// The first player's chance of winning under best play.
    mpq_class chance;
    /// The numbers of balls whose draw reaches that chance, rising.
    std::vector<std::int64_t> best_moves;
    /// The chance after a first draw of 1, 2, ... balls. Filled only for Detail::every_move.
    std::vector<mpq_class> move_chances;
};

enum class Detail { best_moves, every_move };

/// The answer when a first draw of i + 1 balls wins in the ratio of weights[i] to `total`.
template <class Weight>
[[nodiscard]] Answer answer_from_moves(const std::vector<Weight>& weights, const Weight& total,
                                       Detail detail) {
    const auto chance_of = [&](const Weight& weight) { return mpq_class(mpq_class(weight) / total); };
    Answer answer;
    const Weight* best = &weights.front();
    for (std::size_t index = 0; index < weights.size(); ++index) {
        if (weights[index] > *best) {
            best = &weights[index];
            answer.best_moves.clear();
        }
        if (weights[index] == *best) {
            answer.best_moves.push_back(static_cast<std::int64_t>(index) + 1);
        }
        if (detail == Detail::every_move) {
            answer.move_chances.push_back(chance_of(weights[index]));
        }
    }
    answer.chance = chance_of(*best);
    return answer;
}

} // namespace exactsolve::balls
