#include "compare/precision/screen.hpp"

#include "compare/precision/one_game.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace exactsolve::precision {
namespace {

constexpr std::array<Fixed, 39> powers_of_ten = [] {
    std::array<Fixed, 39> powers{1};
    for (std::size_t exponent = 1; exponent < powers.size(); ++exponent) {
        powers[exponent] = powers[exponent - 1] * 10;
    }
    return powers;
}();

/// `value` in [0, 1.5) to within 2^23 units. Splitting into doubles and scaling by powers of two are exact.
Fixed to_fixed(long double value) {
    const auto high = static_cast<double>(value);
    const auto low = static_cast<double>(value - high);
    const auto units = [](double part) {
        const double upper = part * 0x1p62;
        const auto whole = static_cast<std::int64_t>(upper);
        const auto lower = static_cast<std::int64_t>((upper - static_cast<double>(whole)) * 0x1p62);
        return (static_cast<Fixed>(whole) << 65U) + (static_cast<Fixed>(lower) << 3U);
    };
    return units(high) + units(low);
}

} // namespace

ScreenedChance screen_chance(std::span<const mp_limb_t> wins, std::span<const mp_limb_t> orderings) {
    const auto limbs = static_cast<mp_size_t>(wins.size());
    mp_size_t divisor_limbs = limbs;
    while (orderings[divisor_limbs - 1] == 0) {
        --divisor_limbs;
    }
    // wins * 2^128, then the quotient, then the remainder.
    thread_local std::vector<mp_limb_t> scratch;
    scratch.assign(3 * wins.size() + 5, 0);
    mp_limb_t* const quotient = scratch.data() + limbs + 2;
    std::copy(wins.begin(), wins.end(), scratch.begin() + 2);
    mpn_tdiv_qr(quotient, quotient + 3, 0, scratch.data(), divisor_limbs + 2, orderings.data(),
                divisor_limbs);

    ScreenedChance chance;
    chance.floor = (Fixed{quotient[2]} << 127U) | (Fixed{quotient[1]} << 63U) | (quotient[0] >> 1U);
    // In units of 2^-64 of the last printed place, the chance is `past_tie` beyond a tie, give or take
    // 2^35. One unit of 2^-127 is 10^10 / 2^63 < 2^-29 of those.
    const auto scale = static_cast<std::uint64_t>(powers_of_ten[printed_decimals]);
    const std::uint64_t past_tie = static_cast<std::uint64_t>(chance.floor >> 63U) * scale + (1ULL << 63U);
    constexpr std::uint64_t slack = 1ULL << 36U;
    if (past_tie > slack && past_tie < -slack) {
        chance.prints_alike_from = chance.floor - std::min(chance.floor, Fixed{past_tie - slack} << 29U);
        chance.prints_alike_to = chance.floor + (Fixed{-past_tie - slack} << 29U);
    }
    return chance;
}

bool is_unremarkable(long double value, const ScreenedChance& exact, const Records& records) {
    const bool in_range = value >= 0 && value < 1.5L;
    if (!in_range || !records.correct_digits || *records.correct_digits >= std::ssize(powers_of_ten)) {
        return false;
    }
    // Covers the two truncations in to_fixed(), what a wider long double holds beyond two doubles, and the
    // floor of the chance.
    constexpr Fixed slack = Fixed{1} << 24U;
    const Fixed fixed = to_fixed(value);
    const Fixed error = std::max(fixed, exact.floor) - std::min(fixed, exact.floor) + slack;
    Fixed scaled_error = 0;
    return error < records.absolute_error && fixed >= exact.prints_alike_from + slack &&
           fixed + slack <= exact.prints_alike_to &&
           !__builtin_mul_overflow(error, powers_of_ten[*records.correct_digits], &scaled_error) &&
           scaled_error <= exact.floor;
}

} // namespace exactsolve::precision
