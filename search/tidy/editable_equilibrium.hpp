#pragma once

#include "search/mesh/mesh_program.hpp"

#include <vector>

namespace exactsolve::search {

/// An equilibrium of the continuum that accepts only those changes which leave it one. Neighbouring cells in
/// which both players play alike are joined.
class EditableEquilibrium {
public:
    EditableEquilibrium(const Problem& problem, Masses<mpq_class> masses);

    [[nodiscard]] const Masses<mpq_class>& masses() const { return masses_; }

    [[nodiscard]] bool is_best_reply(std::size_t edge, std::size_t sequence) const {
        return edges_[edge].is_best[sequence];
    }

    /// Puts `cells` in the place of those from `first` up to `last`, which have the same totals. So no regret
    /// changes outside them, and it costs O(sequences) a new cell. Gives whether the change was accepted.
    bool replace(std::size_t first, std::size_t last, Masses<mpq_class> cells);

private:
    struct Edge {
        BySequence<mpq_class> below;
        std::vector<bool> is_best;
    };

    [[nodiscard]] Edge edge_above(BySequence<mpq_class> below) const;
    void join_like_cells(std::size_t first_edge, std::size_t last_edge);

    const Problem& problem_;
    Masses<mpq_class> masses_;
    BySequence<mpq_class> totals_;
    std::vector<Edge> edges_;
};

} // namespace exactsolve::search
