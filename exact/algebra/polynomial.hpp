#pragma once

#include <gmpxx.h>

#include <vector>

namespace exactsolve::algebra {

/// Whole coefficients from the constant term up. The last is not 0, so the zero polynomial is empty.
using Polynomial = std::vector<mpz_class>;

struct Factor {
    /// Irreducible, with coprime coefficients of which the last is positive.
    Polynomial base;
    long exponent;
};

struct Factorisation {
    mpz_class content;
    /// By rising degree, in an order that does not depend on FLINT's version.
    std::vector<Factor> factors;
};

[[nodiscard]] Factorisation factorise(const Polynomial& polynomial);

[[nodiscard]] mpq_class value_at(const Polynomial& polynomial, const mpq_class& point);

/// -1, 0 or 1; cheaper than the value.
[[nodiscard]] int sign_at(const Polynomial& polynomial, const mpq_class& point);

/// Whether `divisor`, which is not 0, divides `polynomial` over the integers.
[[nodiscard]] bool divides(const Polynomial& divisor, const Polynomial& polynomial);

} // namespace exactsolve::algebra
