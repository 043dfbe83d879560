#pragma once

#include <gmp.h>

#include <cstddef>

namespace exactsolve::balls {

/// The counts of one position lie side by side, each `limbs` wide: G, then S_0 to S_n.
struct CellShape {
    std::size_t max_draw;
    std::size_t limbs;

    [[nodiscard]] std::size_t count_count() const { return max_draw + 2; }
    [[nodiscard]] std::size_t size() const { return count_count() * limbs; }
    /// Where S_draw starts.
    [[nodiscard]] std::size_t wins_offset(std::size_t draw) const { return (draw + 1) * limbs; }
};

/// Overwrites `count` neighbouring cells with positions of r reds, without allocating. Each is the sum of the
/// cell before it, with one blue fewer, and the cell after it, with one red fewer: a row slides down by one
/// cell as it gains a red ball. `inflow` is C(m, r - 1).
/// Throws std::logic_error if a count reaches the top bit of its limbs.
void add_red_ball(mp_limb_t* cells, std::size_t count, const CellShape& shape, const mp_limb_t* inflow);

} // namespace exactsolve::balls
