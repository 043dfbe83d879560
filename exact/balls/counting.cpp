#include "exact/balls/counting.hpp"

#include "exact/balls/wanted_positions.hpp"

namespace exactsolve::balls {

mpq_class winning_chance(const Game& game) {
    validate(game);
    return solve_by_counting({&game, 1}, Detail::best_moves).front().chance;
}

std::vector<Answer> solve_by_counting(std::span<const Game> games, Detail detail, KeptBits kept_bits,
                                      const Progress& progress) {
    const WantedPositions wanted(games);
    std::vector<Answer> answers(games.size());
    const auto collect = [&](const CountedRow& row) {
        for (const WantedPosition& position : wanted.in_row(row.red, row.first_blue, row.last_blue)) {
            std::vector<mpz_class> wins;
            for (std::int64_t draw = 1; draw <= move_count(games[position.index]); ++draw) {
                wins.push_back(to_integer(row.wins(position.blue, draw)));
            }
            answers[position.index] =
                answer_from_moves(wins, to_integer(row.orderings(position.blue)), detail);
        }
    };
    count_orderings(covering(games), kept_bits, collect, progress);
    return answers;
}

mpq_class truncation_error(const Game& game, std::size_t kept_bits) {
    const mpq_class balls(static_cast<long>(game.red + game.blue));
    return (16 * balls * balls) >> kept_bits;
}

} // namespace exactsolve::balls
