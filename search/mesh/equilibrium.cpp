#include "search/mesh/equilibrium.hpp"

#include "search/linear/clp_simplex.hpp"
#include "search/linear/wide_simplex.hpp"
#include "search/mesh/descent.hpp"
#include "search/mesh/remesh.hpp"

#include <cmath>
#include <limits>

namespace exactsolve::search {
namespace {

constexpr std::size_t first_cell_count = 4;

/// A round that leaves more than this share of the least gap so far has stalled.
constexpr double stall_ratio = 0.75;

/// About how much of a hand's gain comes from the ending that matters most.
double typical_gain(const SequenceForm<double>& form, const Masses<double>& masses) {
    const BySequence<double> totals = totals_of(masses);
    double gain = 0;
    for (const Payoff<double>& payoff : form.payoffs) {
        gain = std::max(gain, std::abs(payoff.ahead) * totals[payoff.own] * totals[payoff.opposing]);
    }
    return gain;
}

class Refinement {
public:
    Refinement(const Problem& problem, std::size_t cells, const StatusListener& on_status)
        : problem_(problem), on_status_(on_status) {
        BySequence<double> cell(problem.exact.sequence_count);
        cell[empty_sequence] = 1;
        best_ = repaired(problem.exact.decisions, Masses<double>(cells, cell));
    }

    [[nodiscard]] const Masses<double>& best() const { return best_; }

    /// Goes on from the best masses so far. Gives nothing if the mesh grows too large, or if the arithmetic
    /// is `double` and seems to be what holds it up.
    template <class Simplex>
    std::optional<Masses<mpq_class>> run() {
        using Number = typename Simplex::Number;
        auto masses = convert_masses(without_empty_cells(best_), [](double mass) { return Number(mass); });
        masses = repaired(problem_.exact.decisions, std::move(masses));
        stalls_ = 0;
        mishaps_ = 0;
        least_gap_ = std::numeric_limits<double>::infinity();
        while (masses.size() * problem_.exact.sequence_count <= max_program_size) {
            Descent<Simplex> descent(problem_, std::move(masses));
            if (auto equilibrium = descend(descent)) {
                return equilibrium;
            }
            if (std::is_same_v<Number, double> && has_outgrown_double()) {
                break;
            }
            masses = problem_.exact.deal == Deal::deck
                         ? descent.masses()
                         : remeshed(problem_.in<Number>(), descent.masses(), stalls_);
        }
        return std::nullopt;
    }

private:
    template <class Simplex>
    std::optional<Masses<mpq_class>> descend(Descent<Simplex>& descent) {
        try {
            auto equilibrium = descent.find_equilibrium();
            record(descent);
            return equilibrium;
        } catch (const OutOfTime&) {
            record(descent);
            throw;
        }
    }

    template <class Simplex>
    void record(const Descent<Simplex>& descent) {
        stalls_ = descent.gap() < stall_ratio * least_gap_ ? 0 : stalls_ + 1;
        mishaps_ += descent.mishaps();
        if (descent.gap() < least_gap_) {
            least_gap_ = descent.gap();
            best_ = in_doubles(descent.masses());
        }
        if (on_status_) {
            on_status_({.cells = descent.masses().size(), .gap = least_gap_ * problem_.unit.get_d()});
        }
    }

    [[nodiscard]] bool has_outgrown_double() const {
        const bool gap_is_tiny = least_gap_ <= 1e-7 * typical_gain(problem_.fast, best_);
        return mishaps_ >= 3 || stalls_ >= (gap_is_tiny ? 1 : 4);
    }

    const Problem& problem_;
    const StatusListener& on_status_;
    Masses<double> best_;
    double least_gap_ = 0;
    int stalls_ = 0;
    int mishaps_ = 0;
};

} // namespace

SearchResult find_equilibrium(const Problem& problem, std::optional<std::size_t> cards,
                              const StatusListener& on_status) {
    Refinement refinement(problem, cards.value_or(first_cell_count), on_status);
    try {
        if (auto masses = refinement.run<FastSimplex>()) {
            return {.masses = std::move(*masses), .has_no_gap = true};
        }
        if (auto masses = refinement.run<WideSimplex>()) {
            return {.masses = std::move(*masses), .has_no_gap = true, .needed_wide = true};
        }
    } catch (const OutOfTime&) {
        // The best strategies so far still bound the value.
    }
    return {.masses = rounded_masses(problem.exact, refinement.best())};
}

} // namespace exactsolve::search
