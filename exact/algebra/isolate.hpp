#pragma once

#include "exact/algebra/polynomial.hpp"

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

// Real roots by Descartes' rule of signs. FLINT 2 isolates only all complex roots together, which
// takes minutes where real roots lie close and the degree is high.

namespace exactsolve::algebra {

/// On the length of the bounds of a root, and on that length times the degree.
inline constexpr std::size_t max_root_bits = 16'384;
inline constexpr std::size_t max_root_bits_times_degree = 400'000;
inline constexpr std::size_t max_root_cuts_times_degree = 50'000;

using Bounds = std::pair<mpq_class, mpq_class>;

/// For each real root of an irreducible polynomial of degree 2 or more, an interval that holds no other.
/// Throws LimitError if the roots are too close to part.
[[nodiscard]] std::vector<Bounds> isolate_real_roots(const Polynomial& irreducible);

/// If false, the polynomial has no root strictly between the two; an empty `to` is infinite.
/// O(degree^2) additions.
[[nodiscard]] bool may_have_root_between(const Polynomial& polynomial, const mpq_class& from,
                                         const std::optional<mpq_class>& to);

/// Throws LimitError if a root's bounds have denominators of this many bits, and that passes a limit.
void check_root_precision(const Polynomial& polynomial, std::size_t bits);

} // namespace exactsolve::algebra
