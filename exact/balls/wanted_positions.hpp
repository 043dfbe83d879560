#pragma once

#include "exact/balls/game.hpp"

#include <algorithm>
#include <span>
#include <tuple>
#include <vector>

namespace exactsolve::balls {

struct WantedPosition {
    std::int64_t red;
    std::int64_t blue;
    /// Of the game that starts here.
    std::size_t index;

    bool operator<(const WantedPosition& other) const {
        return std::tie(red, blue) < std::tie(other.red, other.blue);
    }
};

/// The starting positions of games that share a table, to be picked out as the table passes by.
class WantedPositions {
public:
    explicit WantedPositions(std::span<const Game> games) {
        for (const Game& game : games) {
            positions_.push_back({game.red, game.blue, positions_.size()});
        }
        std::sort(positions_.begin(), positions_.end());
    }

    [[nodiscard]] std::span<const WantedPosition> in_row(std::int64_t red, std::int64_t first_blue,
                                                         std::int64_t last_blue) const {
        const auto first =
            std::lower_bound(positions_.begin(), positions_.end(), WantedPosition{red, first_blue, 0});
        return {first, std::upper_bound(first, positions_.end(), WantedPosition{red, last_blue, 0})};
    }

private:
    std::vector<WantedPosition> positions_;
};

} // namespace exactsolve::balls
