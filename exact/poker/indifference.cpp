#include "exact/poker/indifference.hpp"

#include "exact/algebra/linear_system.hpp"
#include "exact/poker/best_response.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace exactsolve::poker {
namespace {

std::vector<Player> players_with_unknowns(const Game& game, const Shape& shape) {
    std::array<bool, 2> has_unknown{};
    for (std::size_t node = 0; node < game.nodes.size(); ++node) {
        for (const ShapePiece& piece : shape.strategies[node]) {
            bool& found = has_unknown[game.nodes[node].mover];
            found = found || !piece.until.value.is_known();
            for (const auto& share : piece.chances) {
                found = found || !share.second.value.is_known();
            }
        }
    }
    std::vector<Player> players{0, 1};
    std::erase_if(players, [&has_unknown](Player player) { return !has_unknown[player]; });
    return players;
}

bool has_freedom(const Derivation& derivation) {
    return std::find(derivation.is_free.begin(), derivation.is_free.end(), true) != derivation.is_free.end();
}

struct ShapeSolver {
    const Game& game;
    const Shape& shape;
    std::size_t unknown_count;
    Signs& signs;
    std::vector<Player> solvers = players_with_unknowns(game, shape);

    [[nodiscard]] std::optional<Derivation> solve(const ThresholdOrder& order) const {
        const Layout layout(game, shape, order, signs);
        Derivation derivation{layout.edges(), layout.indifferences(), {}, {}};
        std::vector<Affine> differences;
        for (const Indifference& equation : derivation.equations) {
            differences.push_back(equation.worths[0] - equation.worths[1]);
        }
        const auto family = algebra::solve_equations(differences, unknown_count, signs);
        std::vector<Affine> conditions = layout.order_conditions();
        const auto in_order = family ? solve_inequalities(conditions, *family, signs) : std::nullopt;
        if (!in_order) {
            return std::nullopt;
        }
        derivation.values = *in_order;
        for (const Affine& value : *family) {
            derivation.is_free.push_back(!value.is_known());
        }
        if (has_freedom(derivation)) {
            for (const Player player : solvers) {
                const std::vector<Affine> more = layout.best_play_conditions(player);
                conditions.insert(conditions.end(), more.begin(), more.end());
            }
            derivation.values = solve_inequalities(conditions, *family, signs).value_or(*in_order);
        }
        return derivation;
    }

    [[nodiscard]] bool responds_best(const Derivation& derivation) const {
        const Profile profile = shape.profile(derivation.values);
        if (find_defect(game, profile, signs)) {
            return false;
        }
        const Number value = value_of(game, profile, signs);
        return std::all_of(solvers.begin(), solvers.end(), [&](Player player) {
            return signs.compare(best_value(game, profile, player, signs), player == 0 ? value : -value) == 0;
        });
    }

    void each_order(const std::function<bool(const ThresholdOrder&)>& visit) const {
        const std::vector<ThresholdList> lists = threshold_lists(game, shape);
        std::size_t thresholds = 0;
        for (const ThresholdList& list : lists) {
            thresholds += list.size();
        }
        if (thresholds > max_shape_thresholds) {
            throw LimitError(
                fmt::format("a shape with unknowns has more than {} thresholds", max_shape_thresholds));
        }
        std::size_t tried = 0;
        for_each_order(lists, signs, [&](const ThresholdOrder& order) {
            if (++tried > max_threshold_orders) {
                throw LimitError(fmt::format("none of the first {} orders of the thresholds is right",
                                             with_commas(max_threshold_orders)));
            }
            return visit(order);
        });
    }

    [[nodiscard]] std::optional<ThresholdOrder> best_order() const {
        std::optional<ThresholdOrder> found;
        each_order([&](const ThresholdOrder& order) {
            const std::optional<Derivation> derivation = solve(order);
            if (derivation && responds_best(*derivation)) {
                found = order;
            }
            return found.has_value();
        });
        return found;
    }
};

void fix_parameter(Affine& form, const mpq_class& value) {
    Affine fixed(form.constant.at(value));
    for (const auto& [index, factor] : form.slopes) {
        fixed = fixed + Affine(factor.at(value)) * Affine::unknown(index);
    }
    form = std::move(fixed);
}

/// Searching at one point is cheap, and keeps the wrong orders' roots from cutting up the cell.
std::optional<ThresholdOrder> best_order_at_point(const GameFile& file, const Shape& shape,
                                                  const Signs& signs) {
    Signs at_point(algebra::Interval::point(signs.point()), signs.deadline());
    if (!file.game.parameter || !signs.point().is_rational()) {
        return ShapeSolver{file.game, shape, file.unknowns.size(), at_point}.best_order();
    }
    const mpq_class& value = signs.point().lower();
    Shape fixed = shape;
    for (std::vector<ShapePiece>& strategy : fixed.strategies) {
        for (ShapePiece& piece : strategy) {
            fix_parameter(piece.until.value, value);
            for (auto& share : piece.chances) {
                fix_parameter(share.second.value, value);
            }
        }
    }
    return ShapeSolver{with_parameter(file.game, value), fixed, file.unknowns.size(), at_point}.best_order();
}

} // namespace

std::optional<Derivation> solve_unknowns(const GameFile& file, const Shape& shape, Signs& signs) {
    if (file.game.cards) {
        throw LimitError("unknowns are solved for only where hands run over [0,1], not with a deck");
    }
    const ShapeSolver solver{file.game, shape, file.unknowns.size(), signs};
    if (const std::optional<ThresholdOrder> order = best_order_at_point(file, shape, signs)) {
        if (auto derivation = solver.solve(*order); derivation && solver.responds_best(*derivation)) {
            return derivation;
        }
    }
    std::optional<Derivation> kept;
    std::optional<std::size_t> left_free;
    bool is_best = false;
    solver.each_order([&](const ThresholdOrder& order) {
        const std::optional<Derivation> derivation = solver.solve(order);
        if (!derivation) {
            return false;
        }
        if (has_freedom(*derivation)) {
            const std::vector<bool>& is_free = derivation->is_free;
            left_free = std::find(is_free.begin(), is_free.end(), true) - is_free.begin();
        }
        is_best = solver.responds_best(*derivation);
        kept = is_best || !kept ? derivation : kept;
        return is_best;
    });
    if (left_free && !is_best) {
        throw LimitError(fmt::format("the equations leave {} free; give it a value in [let]",
                                     in_quotes(file.unknowns[*left_free])));
    }
    return kept;
}

std::optional<std::vector<Number>> example_unknowns(const GameFile& file, const Shape& shape, Signs& signs) {
    const std::vector<Affine> all_free = *algebra::solve_equations({}, file.unknowns.size(), signs);
    std::optional<std::vector<Number>> values;
    ShapeSolver{file.game, shape, file.unknowns.size(), signs}.each_order([&](const ThresholdOrder& order) {
        values =
            solve_inequalities(Layout(file.game, shape, order, signs).order_conditions(), all_free, signs);
        return values.has_value();
    });
    return values;
}

} // namespace exactsolve::poker
