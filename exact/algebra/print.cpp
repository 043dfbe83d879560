#include "exact/algebra/print.hpp"

#include "exact/numbers/decimal.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace exactsolve::algebra {
namespace {

struct Printer {
    std::string_view variable;
    bool latex;

    [[nodiscard]] std::string raised(const std::string& base, long exponent) const {
        if (exponent == 1) {
            return base;
        }
        return latex ? fmt::format("{}^{{{}}}", base, exponent) : fmt::format("{}^{}", base, exponent);
    }

    [[nodiscard]] std::string product(const std::vector<std::string>& parts) const {
        std::string text;
        for (const std::string& part : parts) {
            text += (text.empty() ? "" : latex ? " " : "*") + part;
        }
        return text.empty() ? "1" : text;
    }

    [[nodiscard]] std::string monomial(const mpz_class& size, long power) const {
        std::vector<std::string> parts;
        if (size != 1) {
            parts.push_back(size.get_str());
        }
        if (power > 0) {
            parts.push_back(raised(std::string(variable), power));
        }
        return product(parts);
    }

    /// From the highest power down, or the other way if that would start with a minus sign.
    [[nodiscard]] std::string expanded(const Polynomial& polynomial) const {
        const auto degree = static_cast<long>(polynomial.size()) - 1;
        std::string text;
        for (long step = 0; step <= degree; ++step) {
            const long power = polynomial.back() > 0 ? degree - step : step;
            const mpz_class& coefficient = polynomial[power];
            if (coefficient < 0) {
                text += (text.empty() ? "-" : " - ") + monomial(-coefficient, power);
            } else if (coefficient > 0) {
                text += (text.empty() ? "" : " + ") + monomial(coefficient, power);
            }
        }
        return text;
    }

    [[nodiscard]] std::vector<std::string> parts(const Factorisation& whole, bool may_stand_bare) const {
        std::vector<std::string> texts;
        if (abs(whole.content) != 1) {
            texts.push_back(mpz_class(abs(whole.content)).get_str());
        }
        const bool alone = may_stand_bare && texts.empty() && whole.factors.size() == 1;
        for (const Factor& factor : whole.factors) {
            const bool bare = factor.base == Polynomial{0, 1} || (alone && factor.exponent == 1);
            const std::string base = expanded(factor.base);
            texts.push_back(raised(bare ? base : "(" + base + ")", factor.exponent));
        }
        return texts;
    }
};

/// Writes -(t - 1) as (1 - t).
void absorb_minus_sign(Factorisation& numerator) {
    for (Factor& factor : numerator.factors) {
        if (numerator.content < 0 && factor.exponent % 2 == 1 && factor.base.front() < 0) {
            numerator.content = -numerator.content;
            for (mpz_class& coefficient : factor.base) {
                coefficient = -coefficient;
            }
        }
    }
}

} // namespace

std::string to_text(const RationalFunction& function, std::string_view variable, Notation notation) {
    const Printer printer{variable, notation == Notation::latex};
    if (function.is_constant() && (!printer.latex || function.is_zero())) {
        return function.constant().get_str();
    }
    Factorisation numerator = factorise(function.numerator());
    absorb_minus_sign(numerator);
    const std::string sign = numerator.content < 0 ? "-" : "";
    const std::vector<std::string> below = printer.parts(factorise(function.denominator()), printer.latex);
    const std::string above =
        printer.product(printer.parts(numerator, below.empty() ? sign.empty() : printer.latex));
    if (below.empty()) {
        return sign + above;
    }
    if (printer.latex) {
        return fmt::format("{}\\frac{{{}}}{{{}}}", sign, above, printer.product(below));
    }
    return sign + above + "/" + (below.size() == 1 ? below.front() : "(" + printer.product(below) + ")");
}

std::string to_text(const RealAlgebraic& number, std::string_view variable, Notation notation) {
    if (number.is_rational()) {
        return to_text(RationalFunction(number.lower()), variable, notation);
    }
    const Printer printer{variable, notation == Notation::latex};
    const auto [lower, upper] = number.short_bounds();
    return fmt::format("{}({}, {}, {})", printer.latex ? "\\mathrm{root}" : "root",
                       printer.expanded(number.minimal_polynomial()), lower.get_str(), upper.get_str());
}

std::string to_text(const Interval& range, std::string_view variable, Notation notation) {
    const bool latex = notation == Notation::latex;
    const auto number = [&](const End& end) { return to_text(end.at, variable, notation); };
    const auto below = [latex](bool closed) {
        return latex ? (closed ? "\\le" : "\\lt") : (closed ? "<=" : "<");
    };
    if (range.is_point()) {
        return fmt::format("{} {} {}", variable, latex ? "=" : "==", number(*range.lower));
    }
    if (range.lower && range.upper) {
        return fmt::format("{} {} {} {} {}", number(*range.lower), below(range.lower->closed), variable,
                           below(range.upper->closed), number(*range.upper));
    }
    if (range.upper) {
        return fmt::format("{} {} {}", variable, below(range.upper->closed), number(*range.upper));
    }
    if (range.lower) {
        const bool closed = range.lower->closed;
        return fmt::format("{} {} {}", variable, latex ? (closed ? "\\ge" : "\\gt") : (closed ? ">=" : ">"),
                           number(*range.lower));
    }
    return fmt::format("-{0} {1} {2} {1} {0}", latex ? "\\infty" : "inf", below(false), variable);
}

} // namespace exactsolve::algebra
