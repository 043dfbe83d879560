#include "exact/balls/counting_kernel.hpp"

#include <algorithm>
#include <stdexcept>

namespace exactsolve::balls {
namespace {

static_assert(GMP_NUMB_BITS == 64, "the counting engine needs 64-bit limbs");

/// The largest of S_1 to S_n. The leading limbs nearly always decide, and are compared without branching
/// because the best move is unpredictable.
const mp_limb_t* most_wins(const mp_limb_t* cell, const CellShape& shape) {
    const mp_limb_t* const first = cell + shape.wins_offset(1);
    const mp_limb_t* const end = cell + shape.size();
    std::size_t top = shape.limbs;
    mp_limb_t highest = 0;
    while (highest == 0 && top > 0) {
        --top;
        for (const mp_limb_t* wins = first; wins != end; wins += shape.limbs) {
            highest = std::max(highest, wins[top]);
        }
    }
    const mp_limb_t* best = first;
    std::size_t leaders = 0;
    for (const mp_limb_t* wins = first; wins != end; wins += shape.limbs) {
        const bool leads = wins[top] == highest;
        leaders += static_cast<std::size_t>(leads);
        best = leads ? wins : best;
    }
    if (leaders > 1) {
        const mp_limb_t* const last_leader = best;
        for (const mp_limb_t* wins = first; wins != last_leader; wins += shape.limbs) {
            // Moves often tie exactly, which std::equal finds far sooner than mpn_cmp.
            if (wins[top] == highest && !std::equal(wins, wins + top, best) &&
                mpn_cmp(wins, best, static_cast<mp_size_t>(top)) > 0) {
                best = wins;
            }
        }
    }
    return best;
}

} // namespace

void add_red_ball(mp_limb_t* cells, std::size_t count, const CellShape& shape, const mp_limb_t* inflow) {
    const auto limbs = static_cast<mp_size_t>(shape.limbs);
    const auto cell_size = static_cast<mp_size_t>(shape.size());
    mp_limb_t overflow = 0;
    for (mp_limb_t* cell = cells; cell != cells + count * shape.size(); cell += cell_size) {
        // The spare top bits stop every carry, so one long addition does all counts, each landing one place
        // on: S_(i-1) on S_i, and G on S_0.
        mp_limb_t* const losses = cell + shape.wins_offset(0);
        mpn_add_n(losses, cell + cell_size, cell - cell_size, cell_size - limbs);
        overflow |= mpn_add_n(cell, losses, inflow, limbs);
        const mp_limb_t* const best = most_wins(cell, shape);
        overflow |= (cell[limbs - 1] | best[limbs - 1]) >> 63U;
        // Exact counts never borrow. Truncated ones may, and 0 is then nearer the truth.
        if (mpn_sub_n(losses, cell, best, limbs) != 0) {
            std::fill_n(losses, limbs, 0);
        }
    }
    if (overflow != 0) {
        throw std::logic_error("a count outgrew its limbs");
    }
}

} // namespace exactsolve::balls
