#pragma once

#include <gmpxx.h>

#include <optional>

namespace exactsolve {

/// The exact value of a float, a double or a long double. Gives nothing for an infinity or a NaN.
[[nodiscard]] std::optional<mpq_class> exact_value(long double number);

/// The nearest double, ties to even. GMP's own conversion truncates.
[[nodiscard]] double nearest_double(const mpq_class& value);

} // namespace exactsolve
