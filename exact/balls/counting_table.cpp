#include "exact/balls/counting_table.hpp"

#include "exact/balls/tiling.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

namespace exactsolve::balls {
namespace {

constexpr std::size_t limb_bits = GMP_NUMB_BITS;

/// The limbs of a count that are held: `limbs` of them, above `dropped` lower ones.
struct LimbWindow {
    std::size_t dropped = 0;
    std::size_t limbs = 0;

    bool operator==(const LimbWindow&) const = default;
};

/// Counts that share a window. With no limbs, they are all 0.
struct CountList {
    LimbWindow window;
    std::vector<mp_limb_t> limbs;
};

/// Copies `count` counts to another window, truncating where that drops more limbs.
void copy_counts(const mp_limb_t* source, LimbWindow from, mp_limb_t* target, LimbWindow to,
                 std::size_t count) {
    if (from == to) {
        std::copy_n(source, count * to.limbs, target);
        return;
    }
    const std::size_t low = std::clamp(from.dropped, to.dropped, to.dropped + to.limbs);
    const std::size_t high = std::clamp(from.dropped + from.limbs, low, to.dropped + to.limbs);
    for (std::size_t index = 0; index < count; ++index, source += from.limbs, target += to.limbs) {
        std::fill_n(target, low - to.dropped, 0);
        if (high > low) {
            std::copy_n(source + (low - from.dropped), high - low, target + (low - to.dropped));
        }
        std::fill(target + (high - to.dropped), target + to.limbs, 0);
    }
}

/// Wide enough for the tile's largest count with a bit to spare, and fine enough to leave `kept_bits` of
/// the smallest binomial on its border.
LimbWindow window_for(const Tile& tile, KeptBits kept_bits) {
    const auto top =
        static_cast<std::size_t>(ordering_bits(tile.last_red, tile.last_blue) + 1) / limb_bits + 1;
    if (!kept_bits) {
        return {0, top};
    }
    const std::int64_t red = tile.first_red - 1;
    const std::int64_t blue = std::max<std::int64_t>(tile.first_blue - 1, 0);
    const double least_bits = ordering_bits(red, blue) - std::log2(static_cast<double>(red + blue + 1)) - 2;
    const double spare_bits = std::max(0.0, least_bits - static_cast<double>(*kept_bits));
    const std::size_t dropped = static_cast<std::size_t>(spare_bits) / limb_bits;
    return {dropped, top - dropped};
}

class CountingTable {
public:
    CountingTable(const Game& game, KeptBits kept_bits, std::size_t slots)
        : game_(game), kept_bits_(kept_bits),
          first_live_red_(std::max<std::int64_t>(1, game.removed + 1 - game.blue)), last_rows_(slots),
          last_columns_(slots) {
        mpz_bin_uiui(next_inflow_.get_mpz_t(), game.removed, first_live_red_ - 1);
    }

    void fill(const Tile& tile, const RowVisitor& visit) {
        CountList& above = last_rows_[tile.row_slot];
        Border& beside = last_columns_[tile.column_slot];
        if (tile.first_red == 1) {
            above.window = {};
        }
        if (tile.first_blue == 0) {
            start_rows(tile, beside);
        }
        if (tile.last_red + tile.last_blue > game_.removed) {
            fill_rows(tile, above, beside, visit);
        }
    }

private:
    /// What a tile hands on to the next with the same reds.
    struct Border {
        CountList counts;
        /// C(m, red - 1) for each row.
        std::vector<CountList> inflows;
    };

