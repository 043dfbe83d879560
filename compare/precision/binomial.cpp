#include "compare/precision/binomial.hpp"

#include "exact/numbers/decimal.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace exactsolve::precision {

BinomialComparison compare_binomial(TriangleEntry entry) {
    if (entry.column < 0 || entry.column > entry.row) {
        throw InputError(fmt::format("K must be from 0 to N = {}, but is {}", entry.row, entry.column));
    }
    if (entry.row > max_binomial_row) {
        throw LimitError("N is past the limit of " + with_commas(max_binomial_row));
    }
    BinomialComparison comparison{entry, exact_binomial(entry), {}};
    const long length = decimal_exponent(comparison.exact) + 1;
    for (const Format format : all_formats) {
        const std::optional<mpz_class> value = pascal_binomial(format, entry);
        const long digits = value ? correct_digits(*value, comparison.exact).value_or(length) : 0;
        comparison.formats.push_back({format, value, digits});
    }
    return comparison;
}

} // namespace exactsolve::precision
