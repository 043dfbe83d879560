#include "exact/balls/tiling.hpp"

#include "support/parallel.hpp"

#include <algorithm>

namespace exactsolve::balls {

Tiling::Tiling(const Game& game, std::int64_t height, std::int64_t width)
    : game_(game), height_(height), width_(width), rows_((game.red - 1) / height + 1),
      columns_(game.blue / width + 1) {}

std::size_t Tiling::slot_count() const {
    return static_cast<std::size_t>(std::min(rows_, columns_));
}

Tile Tiling::tile_at(std::int64_t row, std::int64_t column) const {
    return {.first_red = row * height_ + 1,
            .last_red = std::min(game_.red, (row + 1) * height_),
            .first_blue = column * width_,
            .last_blue = std::min(game_.blue, (column + 1) * width_ - 1),
            .column_slot = static_cast<std::size_t>(row) % slot_count(),
            .row_slot = static_cast<std::size_t>(column) % slot_count()};
}

void Tiling::run(bool in_parallel, const std::function<void(const Tile&)>& work,
                 const Progress& progress) const {
    const double tile_share = 1 / (static_cast<double>(rows_) * static_cast<double>(columns_));
    for (std::int64_t wave = 0; wave < rows_ + columns_ - 1; ++wave) {
        const std::int64_t first_row = std::max<std::int64_t>(0, wave - columns_ + 1);
        const auto count = static_cast<std::size_t>(std::min(wave, rows_ - 1) - first_row + 1);
        const auto work_on = [&](std::size_t index) {
            const std::int64_t row = first_row + static_cast<std::int64_t>(index);
            work(tile_at(row, wave - row));
        };
        if (in_parallel) {
            for_each_index(count, work_on);
        } else {
            for (std::size_t index = 0; index < count; ++index) {
                work_on(index);
            }
        }
        advance(progress, static_cast<double>(count) * tile_share);
    }
}

} // namespace exactsolve::balls
