#include "compare/checker/tokens.hpp"

#include "exact/numbers/parse.hpp"

#include <algorithm>

namespace exactsolve::checker {
namespace {

bool is_space(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

} // namespace

Token TokenReader::next() {
    const auto* const start = std::find_if_not(rest_.begin(), rest_.end(), is_space);
    const auto* const end = std::find_if(start, rest_.end(), is_space);
    const std::string_view space(rest_.begin(), start);
    const std::string_view text(start, end);
    line_ += static_cast<std::size_t>(std::count(space.begin(), space.end(), '\n'));
    rest_.remove_prefix(space.size() + text.size());
    return {space, text, line_};
}

std::optional<mpq_class> number_in(std::string_view token, Fractions fractions) {
    // Judges read ASCII, so the typographic minus that is welcome elsewhere is no sign here.
    const std::string_view letters = fractions == Fractions::allowed ? "0123456789.+-eE/" : "0123456789.+-eE";
    if (token.find_first_not_of(letters) != std::string_view::npos) {
        return std::nullopt;
    }
    return try_parse_rational(token);
}

bool is_integer(std::string_view token) {
    if (token.starts_with('-') || token.starts_with('+')) {
        token.remove_prefix(1);
    }
    return !token.empty() && token.find_first_not_of("0123456789") == std::string_view::npos;
}

} // namespace exactsolve::checker
