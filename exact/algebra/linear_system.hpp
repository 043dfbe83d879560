#pragma once

#include "exact/algebra/affine.hpp"
#include "exact/algebra/signs.hpp"

#include <optional>
#include <vector>

// Small systems whose coefficients depend on the parameter. A pivot is chosen by its sign, which FLINT's
// solvers cannot do, so that each result holds on the whole cell that `signs` ends with.

namespace exactsolve::algebra {

inline constexpr std::size_t max_inequalities = 5000;

/// Every solution of form = 0 for all forms: each of the `count` unknowns in terms of those left free.
/// Nothing if there is none. O(forms * count^2) operations.
[[nodiscard]] std::optional<std::vector<Affine>> solve_equations(const std::vector<Affine>& forms,
                                                                 std::size_t count, Signs& signs);

/// A member of such a family of solutions at which no form is negative, away from the limits where there is
/// room, by Fourier-Motzkin elimination. Throws LimitError past max_inequalities.
[[nodiscard]] std::optional<std::vector<RationalFunction>>
solve_inequalities(const std::vector<Affine>& forms, const std::vector<Affine>& family, Signs& signs);

} // namespace exactsolve::algebra
