#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace exactsolve::balls {

/// All paths do the same operations in the same order, and so give the same bits.
enum class VectorPath { portable, avx2, avx512 };

/// The paths that this processor runs, the fastest last.
[[nodiscard]] const std::vector<VectorPath>& available_paths();

[[nodiscard]] std::string_view path_name(VectorPath path);

/// A step may read and overwrite this many entries before the first of each layer.
inline constexpr std::size_t diagonal_padding = 8;

/// Neighbouring positions of an anti-diagonal, by rising number of reds. Layer i <= n holds t_i, which is
/// S_i / C(r+b, r) less 1/2. Layer n + 1 holds z, the bound on their errors in units of 2^-53.
struct Diagonal {
    double* first;
    /// From one layer to the next.
    std::size_t stride;
    std::size_t max_draw;
    std::size_t count;
    double first_red;
    /// r + b after the step.
    double balls;
    /// For each position after the step, h: the chance that no red ball is still to be drawn.
    const double* no_red_chances;
};

/// z of a position where every count is 0, and so every t is exactly -1/2.
inline constexpr double bound_of_empty_position = 3;

/// Gives each position one more blue ball, in place. The entry before the first must hold the position with
/// one red ball fewer and one blue ball more. docs/error-bounds.md proves the bound that it carries along.
void add_blue_ball(VectorPath path, const Diagonal& diagonal);

} // namespace exactsolve::balls
