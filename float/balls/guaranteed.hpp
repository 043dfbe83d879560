#pragma once

#include "exact/balls/cases.hpp"
#include "float/balls/cost.hpp"
#include "support/progress.hpp"

#include <string>
#include <vector>

namespace exactsolve::balls {

/// In the order in which they are tried.
enum class Arithmetic { bounded_double, truncated_counts, exact_counts };

struct GuaranteedDecimal {
    std::string text;
    Arithmetic settled_by = Arithmetic::exact_counts;
};

/// Each case's answer, correctly rounded to `decimals` places, by the cheapest arithmetic whose error bound
/// settles them all. Throws InputError for a game that is not valid, and LimitError before any step whose
/// estimate is past what is left of `limits`. Each step reports its progress from 0 to 1.
[[nodiscard]] std::vector<GuaranteedDecimal> guaranteed_decimals(const Cases& cases, std::size_t decimals,
                                                                 const Limits& limits = {},
                                                                 const Progress& progress = {});

} // namespace exactsolve::balls
