#pragma once

#include "exact/algebra/polynomial.hpp"

#include <cstddef>
#include <memory>
#include <utility>

namespace exactsolve::algebra {

/// No arithmetic gives a function of a higher degree; it throws LimitError instead.
inline constexpr long max_function_degree = 1000;

/// A quotient of polynomials in one variable, in lowest terms.
/// A constant is held as a plain rational, and costs little more than one.
class RationalFunction {
public:
    RationalFunction() = default;
    RationalFunction(int constant) : constant_(constant) {}
    RationalFunction(double) = delete;
    /// `constant` is in lowest terms.
    RationalFunction(mpq_class constant) : constant_(std::move(constant)) {}
    explicit RationalFunction(const Polynomial& polynomial);

    [[nodiscard]] static RationalFunction variable();

    [[nodiscard]] bool is_constant() const { return !quotient_; }
    [[nodiscard]] bool is_zero() const { return is_constant() && sgn(constant_) == 0; }
    /// Throws std::logic_error unless is_constant().
    [[nodiscard]] const mpq_class& constant() const;

    [[nodiscard]] Polynomial numerator() const;
    /// Its last coefficient is positive.
    [[nodiscard]] Polynomial denominator() const;
    /// The larger of the two polynomials' degrees.
    [[nodiscard]] long degree() const;
    /// The length of the longest coefficient.
    [[nodiscard]] std::size_t bits() const;

    /// Throws InputError at a pole.
    [[nodiscard]] mpq_class at(const mpq_class& point) const;

    friend RationalFunction operator+(const RationalFunction& left, const RationalFunction& right);
    friend RationalFunction operator-(const RationalFunction& left, const RationalFunction& right);
    friend RationalFunction operator*(const RationalFunction& left, const RationalFunction& right);
    /// Throws InputError if `right` is the zero function.
    friend RationalFunction operator/(const RationalFunction& left, const RationalFunction& right);
    friend bool operator==(const RationalFunction& left, const RationalFunction& right);

    RationalFunction operator-() const { return RationalFunction() - *this; }
    RationalFunction& operator+=(const RationalFunction& other) { return *this = *this + other; }
    RationalFunction& operator-=(const RationalFunction& other) { return *this = *this - other; }
    RationalFunction& operator*=(const RationalFunction& other) { return *this = *this * other; }
    RationalFunction& operator/=(const RationalFunction& other) { return *this = *this / other; }

private:
    struct Quotient;

    explicit RationalFunction(std::shared_ptr<const Quotient> quotient);
    [[nodiscard]] std::shared_ptr<const Quotient> as_quotient() const;
    template <class Operation>
    [[nodiscard]] RationalFunction combine(const RationalFunction& right, Operation operation) const;

    mpq_class constant_;
    /// Null exactly when the function is constant.
    std::shared_ptr<const Quotient> quotient_;
};

} // namespace exactsolve::algebra
