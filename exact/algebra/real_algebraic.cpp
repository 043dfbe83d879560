#include "exact/algebra/real_algebraic.hpp"

#include "exact/algebra/flint_polynomial.hpp"
#include "exact/numbers/decimal.hpp"
#include "support/errors.hpp"

#if __has_include(<flint/arb_fmpz_poly.h>)
#include <flint/acb.h>
#include <flint/arb_fmpz_poly.h>
#else
#include <arb_fmpz_poly.h>
#endif
#include <flint/fmpq.h>

#include <algorithm>
#include <array>

namespace exactsolve::algebra {
namespace {

using Bounds = std::pair<mpq_class, mpq_class>;

mpq_class to_rational(const arf_t number) {
    fmpq_t fraction;
    fmpq_init(fraction);
    arf_get_fmpq(fraction, number);
    mpq_class result;
    fmpz_get_mpz(result.get_num_mpz_t(), fmpq_numref(fraction));
    fmpz_get_mpz(result.get_den_mpz_t(), fmpq_denref(fraction));
    fmpq_clear(fraction);
    return result;
}

Bounds bounds_of(const arb_t ball) {
    arf_t radius;
    arf_init(radius);
    arf_set_mag(radius, arb_radref(ball));
    const mpq_class middle = to_rational(arb_midref(ball));
    const mpq_class reach = to_rational(radius);
    arf_clear(radius);
    return {middle - reach, middle + reach};
}

/// Arb encloses every root of a squarefree polynomial apart from the others, and marks the real ones.
std::vector<Bounds> isolate_real_roots(const Polynomial& irreducible) {
    constexpr slong precision_bits = 64;
    const auto degree = static_cast<slong>(irreducible.size()) - 1;
    acb_ptr roots = _acb_vec_init(degree);
    arb_fmpz_poly_complex_roots(roots, FlintPolynomial(irreducible).get(), 0, precision_bits);
    std::vector<Bounds> real;
    for (slong index = 0; index < degree; ++index) {
        if (acb_is_real(roots + index) != 0) {
            real.push_back(bounds_of(acb_realref(roots + index)));
        }
    }
    _acb_vec_clear(roots, degree);
    return real;
}

bool changes_sign(const Polynomial& polynomial, const mpq_class& from, const mpq_class& to) {
    return sgn(value_at(polynomial, from)) * sgn(value_at(polynomial, to)) < 0;
}

/// Bounds on the polynomial's values from `from` to `to`, by Horner's rule on intervals.
Bounds enclose(const Polynomial& polynomial, const mpq_class& from, const mpq_class& to) {
    Bounds range{0, 0};
    for (auto coefficient = polynomial.rbegin(); coefficient != polynomial.rend(); ++coefficient) {
        const std::array<mpq_class, 4> products{range.first * from, range.first * to, range.second * from,
                                                range.second * to};
        const auto [least, most] = std::minmax_element(products.begin(), products.end());
        range = {*least + *coefficient, *most + *coefficient};
    }
    return range;
}

void refine_times(RealAlgebraic& number, std::size_t times) {
    for (std::size_t step = 0; step < times; ++step) {
        number.refine();
    }
}

mpz_class floor_of(const mpq_class& value) {
    mpz_class whole;
    mpz_fdiv_q(whole.get_mpz_t(), value.get_num_mpz_t(), value.get_den_mpz_t());
    return whole;
}

} // namespace

RealAlgebraic::RealAlgebraic(const mpq_class& rational)
    : minimal_{-rational.get_num(), rational.get_den()}, lower_(rational), upper_(rational) {}

RealAlgebraic::RealAlgebraic(Polynomial minimal, mpq_class lower, mpq_class upper)
    : minimal_(std::move(minimal)), lower_(std::move(lower)), upper_(std::move(upper)) {
    if (!changes_sign(minimal_, lower_, upper_)) {
        throw std::logic_error("an isolating interval holds no root");
    }
}

std::vector<RealAlgebraic> RealAlgebraic::roots_of(const Polynomial& polynomial) {
    std::vector<RealAlgebraic> roots;
    for (const Factor& factor : factorise(polynomial).factors) {
        if (factor.base.size() == 2) {
            roots.emplace_back(make_fraction(-factor.base[0], factor.base[1]));
            continue;
        }
        for (const Bounds& bounds : isolate_real_roots(factor.base)) {
            roots.push_back({factor.base, bounds.first, bounds.second});
        }
    }
    std::sort(roots.begin(), roots.end());
    return roots;
}

void RealAlgebraic::refine() {
    if (!is_rational()) {
        const mpq_class middle = (lower_ + upper_) / 2;
        (changes_sign(minimal_, lower_, middle) ? upper_ : lower_) = middle;
    }
}

std::pair<mpq_class, mpq_class> RealAlgebraic::short_bounds() const {
    if (is_rational()) {
        return {lower_, upper_};
    }
    const std::vector<RealAlgebraic> roots = roots_of(minimal_);
    RealAlgebraic close = *this;
    for (mpz_class scale = 1;; scale *= 10) {
        while (floor_of(close.lower_ * scale) != floor_of(close.upper_ * scale)) {
            close.refine();
        }
        const mpz_class steps = floor_of(close.lower_ * scale);
        Bounds bounds{make_fraction(steps, scale), make_fraction(steps + 1, scale)};
        const auto is_inside = [&bounds](const RealAlgebraic& root) {
            return RealAlgebraic(bounds.first) < root && root < RealAlgebraic(bounds.second);
        };
        if (std::count_if(roots.begin(), roots.end(), is_inside) == 1) {
            return bounds;
        }
    }
}

int RealAlgebraic::sign_of(const Polynomial& polynomial) const {
    if (is_rational()) {
        return sgn(value_at(polynomial, lower_));
    }
    if (divides(minimal_, polynomial)) {
        return 0;
    }
    RealAlgebraic close = *this;
    for (std::size_t steps = 8;; steps *= 2) {
        const Bounds range = enclose(polynomial, close.lower_, close.upper_);
        if (sgn(range.first) == sgn(range.second)) {
            return sgn(range.first);
        }
        refine_times(close, steps);
    }
}

int compare(const RealAlgebraic& left, const RealAlgebraic& right) {
    if (left.upper_ < right.lower_ || right.upper_ < left.lower_) {
        return left.upper_ < right.lower_ ? -1 : 1;
    }
    if (left.minimal_ == right.minimal_ &&
        (left.is_rational() || changes_sign(left.minimal_, std::max(left.lower_, right.lower_),
                                            std::min(left.upper_, right.upper_)))) {
        return 0;
    }
    RealAlgebraic first = left;
    RealAlgebraic second = right;
    while (first.lower_ <= second.upper_ && second.lower_ <= first.upper_) {
        first.refine();
        second.refine();
    }
    return first.upper_ < second.lower_ ? -1 : 1;
}

std::string to_decimal(const RationalFunction& function, const RealAlgebraic& point, std::size_t decimals) {
    if (point.is_rational() || function.is_constant()) {
        return exactsolve::to_decimal(function.at(point.lower()), decimals);
    }
    const int denominator_sign = point.sign_of(function.denominator());
    if (denominator_sign == 0) {
        throw InputError("division by zero");
    }
    const auto side_of = [&](const mpq_class& level) {
        return point.sign_of((function - level).numerator()) * denominator_sign;
    };
    const mpq_class unit = power_of_ten(-static_cast<long>(decimals));
    // A nearby value only suggests the digits; exact signs accept them.
    for (RealAlgebraic close = point;; refine_times(close, 64)) {
        if (value_at(function.denominator(), close.lower()) == 0) {
            continue;
        }
        const mpq_class rounded = round_to_even(function.at(close.lower()) / unit) * unit;
        const mpq_class least = rounded - unit / 2;
        const mpq_class most = rounded + unit / 2;
        const int from_least = side_of(least);
        const int from_most = side_of(most);
        if (from_least == 0 || from_most == 0) {
            return exactsolve::to_decimal(from_least == 0 ? least : most, decimals);
        }
        if (from_least != from_most) {
            return exactsolve::to_decimal(rounded, decimals);
        }
    }
}

} // namespace exactsolve::algebra
