#include "compare/checker/check.hpp"

#include "compare/checker/tokens.hpp"
#include "exact/numbers/decimal.hpp"
#include "exact/numbers/parse.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace exactsolve::checker {
namespace {

bool has_tolerance(const Rules& rules) {
    return rules.absolute_tolerance || rules.relative_tolerance;
}

bool is_fraction_over_zero(std::string_view token) {
    const std::size_t slash = token.find('/');
    return slash != std::string_view::npos && is_integer(token.substr(0, slash)) &&
           number_in(token.substr(slash + 1), Fractions::refused) == 0;
}

/// The number that an answer's token stands for, or nothing if it is compared as text.
std::optional<mpq_class> expected_number(std::string_view token, const Rules& rules) {
    if (!has_tolerance(rules) && token.find('/') == std::string_view::npos) {
        return std::nullopt;
    }
    std::optional<mpq_class> number = number_in(token, Fractions::allowed);
    if (number || !has_tolerance(rules)) {
        return number;
    }
    // Left as text, a jury's solution that broke down would accept each solution that broke down alike.
    const std::string word = lower_case(token);
    if (word == "nan" || word == "-nan" || is_fraction_over_zero(token)) {
        throw InputError(in_quotes(token) + " is not a number");
    }
    return std::nullopt;
}

bool is_within_tolerance(const mpq_class& error, const mpq_class& expected, const Rules& rules) {
    return error <= rules.absolute_tolerance.value_or(0) ||
           error <= rules.relative_tolerance.value_or(0) * abs(expected);
}

Judgement judge_number(std::string_view found, std::string_view wanted, const mpq_class& expected,
                       const Rules& rules) {
    const bool wants_fraction = wanted.find('/') != std::string_view::npos;
    std::optional<mpq_class> value;
    try {
        value = number_in(found, wants_fraction ? Fractions::allowed : Fractions::refused);
    } catch (const LimitError& error) {
        return {Verdict::malformed_output, error.what()};
    }
    if (!value) {
        return {Verdict::malformed_output, "that is not a finite decimal number"};
    }
    const mpq_class error = abs(*value - expected);
    if (rules.exact_integers && is_integer(wanted)) {
        if (!is_integer(found)) {
            return {Verdict::malformed_output, "that is not an integer"};
        }
        return {error == 0 ? Verdict::accepted : Verdict::wrong_answer, "integers must be equal"};
    }
    if (is_within_tolerance(error, expected, rules)) {
        return {Verdict::accepted, ""};
    }
    std::string message = "absolute error " + to_scientific(error, 3);
    if (expected != 0) {
        message += ", relative error " + to_scientific(error / abs(expected), 3);
    }
    return {Verdict::wrong_answer, message};
}

Judgement judge_token(const Token& found, const Token& wanted, const std::optional<mpq_class>& expected,
                      const Rules& rules) {
    if (found.text.empty() != wanted.text.empty()) {
        return {Verdict::malformed_output,
                found.text.empty() ? "the output is too short" : "the output is too long"};
    }
    if (rules.space_sensitive && found.space_before != wanted.space_before) {
        return {Verdict::malformed_output, "the white space before it differs"};
    }
    if (found.text == wanted.text) {
        return {Verdict::accepted, ""};
    }
    if (expected) {
        return judge_number(found.text, wanted.text, *expected, rules);
    }
    const bool same_word = !rules.case_sensitive && lower_case(found.text) == lower_case(wanted.text);
    return {same_word ? Verdict::accepted : Verdict::wrong_answer, "the text differs"};
}

std::string described(const Token& token) {
    return token.text.empty() ? "the end" : in_quotes(token.text);
}

} // namespace

mpq_class parse_tolerance(std::string_view text, std::string_view name) {
    mpq_class tolerance = parse_rational(text, name);
    if (tolerance < 0) {
        throw InputError(fmt::format("{} must not be negative", name));
    }
    return tolerance;
}

Judgement check_output(std::string_view output, std::string_view answer, const Rules& rules,
                       const std::string& answer_name) {
    const std::string decoded_answer = decode_text(answer);
    const std::string decoded_output = decode_text(output);
    TokenReader output_tokens(decoded_output);
    TokenReader answer_tokens(decoded_answer);
    std::optional<Judgement> rejection;
    for (std::size_t count = 0;; ++count) {
        // The answer is read to its end after a rejection too, as a fault of the jury's comes first.
        const Token wanted = answer_tokens.next();
        const std::optional<mpq_class> expected =
            at_location({answer_name, wanted.line}, [&] { return expected_number(wanted.text, rules); });
        if (!rejection) {
            const Token found = output_tokens.next();
            if (const Judgement judgement = judge_token(found, wanted, expected, rules);
                judgement.verdict != Verdict::accepted) {
                rejection = {judgement.verdict,
                             fmt::format("token {} (line {} of the output): expected {}, found {}: {}",
                                         count + 1, found.line, described(wanted), described(found),
                                         judgement.message)};
            }
        }
        if (wanted.text.empty()) {
            return rejection.value_or(
                Judgement{Verdict::accepted, fmt::format("{} token{}", count, count == 1 ? "" : "s")});
        }
    }
}

} // namespace exactsolve::checker
