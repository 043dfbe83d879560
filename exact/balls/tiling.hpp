#pragma once

#include "exact/balls/game.hpp"
#include "support/progress.hpp"

#include <cstddef>
#include <cstdint>
#include <functional>

namespace exactsolve::balls {

/// A rectangle of positions (red, blue), ends included.
struct Tile {
    std::int64_t first_red;
    std::int64_t last_red;
    std::int64_t first_blue;
    std::int64_t last_blue;
    /// Tiles of the same reds hand their last column on through one slot, tiles of the same blues their last
    /// row. A slot passes to other reds or blues at a tile with first_blue == 0 or first_red == 1.
    std::size_t column_slot;
    std::size_t row_slot;

    [[nodiscard]] std::int64_t height() const { return last_red - first_red + 1; }
    [[nodiscard]] std::int64_t width() const { return last_blue - first_blue + 1; }
};

/// Cuts the positions 1 <= red <= R, 0 <= blue <= B into tiles. A tile needs only the one with fewer reds
/// and the one with fewer blues, so the tiles of an anti-diagonal are independent.
class Tiling {
public:
    Tiling(const Game& game, std::int64_t height, std::int64_t width);

    /// The slots of each kind: as many as the longest anti-diagonal has tiles.
    [[nodiscard]] std::size_t slot_count() const;

    /// Calls `work` for each tile after the tiles that it needs.
    void run(bool in_parallel, const std::function<void(const Tile&)>& work, const Progress& progress) const;

private:
    [[nodiscard]] Tile tile_at(std::int64_t row, std::int64_t column) const;

    Game game_;
    std::int64_t height_;
    std::int64_t width_;
    std::int64_t rows_;
    std::int64_t columns_;
};

} // namespace exactsolve::balls
