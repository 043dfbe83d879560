#pragma once

#include "exact/poker/layout.hpp"

#include <optional>
#include <vector>

namespace exactsolve::poker {

inline constexpr std::size_t max_shape_thresholds = 200;
inline constexpr std::size_t max_threshold_orders = 200'000;

/// How a shape's unknowns were found.
struct Derivation {
    /// The thresholds in the order that proved right, from 0 to 1.
    std::vector<Affine> edges;
    std::vector<Indifference> equations;
    /// By unknown.
    std::vector<Number> values;
    /// By unknown: whether the equations leave it room, so that its value is one choice among many.
    std::vector<bool> is_free;
};

/// Tries the orders of the thresholds, solves the indifference equations of each, and keeps a solution that
/// lies in its order: if there is one, a solution at which every player with unknowns responds best.
/// Gives nothing if no order holds its own solution. Throws LimitError if the equations are not linear, if
/// the orders are too many, or if only families of solutions are left and none was seen to be a best
/// response. The game and the shape's formulas must be defined at the point of `signs`.
[[nodiscard]] std::optional<Derivation> solve_unknowns(const GameFile& file, const Shape& shape,
                                                       Signs& signs);

/// Values that merely put the thresholds in order, if any do.
[[nodiscard]] std::optional<std::vector<Number>> example_unknowns(const GameFile& file, const Shape& shape,
                                                                  Signs& signs);

} // namespace exactsolve::poker
