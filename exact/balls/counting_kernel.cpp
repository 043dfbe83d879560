#include "exact/balls/counting_kernel.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#if defined(__x86_64__)
#include <x86intrin.h>
#endif

namespace exactsolve::balls {
namespace {

static_assert(GMP_NUMB_BITS == 64, "the counting engine needs 64-bit limbs");

using Limb = mp_limb_t;

/// Counts of any width, through GMP's assembly loops.
struct WideCounts {
    mp_size_t width;

    [[nodiscard]] std::size_t limbs() const { return static_cast<std::size_t>(width); }
    bool add(Limb* sum, const Limb* first, const Limb* second) const {
        return mpn_add_n(sum, first, second, width) != 0;
    }
    bool subtract(Limb* difference, const Limb* first, const Limb* second) const {
        return mpn_sub_n(difference, first, second, width) != 0;
    }
    bool less(const Limb* first, const Limb* second) const { return mpn_cmp(first, second, width) < 0; }
};

#if defined(__x86_64__)
/// Counts of a few limbs, for which a call into GMP would cost more than the addition.
template <std::size_t Width>
struct NarrowCounts {
    static constexpr std::size_t limbs() { return Width; }

    static bool add(Limb* sum, const Limb* first, const Limb* second) {
        unsigned char carry = 0;
#pragma GCC unroll 8
        for (std::size_t at = 0; at < Width; ++at) {
            unsigned long long limb = 0;
            carry = _addcarry_u64(carry, first[at], second[at], &limb);
            sum[at] = limb;
        }
        return carry != 0;
    }

    static bool subtract(Limb* difference, const Limb* first, const Limb* second) {
        unsigned char borrow = 0;
#pragma GCC unroll 8
        for (std::size_t at = 0; at < Width; ++at) {
            unsigned long long limb = 0;
            borrow = _subborrow_u64(borrow, first[at], second[at], &limb);
            difference[at] = limb;
        }
        return borrow != 0;
    }

    static bool less(const Limb* first, const Limb* second) {
        std::array<Limb, Width> unused{};
        return subtract(unused.data(), first, second);
    }
};
#endif

template <class Counts>
void add_red_ball_with(Counts counts, Limb* cells, std::size_t count, std::size_t max_draw,
                       const Limb* inflow) {
    const CellShape shape{max_draw, counts.limbs()};
    const bool has_inflow = mpn_zero_p(inflow, static_cast<mp_size_t>(shape.limbs)) == 0;
    bool overflowed = false;
    for (Limb* cell = cells; cell != cells + count * shape.size(); cell += shape.size()) {
        const Limb* fewer_blue = cell - shape.size();
        // Falling, so that S_(i-1) still holds the position with one red fewer.
        const Limb* best = cell + shape.wins_offset(max_draw);
        for (std::size_t draw = max_draw; draw >= 1; --draw) {
            Limb* wins = cell + shape.wins_offset(draw);
            counts.add(wins, wins - shape.limbs, fewer_blue + shape.wins_offset(draw - 1));
            best = counts.less(best, wins) ? wins : best;
        }
        overflowed |= counts.add(cell, cell, fewer_blue);
        if (has_inflow) {
            overflowed |= counts.add(cell, cell, inflow);
        }
        overflowed |= (cell[shape.limbs - 1] >> 63U) != 0;
        Limb* losses = cell + shape.wins_offset(0);
        // Exact counts never borrow. Truncated ones may, and 0 is then nearer the truth.
        if (counts.subtract(losses, cell, best)) {
            std::fill_n(losses, shape.limbs, 0);
        }
    }
    if (overflowed) {
        throw std::logic_error("a count outgrew its limbs");
    }
}

} // namespace

void add_red_ball(mp_limb_t* cells, std::size_t count, const CellShape& shape, const mp_limb_t* inflow) {
    const auto run = [&](auto counts) { add_red_ball_with(counts, cells, count, shape.max_draw, inflow); };
    switch (shape.limbs) {
#if defined(__x86_64__)
    case 1:
        return run(NarrowCounts<1>{});
    case 2:
        return run(NarrowCounts<2>{});
    case 3:
        return run(NarrowCounts<3>{});
    case 4:
        return run(NarrowCounts<4>{});
    case 5:
        return run(NarrowCounts<5>{});
    case 6:
        return run(NarrowCounts<6>{});
#endif
    default:
        return run(WideCounts{static_cast<mp_size_t>(shape.limbs)});
    }
}

} // namespace exactsolve::balls
