#include "exact/balls/game.hpp"

#include "support/errors.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace exactsolve::balls {

void validate(const Game& game) {
    if (game.red < 1) {
        throw InputError(fmt::format("R must be at least 1, but is {}", game.red));
    }
    if (game.blue < 0) {
        throw InputError(fmt::format("B must not be negative, but is {}", game.blue));
    }
    if (game.max_draw < 1) {
        throw InputError(fmt::format("n must be at least 1, but is {}", game.max_draw));
    }
    if (game.removed < 0 || game.removed >= game.red) {
        throw InputError(fmt::format("m must be from 0 to R - 1 = {}, so that a red ball remains, but is {}",
                                     game.red - 1, game.removed));
    }
    if (std::max({game.red, game.blue, game.max_draw}) > max_game_number) {
        throw LimitError("R, B and n are limited to 10^18");
    }
}

std::int64_t move_count(const Game& game) {
    return std::min(game.max_draw, game.red + game.blue - game.removed);
}

std::string to_string(const Game& game) {
    return fmt::format("{} {} {} {}", game.red, game.blue, game.max_draw, game.removed);
}

Game covering(std::span<const Game> games) {
    Game cover = games.front();
    for (const Game& game : games) {
        cover.red = std::max(cover.red, game.red);
        cover.blue = std::max(cover.blue, game.blue);
    }
    return cover;
}

} // namespace exactsolve::balls
