#pragma once

#include "exact/balls/counting_table.hpp"
#include "exact/balls/game.hpp"
#include "support/progress.hpp"

#include <span>
#include <vector>

namespace exactsolve::balls {

/// The first player's chance of winning, in lowest terms. Throws InputError if the game is not valid.
/// Costs O(red * blue * max_draw) additions of (red + blue)-bit integers.
[[nodiscard]] mpq_class winning_chance(const Game& game);

/// The answers to valid games with the same n and m, from one table.
/// They are exact unless `kept_bits` is given; truncation_error() then bounds the error of each chance.
[[nodiscard]] std::vector<Answer> solve_by_counting(std::span<const Game> games, Detail detail,
                                                    KeptBits kept_bits = {}, const Progress& progress = {});

/// 16 (R + B)^2 / 2^kept_bits, proved in docs/error-bounds.md. It holds when it is below 1.
[[nodiscard]] mpq_class truncation_error(const Game& game, std::size_t kept_bits);

} // namespace exactsolve::balls
