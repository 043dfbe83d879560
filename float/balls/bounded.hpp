#pragma once

#include "exact/balls/game.hpp"
#include "float/balls/bounded_kernel.hpp"
#include "support/progress.hpp"

#include <span>
#include <vector>

namespace exactsolve::balls {

/// The exact chance is at most `radius` from `middle`.
struct Enclosure {
    mpq_class middle;
    mpq_class radius;
};

inline constexpr std::int64_t bounded_tile_height = 128;
inline constexpr std::int64_t bounded_tile_width = 512;

/// Encloses the answers to valid games with the same n and m and at most max_ball_count balls, from one
/// table. Runs the normalised counting recurrence in `double` on all cores, along a path from
/// available_paths(). Costs O(R * B * n) operations and O(min(R, B) * n) memory; the radius is at most about
/// 4 (R + B - m) / 2^53.
[[nodiscard]] std::vector<Enclosure> enclose_in_double(std::span<const Game> games,
                                                       VectorPath path = available_paths().back(),
                                                       const Progress& progress = {});

} // namespace exactsolve::balls
