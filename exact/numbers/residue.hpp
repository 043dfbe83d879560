#pragma once

#include <gmpxx.h>

namespace exactsolve {

/// p/q as p times the inverse of q, in [0, modulus). The modulus need not be prime.
/// Throws InputError if the modulus is below 2, or shares a factor with q.
[[nodiscard]] mpz_class residue(const mpq_class& value, const mpz_class& modulus);

} // namespace exactsolve
