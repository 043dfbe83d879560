#pragma once

#include "search/form/masses.hpp"
#include "search/linear/wide.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace exactsolve::search {
namespace detail {

/// How much the gap grows when a cell is joined to the next.
template <class Number>
double cost_of_joining(const Masses<Number>& masses, const Regrets<Number>& regrets, std::size_t cell) {
    Number cost = 0;
    for (std::size_t sequence = 1; sequence < masses[cell].size(); ++sequence) {
        const Number& middle = regrets[cell + 1][sequence];
        cost += masses[cell][sequence] * (regrets[cell + 2][sequence] - middle) +
                masses[cell + 1][sequence] * (regrets[cell][sequence] - middle);
    }
    return to_double(cost) / 2;
}

template <class Number>
void join_cheap_cells(Masses<Number>& masses, Regrets<Number>& regrets, double allowance) {
    std::vector<double> costs;
    for (std::size_t cell = 0; cell + 1 < masses.size(); ++cell) {
        costs.push_back(cost_of_joining(masses, regrets, cell));
    }
    while (!costs.empty()) {
        const std::size_t cell = std::min_element(costs.begin(), costs.end()) - costs.begin();
        if (costs[cell] > allowance) {
            return;
        }
        add_to(masses[cell], masses[cell + 1]);
        masses.erase(masses.begin() + cell + 1);
        regrets.erase(regrets.begin() + cell + 1);
        costs.erase(costs.begin() + cell);
        for (std::size_t near = cell == 0 ? 0 : cell - 1; near <= cell && near < costs.size(); ++near) {
            costs[near] = cost_of_joining(masses, regrets, near);
        }
    }
}

/// The shares into which a cell is cut, given its part of the gap. Without the slivers, and their changing
/// width, the search can cycle.
inline std::vector<double> shares_of_cell(double part_of_gap, std::size_t cells, int stalls) {
    const bool carries_gap = part_of_gap >= 0.5 / cells;
    if (stalls < (carries_gap ? 1 : 2)) {
        const int parts = !carries_gap ? 1 : part_of_gap > 0.6 ? 3 : 2;
        std::vector<double> shares(parts, 1.0 / parts);
        return shares;
    }
    const int parts = 2 + (stalls - 1) / 3;
    const double sliver = std::pow(0.25, 1 + (stalls - 1) % 6);
    std::vector<double> shares(parts + 2, (1 - 2 * sliver) / parts);
    shares.front() = sliver;
    shares.back() = sliver;
    return shares;
}

} // namespace detail

/// Nearly the same strategies on a mesh with more edges where the gap is, and fewer where it is not.
/// `stalls` is the number of rounds in a row that gained little.
template <class Number>
[[nodiscard]] Masses<Number> remeshed(const SequenceForm<Number>& form, Masses<Number> masses, int stalls) {
    masses = without_empty_cells(std::move(masses));
    Regrets<Number> regrets = tight_regrets(form, masses);
    const double gap = to_double(gap_of(form, masses));
    detail::join_cheap_cells(masses, regrets, 0.05 * gap / masses.size());
    const std::vector<Number> gaps = cell_gaps(form.deal, masses, regrets);
    Masses<Number> finer;
    for (std::size_t cell = 0; cell < masses.size(); ++cell) {
        const double part_of_gap = gap > 0 ? to_double(gaps[cell]) / gap : 0;
        for (const double share : detail::shares_of_cell(part_of_gap, masses.size(), stalls)) {
            finer.push_back(scaled(masses[cell], share));
        }
    }
    return repaired(form.decisions, std::move(finer));
}

} // namespace exactsolve::search
