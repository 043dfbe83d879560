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
    /// Answers games, given with their indices among the cases. Called from several threads.
    std::function<void(std::span<const Game>, std::span<const std::size_t>, const Progress&)> solve;
};

/// Solves the `chosen` ones of valid cases, on all cores. Cases with the same n and m share a table, unless
/// that costs more than two tables. Throws LimitError before any work if the estimate is past the limits.
/// `spent_seconds` is the estimate for earlier batches under the same limits; gives it with this one's added.
double solve_batch(const Cases& cases, std::span<const std::size_t> chosen, const TableMethod& method,
                   const Limits& limits, double spent_seconds, const Progress& progress);

} // namespace exactsolve::balls
