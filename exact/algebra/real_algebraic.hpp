#pragma once

#include "exact/algebra/rational_function.hpp"

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace exactsolve::algebra {

/// A real root of a polynomial with whole coefficients, held exactly.
class RealAlgebraic {
public:
    RealAlgebraic(const mpq_class& rational = 0);

    /// The different real roots of a polynomial that is not 0, rising. It factorises the polynomial.
    [[nodiscard]] static std::vector<RealAlgebraic> roots_of(const Polynomial& polynomial);

    [[nodiscard]] bool is_rational() const { return minimal_.size() == 2; }
    [[nodiscard]] const Polynomial& minimal_polynomial() const { return minimal_; }
    /// Both bounds equal a rational number. An irrational one is its polynomial's only root between them,
    /// and they agree to 50 bits or more.
    [[nodiscard]] const mpq_class& lower() const { return lower_; }
    [[nodiscard]] const mpq_class& upper() const { return upper_; }
    /// Halves the distance between the bounds, `times` over. Throws LimitError past max_root_bits.
    void refine(std::size_t times = 1);

    /// Bounds with as few decimals as isolate it from its polynomial's other roots, if a few do.
    [[nodiscard]] std::pair<mpq_class, mpq_class> short_bounds() const;

    /// The sign of `polynomial` at this number: -1, 0 or 1.
    [[nodiscard]] int sign_of(const Polynomial& polynomial) const;

    /// -1, 0 or 1.
    friend int compare(const RealAlgebraic& left, const RealAlgebraic& right);
    friend bool operator==(const RealAlgebraic& left, const RealAlgebraic& right) {
        return compare(left, right) == 0;
    }
    friend bool operator<(const RealAlgebraic& left, const RealAlgebraic& right) {
        return compare(left, right) < 0;
    }

private:
    RealAlgebraic(Polynomial minimal, mpq_class lower, mpq_class upper);
    /// Keeps the one of 2^bits equal parts that the secant points to, if the root is in it.
    bool narrow_by_secant(std::size_t bits);

    Polynomial minimal_;
    mpq_class lower_;
    mpq_class upper_;
};

/// The function's value at `point`, rounded once, ties to even. Throws InputError at a pole.
[[nodiscard]] std::string to_decimal(const RationalFunction& function, const RealAlgebraic& point,
                                     std::size_t decimals);

} // namespace exactsolve::algebra
