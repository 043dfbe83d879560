#include "search/tidy/editable_equilibrium.hpp"

#include <iterator>

namespace exactsolve::search {
namespace {

bool play_alike(const BySequence<mpq_class>& first, const BySequence<mpq_class>& second) {
    const auto same_sign = [](const mpq_class& left, const mpq_class& right) {
        return sgn(left) == sgn(right);
    };
    const auto same_chance = [&](const mpq_class& left, const mpq_class& right) {
        return left == 0 || left * second[empty_sequence] == right * first[empty_sequence];
    };
    return std::equal(first.begin(), first.end(), second.begin(), same_sign) &&
           std::equal(first.begin(), first.end(), second.begin(), same_chance);
}

bool plays_only(const BySequence<mpq_class>& cell, const std::vector<bool>& allowed) {
    for (std::size_t sequence = 0; sequence < cell.size(); ++sequence) {
        if (cell[sequence] != 0 && !allowed[sequence]) {
            return false;
        }
    }
    return true;
}

template <class Item>
void splice(std::vector<Item>& items, std::size_t first, std::size_t last, std::vector<Item> others) {
    items.insert(items.erase(items.begin() + first, items.begin() + last),
                 std::make_move_iterator(others.begin()), std::make_move_iterator(others.end()));
}

} // namespace

EditableEquilibrium::EditableEquilibrium(const Problem& problem, Masses<mpq_class> masses)
    : problem_(problem), masses_(std::move(masses)), totals_(totals_of(masses_)) {
    BySequence<mpq_class> below(totals_.size());
    edges_.push_back(edge_above(below));
    for (const BySequence<mpq_class>& cell : masses_) {
        add_to(below, cell);
        edges_.push_back(edge_above(below));
    }
    join_like_cells(0, masses_.size());
}

bool EditableEquilibrium::replace(std::size_t first, std::size_t last, Masses<mpq_class> cells) {
    if (!plays_only(cells.front(), edges_[first].is_best) ||
        !plays_only(cells.back(), edges_[last].is_best)) {
        return false;
    }
    std::vector<Edge> inner;
    for (std::size_t cell = 0; cell + 1 < cells.size(); ++cell) {
        BySequence<mpq_class> below = inner.empty() ? edges_[first].below : inner.back().below;
        add_to(below, cells[cell]);
        inner.push_back(edge_above(std::move(below)));
        if (!plays_only(cells[cell], inner.back().is_best) ||
            !plays_only(cells[cell + 1], inner.back().is_best)) {
            return false;
        }
    }
    const std::size_t new_last = first + cells.size();
    splice(masses_, first, last, std::move(cells));
    splice(edges_, first + 1, last, std::move(inner));
    join_like_cells(first, new_last);
    return true;
}

EditableEquilibrium::Edge EditableEquilibrium::edge_above(BySequence<mpq_class> below) const {
    mpz_class common = 1;
    include_denominators(common, below);
    include_denominators(common, totals_);
    const BySequence<mpz_class> beaten = whole_multiples(common, below);
    const BySequence<mpz_class> worths =
        worths_at(problem_.whole, beaten, beaten, whole_multiples(common, totals_));
    Edge edge{std::move(below), std::vector<bool>(worths.size(), true)};
    for (const Decision& decision : problem_.whole.decisions) {
        const mpz_class& best = worths[greatest_action(decision, worths)];
        for (std::size_t action = decision.first; action < decision.last; ++action) {
            edge.is_best[action] = worths[action] == best;
        }
    }
    return edge;
}

void EditableEquilibrium::join_like_cells(std::size_t first_edge, std::size_t last_edge) {
    for (std::size_t edge = std::min(last_edge, masses_.size() - 1); edge > 0 && edge >= first_edge; --edge) {
        if (play_alike(masses_[edge - 1], masses_[edge])) {
            add_to(masses_[edge - 1], masses_[edge]);
            masses_.erase(masses_.begin() + edge);
            edges_.erase(edges_.begin() + edge);
        }
    }
}

} // namespace exactsolve::search
