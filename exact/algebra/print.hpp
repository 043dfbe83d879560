#pragma once

#include "exact/algebra/interval.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace exactsolve::algebra {

enum class Notation { game_file, latex };

/// Factorised, as in "P*(P + 1)/((P + 2)*(2*P + 1))". A constant is "p/q" or "p".
/// `variable` goes in as it is.
[[nodiscard]] std::string to_text(const RationalFunction& function, std::string_view variable,
                                  Notation notation = Notation::game_file);

/// "3/2", or "root(P^2 - 2, 1, 2)".
[[nodiscard]] std::string to_text(const RealAlgebraic& number, std::string_view variable,
                                  Notation notation = Notation::game_file);

/// As parse_parameter() reads it: "P > 0", "0 <= t < 1", "P == 2" or "-inf < P < inf".
[[nodiscard]] std::string to_text(const Interval& range, std::string_view variable,
                                  Notation notation = Notation::game_file);

} // namespace exactsolve::algebra
