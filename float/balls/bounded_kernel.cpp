#include "float/balls/bounded_kernel.hpp"

#include <array>
#include <cfloat>
#include <cstring>

#if defined(__FAST_MATH__) || FLT_EVAL_METHOD != 0
#error "The error bound needs IEEE double arithmetic: build without -ffast-math and without x87 evaluation."
#endif

namespace exactsolve::balls {
namespace {

using TwoLanes [[gnu::vector_size(16)]] = double;
using FourLanes [[gnu::vector_size(32)]] = double;
using EightLanes [[gnu::vector_size(64)]] = double;

/// Inlined into each path's function, so that it is compiled with that path's instructions.
template <class Lanes>
[[gnu::always_inline]] inline void add_blue_ball_in(const Diagonal& diagonal) {
    constexpr auto lanes = static_cast<std::ptrdiff_t>(sizeof(Lanes) / sizeof(double));
    static_assert(lanes <= diagonal_padding);
    constexpr std::array<double, diagonal_padding> rising{0, 1, 2, 3, 4, 5, 6, 7};
    const auto [first, stride, max_draw, count, first_red, balls, no_red_chances] = diagonal;
    const double per_ball = 1 / balls;
    Lanes lane_numbers;
    std::memcpy(&lane_numbers, rising.data(), sizeof(Lanes));

    // From the most reds down and from layer n down, so that nothing is overwritten before it is read.
    for (auto index = static_cast<std::ptrdiff_t>(count) - lanes; index > -lanes; index -= lanes) {
        const Lanes reds = lane_numbers + (first_red + static_cast<double>(index));
        const Lanes red_share = reds * per_ball;
        const Lanes blue_share = (balls - reds) * per_ball;
        Lanes fewer_red;
        Lanes fewer_blue;
        Lanes highest = Lanes{} - DBL_MAX;
        Lanes lowest = Lanes{} + DBL_MAX;
        double* layer = first + index + max_draw * stride;
        double* const bounds = layer + stride;
#pragma GCC unroll 2
        for (std::size_t draw = max_draw; draw >= 1; --draw, layer -= stride) {
            std::memcpy(&fewer_red, layer - stride - 1, sizeof(Lanes));
            std::memcpy(&fewer_blue, layer - stride, sizeof(Lanes));
            const Lanes wins = red_share * fewer_red + blue_share * fewer_blue;
            std::memcpy(layer, &wins, sizeof(Lanes));
            highest = highest > wins ? highest : wins;
            lowest = lowest < wins ? lowest : wins;
        }
        Lanes no_red;
        std::memcpy(&no_red, no_red_chances + index, sizeof(Lanes));
        const Lanes losses = -no_red - highest;
        std::memcpy(layer, &losses, sizeof(Lanes));

        highest = highest > losses ? highest : losses;
        lowest = lowest < losses ? lowest : losses;
        const Lanes largest = highest > -lowest ? highest : -lowest;
        std::memcpy(&fewer_red, bounds - 1, sizeof(Lanes));
        std::memcpy(&fewer_blue, bounds, sizeof(Lanes));
        const Lanes bound =
            (red_share * fewer_red + blue_share * fewer_blue) + (6 * largest + (no_red + 0x1p-6));
        std::memcpy(bounds, &bound, sizeof(Lanes));
    }
}

#if defined(__x86_64__)
[[gnu::target("avx2")]] void add_blue_ball_avx2(const Diagonal& diagonal) {
    add_blue_ball_in<FourLanes>(diagonal);
}

[[gnu::target("avx512f")]] void add_blue_ball_avx512(const Diagonal& diagonal) {
    add_blue_ball_in<EightLanes>(diagonal);
}
#endif

std::vector<VectorPath> detect_paths() {
    std::vector<VectorPath> paths{VectorPath::portable};
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2")) {
        paths.push_back(VectorPath::avx2);
    }
    if (__builtin_cpu_supports("avx512f")) {
        paths.push_back(VectorPath::avx512);
    }
#endif
    return paths;
}

} // namespace

const std::vector<VectorPath>& available_paths() {
    static const std::vector<VectorPath> paths = detect_paths();
    return paths;
}

std::string_view path_name(VectorPath path) {
    constexpr std::array<std::string_view, 3> names{"portable", "AVX2", "AVX-512"};
    return names.at(static_cast<std::size_t>(path));
}

void add_blue_ball(VectorPath path, const Diagonal& diagonal) {
    switch (path) {
#if defined(__x86_64__)
    case VectorPath::avx2:
        return add_blue_ball_avx2(diagonal);
    case VectorPath::avx512:
        return add_blue_ball_avx512(diagonal);
#endif
    default:
        return add_blue_ball_in<TwoLanes>(diagonal);
    }
}

} // namespace exactsolve::balls
