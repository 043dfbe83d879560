#pragma once

#include "exact/balls/cases.hpp"
#include "float/balls/cost.hpp"
#include "float/balls/engine.hpp"
#include "support/progress.hpp"

#include <vector>

namespace exactsolve::balls {

/// One engine's answers, in the order of the cases. A floating-point engine's chances are the exact values
/// of the numbers that it computed. Throws InputError for a game that is not valid, and LimitError before any
/// work if the estimate is past `limits`.
[[nodiscard]] std::vector<Answer> solve(const Cases& cases, Engine engine, Detail detail = Detail::best_moves,
                                        const Limits& limits = {}, const Progress& progress = {});

} // namespace exactsolve::balls
