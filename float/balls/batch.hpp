#pragma once

#include "exact/balls/cases.hpp"
#include "float/balls/cost.hpp"
#include "support/progress.hpp"

#include <functional>
#include <span>
#include <vector>

namespace exactsolve::balls {

/// One way to answer games that share a table.
struct TableMethod {
    /// Of the table that reaches this game.
    std::function<Cost(const Game&)> table_cost;
    /// Of taking this game's answer from a table.
    std::function<Cost(const Game&)> answer_cost;
    std::function<std::vector<Answer>(std::span<const Game>, const Progress&)> solve;
};

/// Answers the cases in their order, on all cores. Cases with the same n and m share a table, unless that
/// costs more than two tables. Throws LimitError before any work if the estimate is past the limits.
/// Takes the estimated time from `limits`, so that a further pass has only the rest.
[[nodiscard]] std::vector<Answer> solve_batch(const Cases& cases, const TableMethod& method, Limits& limits,
                                              const Progress& progress);

} // namespace exactsolve::balls