    void fill_rows(const Tile& tile, CountList& above, Border& beside, const RowVisitor& visit) const {
        const LimbWindow window = window_for(tile, kept_bits_);
        const CellShape shape{static_cast<std::size_t>(move_count(game_)), window.limbs};
        const auto width = static_cast<std::size_t>(tile.width());
        const auto height = static_cast<std::size_t>(tile.height());
        // Room for the row to slide down, and for the cell before it. Each limb is written before it is read.
        const std::unique_ptr<mp_limb_t[]> work(new mp_limb_t[(1 + height + width) * shape.size()]);
        std::vector<mp_limb_t> inflow(shape.limbs);
        mp_limb_t* row = work.get() + (1 + height) * shape.size();
        std::fill(row - shape.size(), row, 0);
        copy_counts(above.limbs.data(), above.window, row, window, width * shape.count_count());

        const CountList& column = beside.counts;
        for (std::size_t index = 0; index < height; ++index) {
            const std::int64_t red = tile.first_red + static_cast<std::int64_t>(index);
            row -= shape.size();
            copy_counts(column.limbs.data() + index * shape.count_count() * column.window.limbs,
                        column.window, row - shape.size(), window, shape.count_count());
            // Positions with r + b <= m slide onto others of their kind, which are 0 as they should be.
            const std::int64_t first_blue = std::max(tile.first_blue, game_.removed + 1 - red);
            if (first_blue <= tile.last_blue) {
                copy_counts(beside.inflows[index].limbs.data(), beside.inflows[index].window, inflow.data(),
                            window, 1);
                const auto skipped = static_cast<std::size_t>(first_blue - tile.first_blue);
                add_red_ball(row + skipped * shape.size(), width - skipped, shape, inflow.data());
                visit({red, first_blue, tile.last_blue, shape, row + skipped * shape.size()});
            }
        }
        const mp_limb_t* const row_end = row + width * shape.size();
        above.window = window;
        above.limbs.assign(static_cast<const mp_limb_t*>(row), row_end);
        // As the rows slid down, each left its last cell behind.
        beside.counts.window = window;
        beside.counts.limbs.clear();
        beside.counts.limbs.reserve(height * shape.size());
        for (std::size_t behind = height; behind-- > 0;) {
            const mp_limb_t* const cell_end = row_end + behind * shape.size();
            beside.counts.limbs.insert(beside.counts.limbs.end(), cell_end - shape.size(), cell_end);
        }
    }

    /// Tiles with first_blue == 0 come in the order of their reds, and never two at once.
    void start_rows(const Tile& tile, Border& border) {
        border.counts.window = {};
        border.inflows.resize(static_cast<std::size_t>(tile.height()));
        for (std::int64_t red = std::max(tile.first_red, first_live_red_); red <= tile.last_red; ++red) {
            CountList& inflow = border.inflows[static_cast<std::size_t>(red - tile.first_red)];
            const std::size_t size = mpz_size(next_inflow_.get_mpz_t());
            const std::size_t kept = kept_bits_ ? std::min(size, *kept_bits_ / limb_bits + 2) : size;
            const mp_limb_t* const end = mpz_limbs_read(next_inflow_.get_mpz_t()) + size;
            inflow.window = {size - kept, kept};
            inflow.limbs.assign(end - kept, end);
            next_inflow_ *= static_cast<long>(game_.removed - red + 1);
            mpz_divexact_ui(next_inflow_.get_mpz_t(), next_inflow_.get_mpz_t(),
                            static_cast<unsigned long>(red));
        }
    }

    Game game_;
    KeptBits kept_bits_;
    /// With fewer reds, r + b <= m all along the row, and C(m, r - 1) can be far larger than any count.
    std::int64_t first_live_red_;
    mpz_class next_inflow_;
    std::vector<CountList> last_rows_;
    std::vector<Border> last_columns_;
};

} // namespace

mpz_class to_integer(std::span<const mp_limb_t> limbs) {
    mpz_t view;
    return mpz_class(mpz_roinit_n(view, limbs.data(), static_cast<mp_size_t>(limbs.size())));
}

double ordering_bits(std::int64_t red, std::int64_t blue) {
    // The entropy bound, with half a bit more: far beyond the rounding of the logarithms.
    constexpr double margin = 0.5;
    if (red == 0 || blue == 0) {
        return margin;
    }
    const auto reds = static_cast<double>(red);
    const auto blues = static_cast<double>(blue);
    return (reds * std::log1p(blues / reds) + blues * std::log1p(reds / blues)) / std::log(2.0) + margin;
}

void count_orderings(const Game& game, KeptBits kept_bits, const RowVisitor& visit,
                     const Progress& progress) {
    const Tiling tiling(game, counting_tile_side, counting_tile_side);
    CountingTable table(game, kept_bits, tiling.slot_count());
    // Below this, waking a thread costs more than the tiles that it would take.
    const bool in_parallel = tiling.slot_count() > 6;
    tiling.run(
        in_parallel, [&](const Tile& tile) { table.fill(tile, visit); }, progress);
}

} // namespace exactsolve::balls
