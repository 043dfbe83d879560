#pragma once

#include "exact/algebra/polynomial.hpp"

#include <flint/fmpz.h>
#include <flint/fmpz_poly.h>

namespace exactsolve::algebra {

/// Owns one of FLINT's polynomials. For this folder's sources alone, as FLINT's macros spread far.
class FlintPolynomial {
public:
    FlintPolynomial() { fmpz_poly_init(&polynomial_); }
    explicit FlintPolynomial(const Polynomial& coefficients);
    FlintPolynomial(const FlintPolynomial&) = delete;
    FlintPolynomial& operator=(const FlintPolynomial&) = delete;
    ~FlintPolynomial() { fmpz_poly_clear(&polynomial_); }

    [[nodiscard]] fmpz_poly_struct* get() { return &polynomial_; }
    [[nodiscard]] const fmpz_poly_struct* get() const { return &polynomial_; }

private:
    fmpz_poly_struct polynomial_{};
};

void assign(fmpz_poly_struct* target, const Polynomial& coefficients);

[[nodiscard]] Polynomial coefficients_of(const fmpz_poly_struct* polynomial);

} // namespace exactsolve::algebra
