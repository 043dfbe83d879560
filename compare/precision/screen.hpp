#pragma once

#include <gmp.h>

#include <cstdint>
#include <optional>
#include <span>

/// Integer tests that show, far faster than rationals, that a result sets no record and prints rightly.
/// They may fail to show it; the caller then measures in rationals.
namespace exactsolve::precision {

/// A number from 0 up to 2, in units of 2^-127.
__extension__ using Fixed = unsigned __int128;

inline constexpr unsigned fixed_point_bits = 127;

/// An exact chance, which lies from `floor` up to `floor` + 1 units.
struct ScreenedChance {
    Fixed floor = 0;
    /// All numbers between these print as the chance does.
    Fixed prints_alike_from = 1;
    Fixed prints_alike_to = 0;
};

/// wins/orderings, which must lie in [0, 1] and have the same number of limbs.
[[nodiscard]] ScreenedChance screen_chance(std::span<const mp_limb_t> wins,
                                           std::span<const mp_limb_t> orderings);

/// The records so far, which a result must not beat.
struct Records {
    /// At most the largest absolute error.
    Fixed absolute_error = 0;
    /// The fewest correct digits; nothing while no error has been seen.
    std::optional<long> correct_digits;
};

/// True only if `value` prints as `exact` does, has a smaller error than the record, and has no fewer digits.
[[nodiscard]] bool is_unremarkable(long double value, const ScreenedChance& exact, const Records& records);

} // namespace exactsolve::precision
