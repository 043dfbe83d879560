#include "exact/algebra/polynomial.hpp"

#include "exact/algebra/flint_polynomial.hpp"

#include <flint/fmpz_poly_factor.h>

#include <algorithm>

namespace exactsolve::algebra {
namespace {

bool comes_before(const Factor& left, const Factor& right) {
    if (left.base.size() != right.base.size()) {
        return left.base.size() < right.base.size();
    }
    return std::lexicographical_compare(left.base.rbegin(), left.base.rend(), right.base.rbegin(),
                                        right.base.rend());
}

/// Horner's rule over a common denominator, with no gcd.
mpq_class unreduced_value(const Polynomial& polynomial, const mpq_class& point) {
    mpq_class value;
    for (std::size_t power = polynomial.size(); power-- > 0;) {
        value.get_den() *= point.get_den();
        value.get_num() *= point.get_num();
        mpz_addmul(value.get_num_mpz_t(), polynomial[power].get_mpz_t(), value.get_den_mpz_t());
    }
    return value;
}

} // namespace

FlintPolynomial::FlintPolynomial(const Polynomial& coefficients) : FlintPolynomial() {
    assign(get(), coefficients);
}

void assign(fmpz_poly_struct* target, const Polynomial& coefficients) {
    const auto length = static_cast<slong>(coefficients.size());
    fmpz_poly_fit_length(target, length);
    for (slong power = 0; power < length; ++power) {
        fmpz_set_mpz(target->coeffs + power, coefficients[power].get_mpz_t());
    }
    _fmpz_poly_set_length(target, length);
    _fmpz_poly_normalise(target);
}

Polynomial coefficients_of(const fmpz_poly_struct* polynomial) {
    Polynomial coefficients(polynomial->length);
    for (slong power = 0; power < polynomial->length; ++power) {
        fmpz_get_mpz(coefficients[power].get_mpz_t(), polynomial->coeffs + power);
    }
    return coefficients;
}

Factorisation factorise(const Polynomial& polynomial) {
    const FlintPolynomial whole(polynomial);
    fmpz_poly_factor_t parts;
    fmpz_poly_factor_init(parts);
    fmpz_poly_factor(parts, whole.get());
    Factorisation result;
    fmpz_get_mpz(result.content.get_mpz_t(), &parts->c);
    for (slong index = 0; index < parts->num; ++index) {
        if (fmpz_sgn(fmpz_poly_lead(parts->p + index)) < 0) {
            fmpz_poly_neg(parts->p + index, parts->p + index);
            result.content *= parts->exp[index] % 2 == 0 ? 1 : -1;
        }
        result.factors.push_back({coefficients_of(parts->p + index), parts->exp[index]});
    }
    fmpz_poly_factor_clear(parts);
    std::sort(result.factors.begin(), result.factors.end(), comes_before);
    return result;
}

mpq_class value_at(const Polynomial& polynomial, const mpq_class& point) {
    mpq_class value = unreduced_value(polynomial, point);
    value.canonicalize();
    return value;
}

int sign_at(const Polynomial& polynomial, const mpq_class& point) {
    return sgn(unreduced_value(polynomial, point));
}

bool divides(const Polynomial& divisor, const Polynomial& polynomial) {
    FlintPolynomial quotient;
    return fmpz_poly_divides(quotient.get(), FlintPolynomial(polynomial).get(),
                             FlintPolynomial(divisor).get()) != 0;
}

} // namespace exactsolve::algebra
