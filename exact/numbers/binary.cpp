#include "exact/numbers/binary.hpp"

#include <mpfr.h>

#include <cmath>
#include <limits>

namespace exactsolve {

std::optional<mpq_class> exact_value(long double number) {
    if (!std::isfinite(number)) {
        return std::nullopt;
    }
    MPFR_DECL_INIT(wide, std::numeric_limits<long double>::digits);
    mpfr_set_ld(wide, number, MPFR_RNDN);
    mpq_class value;
    mpfr_get_q(value.get_mpq_t(), wide);
    // MPFR may leave a common power of two.
    value.canonicalize();
    return value;
}

double nearest_double(const mpq_class& value) {
    MPFR_DECL_INIT(rounded, std::numeric_limits<double>::digits);
    mpfr_set_q(rounded, value.get_mpq_t(), MPFR_RNDN);
    return mpfr_get_d(rounded, MPFR_RNDN);
}

} // namespace exactsolve
