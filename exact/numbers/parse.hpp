#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace exactsolve {

inline constexpr std::size_t max_number_length = 1'000'000;
inline constexpr long max_decimal_exponent = 100'000;

/// Reads "12", "010", "-0.1", ".5", "1e-9" or "p/q", in base ten and exactly.
/// Gives nothing for any other text, spaces, "nan" and a zero denominator included.
/// Throws LimitError past max_number_length characters or max_decimal_exponent.
[[nodiscard]] std::optional<mpq_class> try_parse_rational(std::string_view text);

/// The same, throwing an InputError about `name` in place of nothing.
[[nodiscard]] mpq_class parse_rational(std::string_view text, std::string_view name);

/// A number in any of those spellings whose value is whole.
[[nodiscard]] mpz_class parse_integer(std::string_view text, std::string_view name);

/// A whole number that is not negative. Throws LimitError above `most`.
[[nodiscard]] std::int64_t parse_count(std::string_view text, std::string_view name, std::int64_t most);

} // namespace exactsolve
