#include "exact/algebra/isolate.hpp"

#include "exact/algebra/flint_polynomial.hpp"
#include "exact/numbers/decimal.hpp"
#include "support/errors.hpp"

#include <algorithm>
#include <climits>

namespace exactsolve::algebra {
namespace {

long bit_length(const mpz_class& number) {
    return static_cast<long>(mpz_sizeinbase(number.get_mpz_t(), 2));
}

/// The number of positive roots is this, less an even number.
std::size_t sign_changes(const Polynomial& polynomial) {
    std::size_t changes = 0;
    int last = 0;
    for (const mpz_class& coefficient : polynomial) {
        changes += sgn(coefficient) * last < 0 ? 1 : 0;
        last = coefficient == 0 ? last : sgn(coefficient);
    }
    return changes;
}

/// p(x + step).
Polynomial shifted(const Polynomial& polynomial, const mpz_class& step) {
    FlintPolynomial result(polynomial);
    const FlintPolynomial amount({step});
    if (step != 0) {
        fmpz_poly_taylor_shift(result.get(), result.get(), amount.get()->coeffs);
    }
    return coefficients_of(result.get());
}

/// p(factor * x).
Polynomial stretched(Polynomial polynomial, const mpz_class& factor) {
    mpz_class power = 1;
    for (mpz_class& coefficient : polynomial) {
        coefficient *= power;
        power *= factor;
    }
    return polynomial;
}

/// x^degree * p(1/x).
Polynomial reversed(const Polynomial& polynomial) {
    return {polynomial.rbegin(), polynomial.rend()};
}

/// Every positive root is below 2 to this power, by Kioustelidis's bound. The signs must change.
long log_of_root_bound(const Polynomial& polynomial) {
    const auto degree = static_cast<long>(polynomial.size()) - 1;
    long most = LONG_MIN;
    for (long power = 0; power < degree; ++power) {
        if (sgn(polynomial[power]) == -sgn(polynomial.back())) {
            const long ratio = bit_length(polynomial[power]) - bit_length(polynomial.back()) + 1;
            const long order = degree - power;
            most = std::max(most, (ratio > 0 ? ratio + order - 1 : ratio) / order);
        }
    }
    return most + 1;
}

/// The positive roots t of `polynomial` stand for the roots (a t + b)/(c t + d) of the original.
struct Branch {
    Polynomial polynomial;
    mpz_class a = 1;
    mpz_class b = 0;
    mpz_class c = 0;
    mpz_class d = 1;

    [[nodiscard]] Branch above(const mpz_class& start) const {
        return {shifted(polynomial, start), a, a * start + b, c, c * start + d};
    }

    [[nodiscard]] Branch below_one() const { return Branch{reversed(polynomial), b, a, d, c}.above(1); }

    [[nodiscard]] Bounds bounds() const {
        const mpz_class far = mpz_class(1) << std::max(0L, log_of_root_bound(polynomial));
        const mpq_class first = make_fraction(b, d);
        const mpq_class second = make_fraction(a * far + b, c * far + d);
        return {std::min(first, second), std::max(first, second)};
    }
};

/// Vincent's method of continued fractions. No root is rational, so none falls on a cut.
std::vector<Bounds> isolate_positive_roots(const Polynomial& irreducible) {
    std::vector<Bounds> roots;
    std::vector<Branch> waiting{{irreducible}};
    std::size_t cuts = 0;
    while (!waiting.empty()) {
        Branch branch = std::move(waiting.back());
        waiting.pop_back();
        const std::size_t changes = sign_changes(branch.polynomial);
        if (changes == 1) {
            roots.push_back(branch.bounds());
        } else if (changes > 1) {
            check_root_precision(irreducible, bit_length(branch.d));
            if (++cuts * irreducible.size() > max_root_cuts_times_degree) {
                throw LimitError(
                    "a polynomial's roots lie too close together to be told apart within the limit");
            }
            if (const long skip = -log_of_root_bound(reversed(branch.polynomial)); skip > 0) {
                check_root_precision(irreducible, skip);
                branch = branch.above(mpz_class(1) << skip);
            }
            waiting.push_back(branch.above(1));
            waiting.push_back(branch.below_one());
        }
    }
    return roots;
}

} // namespace

void check_root_precision(const Polynomial& polynomial, std::size_t bits) {
    if (bits > max_root_bits || bits * (polynomial.size() - 1) > max_root_bits_times_degree) {
        throw LimitError("an irrational root would need more digits than the limit allows");
    }
}

std::vector<Bounds> isolate_real_roots(const Polynomial& irreducible) {
    std::vector<Bounds> roots = isolate_positive_roots(irreducible);
    for (const Bounds& mirrored : isolate_positive_roots(stretched(irreducible, -1))) {
        roots.emplace_back(-mirrored.second, -mirrored.first);
    }
    return roots;
}

bool may_have_root_between(const Polynomial& polynomial, const mpq_class& from,
                           const std::optional<mpq_class>& to) {
    // Over a common denominator the ends are whole; then move them to 0 and 1, and 1 to infinity.
    const mpz_class denominator = lcm(from.get_den(), to.value_or(0).get_den());
    const mpq_class start = from * denominator;
    const Polynomial from_start =
        shifted(reversed(stretched(reversed(polynomial), denominator)), start.get_num());
    if (!to) {
        return sign_changes(from_start) > 0;
    }
    const mpq_class width = *to * denominator - start;
    return sign_changes(shifted(reversed(stretched(from_start, width.get_num())), 1)) > 0;
}

} // namespace exactsolve::algebra
