#include "float/pascal.hpp"

#include <algorithm>
#include <limits>
#include <vector>

namespace exactsolve {
namespace {

template <class Number>
bool is_infinite(const Number& number) {
    return number == static_cast<Number>(std::numeric_limits<float>::infinity());
}

/// Builds the left half of each row in turn, until `find` names a column in one.
template <class Number, class Find>
TriangleEntry search_triangle(const Find& find) {
    std::vector<Number> half{Number(1)};
    for (std::int64_t row = 1;; ++row) {
        if (row % 2 == 0) {
            // The old row's two middle entries are equal.
            half.push_back(half.back());
        }
        for (std::size_t column = half.size() - 1; column >= 1; --column) {
            half[column] += half[column - 1];
        }
        if (const std::optional<std::int64_t> column = find(row, half)) {
            return {row, *column};
        }
    }
}

} // namespace

mpz_class exact_binomial(TriangleEntry entry) {
    mpz_class value;
    mpz_bin_uiui(value.get_mpz_t(), entry.row, entry.column);
    return value;
}

std::optional<mpz_class> pascal_binomial(Format format, TriangleEntry entry) {
    if (entry.column > entry.row) {
        return 0;
    }
    // The triangle's additions are symmetric, so the nearer side gives the same bits.
    const std::int64_t column = std::min(entry.column, entry.row - entry.column);
    return with_format(format, [&]<class Number>(Number) -> std::optional<mpz_class> {
        // After `step` steps, diagonal[k] is C(step + k, k).
        std::vector<Number> diagonal(static_cast<std::size_t>(column) + 1, Number(1));
        for (std::int64_t step = 1; step <= entry.row - column; ++step) {
            for (std::size_t index = 1; index < diagonal.size(); ++index) {
                diagonal[index] += diagonal[index - 1];
            }
            if (is_infinite(diagonal.back())) {
                return std::nullopt;
            }
        }
        return exact_whole_value(diagonal.back());
    });
}

TriangleEntry first_rounded_entry(Format format) {
    return with_format(format, []<class Number>(Number) {
        return search_triangle<Number>([](std::int64_t row, const std::vector<Number>& half) {
            for (std::int64_t column = 0; column < std::ssize(half); ++column) {
                if (exact_whole_value(half[column]) != exact_binomial({row, column})) {
                    return std::optional(column);
                }
            }
            return std::optional<std::int64_t>();
        });
    });
}

TriangleEntry first_overflowing_entry(Format format) {
    return with_format(format, []<class Number>(Number) {
        return search_triangle<Number>([](std::int64_t, const std::vector<Number>& half) {
            if (!is_infinite(half.back())) {
                return std::optional<std::int64_t>();
            }
            return std::optional<std::int64_t>(std::ranges::find_if(half, is_infinite<Number>) -
                                               half.begin());
        });
    });
}

} // namespace exactsolve
