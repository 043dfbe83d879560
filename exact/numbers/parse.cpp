#include "exact/numbers/parse.hpp"

#include "exact/numbers/decimal.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <string>

namespace exactsolve {
namespace {

bool take_prefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) {
        return false;
    }
    text.remove_prefix(prefix.size());
    return true;
}

/// Removes a sign, and tells whether it was a minus.
bool take_sign(std::string_view& text) {
    if (take_prefix(text, "+")) {
        return false;
    }
    return take_prefix(text, "-") || take_prefix(text, "\u2212");
}

std::string_view take_digits(std::string_view& text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
}

/// The exponent that is all of `text`, as in "e-9". No text means 0.
std::optional<long> parse_exponent(std::string_view text) {
    if (text.empty()) {
        return 0;
    }
    if (!take_prefix(text, "e") && !take_prefix(text, "E")) {
        return std::nullopt;
    }
    const bool negative = take_sign(text);
    const std::string_view digits = take_digits(text);
    if (digits.empty() || !text.empty()) {
        return std::nullopt;
    }
    long exponent = 0;
    const auto result = std::from_chars(digits.data(), digits.data() + digits.size(), exponent);
    if (result.ec != std::errc{} || exponent > max_decimal_exponent) {
        throw LimitError(fmt::format("the exponent {} is past the limit of {}", in_quotes(digits),
                                     with_commas(max_decimal_exponent)));
    }
    return negative ? -exponent : exponent;
}

std::optional<mpq_class> parse_decimal(std::string_view text) {
    const bool negative = take_sign(text);
    std::string digits(take_digits(text));
    const std::string_view decimals = take_prefix(text, ".") ? take_digits(text) : std::string_view{};
    digits += decimals;
    if (digits.empty()) {
        return std::nullopt;
    }
    const std::optional<long> exponent = parse_exponent(text);
    if (!exponent) {
        return std::nullopt;
    }
    mpq_class value = mpz_class(digits, 10) * power_of_ten(*exponent - static_cast<long>(decimals.size()));
    if (negative) {
        value = -value;
    }
    return value;
}

} // namespace

std::optional<mpq_class> try_parse_rational(std::string_view text) {
    if (text.size() > max_number_length) {
        throw LimitError(
            fmt::format("a number is past the limit of {} characters", with_commas(max_number_length)));
    }
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos) {
        return parse_decimal(text);
    }
    const std::optional<mpq_class> numerator = parse_decimal(text.substr(0, slash));
    const std::optional<mpq_class> denominator = parse_decimal(text.substr(slash + 1));
    if (!numerator || !denominator || *denominator == 0) {
        return std::nullopt;
    }
    return mpq_class(*numerator / *denominator);
}

mpq_class parse_rational(std::string_view text, std::string_view name) {
    const std::optional<mpq_class> value = try_parse_rational(trim(text));
    if (!value) {
        throw InputError(fmt::format("{} must be a number, not {}", name, in_quotes(text)));
    }
    return *value;
}

mpz_class parse_integer(std::string_view text, std::string_view name) {
    const std::optional<mpq_class> value = try_parse_rational(trim(text));
    if (!value || value->get_den() != 1) {
        throw InputError(fmt::format("{} must be a whole number, not {}", name, in_quotes(text)));
    }
    return value->get_num();
}

std::int64_t parse_count(std::string_view text, std::string_view name, std::int64_t most) {
    // Plain digits are by far the commonest spelling, and batches hold millions of them.
    std::int64_t plain = 0;
    const auto result = std::from_chars(text.data(), text.data() + text.size(), plain);
    if (result.ec == std::errc{} && result.ptr == text.data() + text.size() && plain >= 0 && plain <= most) {
        return plain;
    }
    const mpz_class value = parse_integer(text, name);
    if (value < 0) {
        throw InputError(fmt::format("{} must not be negative, but is {}", name, in_quotes(text)));
    }
    if (value > static_cast<long>(most)) {
        throw LimitError(
            fmt::format("{} is {}, past the limit of {}", name, in_quotes(text), with_commas(most)));
    }
    return value.get_si();
}

} // namespace exactsolve
