#include "compare/precision/one_game.hpp"

#include "exact/numbers/decimal.hpp"
#include "float/balls/solve.hpp"

namespace exactsolve::precision {

Agreement measure(const mpq_class& value, const mpq_class& exact) {
    return {value, abs(value - exact), correct_digits(value, exact),
            to_decimal(value, printed_decimals) != to_decimal(exact, printed_decimals)};
}

GameComparison compare_game(const balls::Game& game, const balls::Limits& limits, const Progress& progress) {
    balls::validate(game);
    balls::Cost total = balls::engine_cost(balls::Engine::counting, game);
    for (const balls::Engine engine : balls::float_engines) {
        const balls::Cost cost = balls::engine_cost(engine, game);
        total = {total.seconds + cost.seconds, std::max(total.bytes, cost.bytes)};
    }
    balls::check_cost(total, limits);

    const auto chance_from = [&](balls::Engine engine) {
        const Progress part = part_of(progress, balls::engine_cost(engine, game).seconds / total.seconds);
        return balls::solve({{game}}, engine, balls::Detail::best_moves, limits, part).front().chance;
    };
    GameComparison comparison{game, chance_from(balls::Engine::counting), {}};
    for (const balls::Engine engine : balls::float_engines) {
        comparison.engines.push_back({engine, measure(chance_from(engine), comparison.exact)});
    }
    return comparison;
}

} // namespace exactsolve::precision
