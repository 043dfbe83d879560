#include "exact/algebra/real_algebraic.hpp"

#include "exact/algebra/flint_polynomial.hpp"
#include "exact/algebra/isolate.hpp"
#include "exact/numbers/decimal.hpp"
#include "support/errors.hpp"

#include <flint/fmpq.h>
#if __has_include(<flint/arb_fmpz_poly.h>)
#include <flint/arb.h>

#include <flint/arb_fmpz_poly.h>
#else
#include <arb_fmpz_poly.h>
#endif

#include <algorithm>

namespace exactsolve::algebra {
namespace {

bool changes_sign(const Polynomial& polynomial, const mpq_class& from, const mpq_class& to) {
    return sign_at(polynomial, from) * sign_at(polynomial, to) < 0;
}

void set_ball(arb_t ball, const mpq_class& number, slong precision) {
    fmpq_t fraction;
    fmpq_init(fraction);
    fmpz_set_mpz(fmpq_numref(fraction), number.get_num_mpz_t());
    fmpz_set_mpz(fmpq_denref(fraction), number.get_den_mpz_t());
    arb_set_fmpq(ball, fraction, precision);
    fmpq_clear(fraction);
}

/// The polynomial's sign from `from` to `to`, or 0 if ball arithmetic does not show that it has just one.
int sign_throughout(const FlintPolynomial& polynomial, const mpq_class& from, const mpq_class& to,
                    slong precision) {
    arb_t span;
    arb_t value;
    arb_init(span);
    arb_init(value);
    set_ball(span, from, precision);
    set_ball(value, to, precision);
    arb_union(span, span, value, precision);
    arb_fmpz_poly_evaluate_arb(value, polynomial.get(), span, precision);
    const int sign = arb_is_positive(value) - arb_is_negative(value);
    arb_clear(span);
    arb_clear(value);
    return sign;
}

/// Whether the bounds alone show that left < right. No irrational number equals a bound.
bool lies_below(const RealAlgebraic& left, const RealAlgebraic& right) {
    return left.is_rational() && right.is_rational() ? left.upper() < right.lower()
                                                     : left.upper() <= right.lower();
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
    constexpr std::size_t least_bits = 52;
    while (((upper_ - lower_) << least_bits) > abs(upper_)) {
        refine(least_bits + 4);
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

bool RealAlgebraic::narrow_by_secant(std::size_t bits) {
    const mpq_class at_lower = value_at(minimal_, lower_);
    const mpq_class share = at_lower / (at_lower - value_at(minimal_, upper_));
    const mpq_class width = (upper_ - lower_) >> bits;
    const mpq_class from = lower_ + width * floor_of(share << bits);
    if (!changes_sign(minimal_, from, from + width)) {
        return false;
    }
    lower_ = from;
    upper_ = from + width;
    return true;
}

// Abbott's quadratic refinement: a guess that is right doubles the bits that the next one tries for.
void RealAlgebraic::refine(std::size_t times) {
    for (std::size_t bits = 2; times > 0 && !is_rational();) {
        bits = std::min(bits, times);
        check_root_precision(minimal_, mpz_sizeinbase(lower_.get_den_mpz_t(), 2) + bits);
        if (bits > 1 && narrow_by_secant(bits)) {
            times -= bits;
            bits *= 2;
        } else {
            const mpq_class middle = (lower_ + upper_) / 2;
            (changes_sign(minimal_, lower_, middle) ? upper_ : lower_) = middle;
            --times;
            bits = std::max<std::size_t>(2, bits / 2);
        }
    }
}

std::pair<mpq_class, mpq_class> RealAlgebraic::short_bounds() const {
    constexpr long most_decimals = 40;
    if (is_rational() || abs(upper_) > power_of_ten(most_decimals)) {
        return {lower_, upper_};
    }
    const std::vector<RealAlgebraic> roots = roots_of(minimal_);
    RealAlgebraic close = *this;

    for (mpz_class scale = 1; scale <= power_of_ten(most_decimals); scale *= 10) {
        for (std::size_t bits = 16; ((close.upper_ - close.lower_) * scale << 8U) > 1; bits *= 2) {
            close.refine(bits);
        }
        mpz_class steps = floor_of(close.upper_ * scale);
        steps -= close < RealAlgebraic(make_fraction(steps, scale)) ? 1 : 0;
        Bounds bounds{make_fraction(steps, scale), make_fraction(steps + 1, scale)};
        const auto is_inside = [&bounds](const RealAlgebraic& root) {
            return RealAlgebraic(bounds.first) < root && root < RealAlgebraic(bounds.second);
        };
        if (std::count_if(roots.begin(), roots.end(), is_inside) == 1) {
            return bounds;
        }
    }
    return {lower_, upper_};
}

int RealAlgebraic::sign_of(const Polynomial& polynomial) const {
    if (is_rational()) {
        return sign_at(polynomial, lower_);
    }
    if (divides(minimal_, polynomial)) {
        return 0;
    }
    const FlintPolynomial coefficients(polynomial);
    RealAlgebraic close = *this;
    for (slong steps = 32;; steps *= 2) {
        if (const int sign = sign_throughout(coefficients, close.lower_, close.upper_, 4 * steps);
            sign != 0) {
            return sign;
        }
        close.refine(steps);
    }
}

int compare(const RealAlgebraic& left, const RealAlgebraic& right) {
    if (lies_below(left, right) || lies_below(right, left)) {
        return lies_below(left, right) ? -1 : 1;
    }
    if (left.minimal_ == right.minimal_ &&
        (left.is_rational() || changes_sign(left.minimal_, std::max(left.lower_, right.lower_),
                                            std::min(left.upper_, right.upper_)))) {
        return 0;
    }
    if (left.is_rational() || right.is_rational()) {
        // The rational one lies between the other's bounds, where that one's polynomial changes sign just
        // once.
        const RealAlgebraic& root = left.is_rational() ? right : left;
        const bool root_is_lower =
            changes_sign(root.minimal_, root.lower_, left.is_rational() ? left.lower_ : right.lower_);
        return root_is_lower == left.is_rational() ? 1 : -1;
    }
    RealAlgebraic first = left;
    RealAlgebraic second = right;
    for (std::size_t bits = 16; !lies_below(first, second) && !lies_below(second, first); bits += bits / 2) {
        first.refine(bits);
        second.refine(bits);
    }
    return lies_below(first, second) ? -1 : 1;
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
    for (RealAlgebraic close = point;; close.refine(64)) {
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
