#include "exact/algebra/rational_function.hpp"

#include "exact/algebra/flint_polynomial.hpp"
#include "support/errors.hpp"

#include <flint/fmpz_poly_q.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace exactsolve::algebra {

struct RationalFunction::Quotient {
    Quotient() { fmpz_poly_q_init(&parts); }
    Quotient(const Quotient&) = delete;
    Quotient& operator=(const Quotient&) = delete;
    ~Quotient() { fmpz_poly_q_clear(&parts); }

    [[nodiscard]] long degree() const { return std::max(parts.num->length, parts.den->length) - 1; }

    fmpz_poly_q_struct parts{};
};

RationalFunction::RationalFunction(std::shared_ptr<const Quotient> quotient) {
    if (quotient->degree() > max_function_degree) {
        throw LimitError(fmt::format("a formula's degree passes the limit of {}", max_function_degree));
    }
    if (quotient->degree() > 0) {
        quotient_ = std::move(quotient);
    } else if (quotient->parts.num->length > 0) {
        fmpz_get_mpz(constant_.get_num_mpz_t(), quotient->parts.num->coeffs);
        fmpz_get_mpz(constant_.get_den_mpz_t(), quotient->parts.den->coeffs);
    }
}

RationalFunction::RationalFunction(const Polynomial& polynomial) {
    auto quotient = std::make_shared<Quotient>();
    assign(quotient->parts.num, polynomial);
    *this = RationalFunction(std::move(quotient));
}

RationalFunction RationalFunction::variable() {
    return RationalFunction(Polynomial{0, 1});
}

std::shared_ptr<const RationalFunction::Quotient> RationalFunction::as_quotient() const {
    if (quotient_) {
        return quotient_;
    }
    auto quotient = std::make_shared<Quotient>();
    assign(quotient->parts.num, {constant_.get_num()});
    assign(quotient->parts.den, {constant_.get_den()});
    return quotient;
}

template <class Operation>
RationalFunction RationalFunction::combine(const RationalFunction& right, Operation operation) const {
    auto result = std::make_shared<Quotient>();
    operation(&result->parts, &as_quotient()->parts, &right.as_quotient()->parts);
    return RationalFunction(std::move(result));
}

const mpq_class& RationalFunction::constant() const {
    if (quotient_) {
        throw std::logic_error("a function of the parameter was taken for a number");
    }
    return constant_;
}

Polynomial RationalFunction::numerator() const {
    return coefficients_of(as_quotient()->parts.num);
}

Polynomial RationalFunction::denominator() const {
    return coefficients_of(as_quotient()->parts.den);
}

long RationalFunction::degree() const {
    return quotient_ ? quotient_->degree() : 0;
}

std::size_t RationalFunction::bits() const {
    if (!quotient_) {
        return std::max(mpz_sizeinbase(constant_.get_num_mpz_t(), 2),
                        mpz_sizeinbase(constant_.get_den_mpz_t(), 2));
    }
    return std::max(std::labs(fmpz_poly_max_bits(quotient_->parts.num)),
                    std::labs(fmpz_poly_max_bits(quotient_->parts.den)));
}

mpq_class RationalFunction::at(const mpq_class& point) const {
    if (!quotient_) {
        return constant_;
    }
    const mpq_class divisor = value_at(denominator(), point);
    if (divisor == 0) {
        throw InputError("division by zero");
    }
    return value_at(numerator(), point) / divisor;
}

RationalFunction operator+(const RationalFunction& left, const RationalFunction& right) {
    if (left.is_zero() || right.is_zero()) {
        return left.is_zero() ? right : left;
    }
    if (left.is_constant() && right.is_constant()) {
        return mpq_class(left.constant_ + right.constant_);
    }
    return left.combine(right, fmpz_poly_q_add);
}

RationalFunction operator-(const RationalFunction& left, const RationalFunction& right) {
    if (left.is_constant() && right.is_constant()) {
        return mpq_class(left.constant_ - right.constant_);
    }
    return right.is_zero() ? left : left.combine(right, fmpz_poly_q_sub);
}

RationalFunction operator*(const RationalFunction& left, const RationalFunction& right) {
    if (left.is_zero() || right.is_zero()) {
        return {};
    }
    if (left.is_constant() && right.is_constant()) {
        return mpq_class(left.constant_ * right.constant_);
    }
    return left.combine(right, fmpz_poly_q_mul);
}

RationalFunction operator/(const RationalFunction& left, const RationalFunction& right) {
    if (right.is_zero()) {
        throw InputError("division by zero");
    }
    if (left.is_constant() && right.is_constant()) {
        return mpq_class(left.constant_ / right.constant_);
    }
    return left.combine(right, fmpz_poly_q_div);
}

bool operator==(const RationalFunction& left, const RationalFunction& right) {
    if (left.quotient_ && right.quotient_) {
        return fmpz_poly_q_equal(&left.quotient_->parts, &right.quotient_->parts) != 0;
    }
    return left.is_constant() && right.is_constant() && left.constant_ == right.constant_;
}

} // namespace exactsolve::algebra
