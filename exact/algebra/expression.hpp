#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace exactsolve::algebra {

inline constexpr std::size_t max_expression_depth = 200;

/// A formula as it was written.
struct Expression {
    enum class Kind { number, name, call, sum, product, negation, reciprocal, power };

    Kind kind = Kind::number;
    mpq_class number = 0;
    /// Of a name, or of the function called.
    std::string name = {};
    /// A call's first argument as text, for it may be a path such as Y.bet.X.call.
    std::string subject = {};
    /// A power's are its base and exponent; a call's are the arguments after the first.
    std::vector<Expression> operands = {};
};

enum class Relation { less, at_most, equal, unequal, at_least, greater };

/// Comparisons in a row, as in 0 < a <= b: relations[i] stands between terms[i] and terms[i + 1].
struct Chain {
    std::vector<Expression> terms;
    std::vector<Relation> relations;
};

/// Reads numbers, names, calls, + - * / ^ and brackets. Decimals are exact.
/// Throws InputError, or LimitError past max_expression_depth.
[[nodiscard]] Expression parse_expression(std::string_view text);

/// Reads one expression, or several joined by == != < <= > >=.
[[nodiscard]] Chain parse_chain(std::string_view text);

/// Whether the text can be a name in an expression: letters, digits and _, not starting with a digit.
[[nodiscard]] bool is_name(std::string_view text);

/// Every part of the given kind, the expression itself included, from left to right.
[[nodiscard]] std::vector<const Expression*> parts_of(const Expression& expression, Expression::Kind kind);

[[nodiscard]] std::string_view symbol_of(Relation relation);

/// Whether `left relation right` holds, given the sign of left - right.
[[nodiscard]] bool holds(Relation relation, int sign);

} // namespace exactsolve::algebra
