#pragma once

#include "exact/balls/counting_kernel.hpp"
#include "exact/balls/game.hpp"
#include "support/progress.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

namespace exactsolve::balls {

/// Finished positions with the same number of reds. All their counts are in one unit, a power of two.
struct CountedRow {
    std::int64_t red;
    std::int64_t first_blue;
    std::int64_t last_blue;
    CellShape shape;
    const mp_limb_t* cells;

    /// G: the orderings in which a red ball is still to be drawn.
    [[nodiscard]] std::span<const mp_limb_t> orderings(std::int64_t blue) const {
        return {cells + static_cast<std::size_t>(blue - first_blue) * shape.size(), shape.limbs};
    }
    /// S_draw: those that the mover wins by drawing `draw` balls; for 0, those that the mover loses.
    [[nodiscard]] std::span<const mp_limb_t> wins(std::int64_t blue, std::int64_t draw) const {
        return {orderings(blue).data() + shape.wins_offset(static_cast<std::size_t>(draw)), shape.limbs};
    }
};

using RowVisitor = std::function<void(const CountedRow&)>;

[[nodiscard]] mpz_class to_integer(std::span<const mp_limb_t> limbs);

/// The leading bits of each count to keep; nothing keeps all, and is exact.
using KeptBits = std::optional<std::size_t>;

/// An upper bound on log2 C(red + blue, red), less than log2(red + blue + 1) + 2 above it.
[[nodiscard]] double ordering_bits(std::int64_t red, std::int64_t blue);

inline constexpr std::int64_t counting_tile_side = 32;

/// Runs the counting recurrence for a valid game, and shows `visit` each position with red + blue > m once.
/// Large tables use all cores, and call `visit` from several threads.
/// Costs O(R * B * n) additions, and memory for two anti-diagonals.
void count_orderings(const Game& game, KeptBits kept_bits, const RowVisitor& visit,
                     const Progress& progress = {});

} // namespace exactsolve::balls
