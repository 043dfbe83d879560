#include "exact/numbers/residue.hpp"

#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace exactsolve {

mpz_class residue(const mpq_class& value, const mpz_class& modulus) {
    if (modulus < 2) {
        throw InputError("the modulus must be at least 2");
    }
    mpz_class result;
    if (mpz_invert(result.get_mpz_t(), value.get_den_mpz_t(), modulus.get_mpz_t()) == 0) {
        throw InputError(fmt::format("the denominator {} has no inverse modulo {}",
                                     in_quotes(value.get_den().get_str()), in_quotes(modulus.get_str())));
    }
    result *= value.get_num();
    mpz_mod(result.get_mpz_t(), result.get_mpz_t(), modulus.get_mpz_t());
    return result;
}

} // namespace exactsolve
