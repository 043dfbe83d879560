#include "float/balls/guaranteed.hpp"

#include "exact/balls/counting.hpp"
#include "exact/numbers/decimal.hpp"
#include "float/balls/batch.hpp"
#include "float/balls/bounded.hpp"

#include <cmath>

namespace exactsolve::balls {
namespace {

double decimal_bits(std::size_t decimals) {
    return static_cast<double>(decimals) * std::log2(10.0);
}

/// Enough that truncation_error() is 2^-32 of the last place. Only an answer as near
/// as that to a tie stays unsettled.
std::size_t bits_to_keep(const Game& game, std::size_t decimals) {
    const double error_growth = 4 + 2 * std::log2(static_cast<double>(game.red + game.blue));
    return static_cast<std::size_t>(decimal_bits(decimals) + error_growth) + 33;
}

Cost table_cost(Arithmetic arithmetic, const Game& game, std::size_t decimals) {
    switch (arithmetic) {
    case Arithmetic::bounded_double:
        return bounded_cost(game);
    case Arithmetic::truncated_counts:
        return counting_cost(game, bits_to_keep(game, decimals));
    default:
        return counting_cost(game, {});
    }
}

bool is_worth_trying(Arithmetic arithmetic, const Game& game, std::size_t decimals) {
    if (arithmetic == Arithmetic::exact_counts) {
        return true;
    }
    // The bound in double grows by 2^-59 a ball at least.
    const double least_error_bits = std::log2(static_cast<double>(game.red + game.blue - game.removed)) - 58;
    if (arithmetic == Arithmetic::bounded_double && least_error_bits + decimal_bits(decimals) > 0) {
        return false;
    }
    return 2 * table_cost(arithmetic, game, decimals).seconds < counting_cost(game, {}).seconds;
}

std::vector<Enclosure> enclose(Arithmetic arithmetic, std::span<const Game> games, std::size_t decimals,
                               const Progress& progress) {
    if (arithmetic == Arithmetic::bounded_double) {
        return enclose_in_double(games, available_paths().back(), progress);
    }
    const Game cover = covering(games);
    const KeptBits kept_bits =
        arithmetic == Arithmetic::truncated_counts ? KeptBits(bits_to_keep(cover, decimals)) : std::nullopt;
    const mpq_class radius = kept_bits ? truncation_error(cover, *kept_bits) : 0;
    std::vector<Enclosure> enclosures;
    for (Answer& answer : solve_by_counting(games, Detail::best_moves, kept_bits, progress)) {
        enclosures.push_back({std::move(answer.chance), radius});
    }
    return enclosures;
}

/// Rounding is monotone, so all that lies between two numbers that round alike rounds so too.
/// Gives empty text if they do not.
std::string settled_decimal(const Enclosure& enclosure, std::size_t decimals) {
    std::string text = to_decimal(enclosure.middle - enclosure.radius, decimals);
    if (enclosure.radius != 0 && text != to_decimal(enclosure.middle + enclosure.radius, decimals)) {
        text.clear();
    }
    return text;
}

} // namespace

std::vector<GuaranteedDecimal> guaranteed_decimals(const Cases& cases, std::size_t decimals,
                                                   const Limits& limits, const Progress& progress) {
    validate(cases);
    std::vector<GuaranteedDecimal> results(cases.games.size());
    double spent_seconds = 0;
    for (const Arithmetic arithmetic :
         {Arithmetic::bounded_double, Arithmetic::truncated_counts, Arithmetic::exact_counts}) {
        std::vector<std::size_t> chosen;
        for (std::size_t index = 0; index < results.size(); ++index) {
            if (results[index].text.empty() && is_worth_trying(arithmetic, cases.games[index], decimals)) {
                chosen.push_back(index);
            }
        }
        const auto solve_table = [&](std::span<const Game> games, std::span<const std::size_t> indices,
                                     const Progress& part) {
            const std::vector<Enclosure> enclosures = enclose(arithmetic, games, decimals, part);
            for (std::size_t member = 0; member < games.size(); ++member) {
                results[indices[member]] = {settled_decimal(enclosures[member], decimals), arithmetic};
            }
        };
        const TableMethod method{
            .table_cost = [&](const Game& game) { return table_cost(arithmetic, game, decimals); },
            .answer_cost = [&](const Game&) { return fraction_cost(decimal_bits(decimals)); },
            .solve = solve_table};
        spent_seconds = solve_batch(cases, chosen, method, limits, spent_seconds, progress);
    }
    return results;
}

} // namespace exactsolve::balls
