#include "float/balls/bounded.hpp"

#include "exact/balls/tiling.hpp"
#include "exact/balls/wanted_positions.hpp"

#include <algorithm>
#include <cfenv>
#include <memory>

#if defined(__x86_64__)
#include <pmmintrin.h>
#endif

namespace exactsolve::balls {
namespace {

/// Rounds to nearest, as the bound assumes, and flushes denormals, which are slow on many processors.
class ArithmeticMode {
public:
    ArithmeticMode() {
        std::feholdexcept(&saved_);
        std::fesetround(FE_TONEAREST);
#if defined(__x86_64__)
        _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
#endif
    }
    ArithmeticMode(const ArithmeticMode&) = delete;
    ArithmeticMode& operator=(const ArithmeticMode&) = delete;
    ~ArithmeticMode() {
        std::fesetenv(&saved_);
    }

private:
    std::fenv_t saved_{};
};

/// h = C(m, r) / C(r+b, r) along a row, in fixed point: in `double` its error would grow with b.
class NoRedChance {
public:
    explicit NoRedChance(bool possible) : units_(possible ? Units{1} << 94U : 0) {}

    /// From r + b - 1 >= m to r + b.
    void add_blue(std::int64_t blue, std::int64_t balls) {
        units_ = units_ * static_cast<std::uint64_t>(blue) / static_cast<std::uint64_t>(balls);
        if (units_ < Units{1} << 34U) {
            units_ = 0;
        }
    }

    [[nodiscard]] bool is_negligible() const { return units_ == 0; }
    [[nodiscard]] double value() const {
        return static_cast<double>(static_cast<std::int64_t>(units_ >> 32U)) * 0x1p-62;
    }

private:
    __extension__ using Units = unsigned __int128;
    Units units_;
};

/// Positions one after another, each with all its layers.
using Positions = std::vector<double>;

/// What a tile hands on to the next with the same reds.
struct LastColumn {
    Positions positions;
    std::vector<NoRedChance> no_red;
};

/// The current anti-diagonal of one tile. Row -1 is the row before the tile.
class TileDiagonal {
public:
    TileDiagonal(const Tile& tile, std::size_t layers)
        : layers_(layers), stride_((static_cast<std::size_t>(tile.height()) + 2 * diagonal_padding - 1) /
                                   diagonal_padding * diagonal_padding),
          storage_((layers + 1) * stride_ + diagonal_padding) {
        constexpr std::size_t cache_line = 64;
        void* start = storage_.data();
        std::size_t space = storage_.size() * sizeof(double);
        row_zero_ =
            static_cast<double*>(std::align(cache_line, sizeof(double), start, space)) + diagonal_padding;
    }

    [[nodiscard]] double* layer(std::size_t number) const { return row_zero_ + number * stride_; }
    [[nodiscard]] double* no_red_chances() const { return layer(layers_); }
    [[nodiscard]] std::size_t stride() const { return stride_; }

    void load(std::int64_t row, const Positions& source, std::int64_t index) const {
        for (std::size_t number = 0; number < layers_; ++number) {
            layer(number)[row] = source[static_cast<std::size_t>(index) * layers_ + number];
        }
    }

    void save(std::int64_t row, Positions& target, std::int64_t index) const {
        for (std::size_t number = 0; number < layers_; ++number) {
            target[static_cast<std::size_t>(index) * layers_ + number] = layer(number)[row];
        }
    }

private:
    std::size_t layers_;
    std::size_t stride_;
    std::vector<double> storage_;
    double* row_zero_;
};

class BoundedTable {
public:
    BoundedTable(std::span<const Game> games, VectorPath path, std::size_t slots)
        : game_(covering(games)), max_draw_(static_cast<std::size_t>(move_count(game_))), path_(path),
          wanted_(games), enclosures_(games.size()), last_rows_(slots), last_columns_(slots) {}

    void fill(const Tile& tile) {
        Positions& above = last_rows_[tile.row_slot];
        LastColumn& beside = last_columns_[tile.column_slot];
        if (tile.first_red == 1) {
            make_empty(above, tile.width());
        }
        if (tile.first_blue == 0) {
            make_empty(beside.positions, tile.height());
            beside.no_red.clear();
            for (std::int64_t red = tile.first_red; red <= tile.last_red; ++red) {
                beside.no_red.emplace_back(red <= game_.removed);
            }
        }
        if (tile.last_red + tile.last_blue > game_.removed) {
            fill_diagonals(tile, above, beside);
        }
    }

    [[nodiscard]] std::vector<Enclosure> take_enclosures() { return std::move(enclosures_); }

private:
    [[nodiscard]] std::size_t layers() const { return max_draw_ + 2; }

    void make_empty(Positions& positions, std::int64_t count) const {
        positions.assign(static_cast<std::size_t>(count) * layers(), -0.5);
        for (std::size_t at = layers() - 1; at < positions.size(); at += layers()) {
            positions[at] = bound_of_empty_position;
        }
    }

    /// The wanted positions of a tile, the last to be reached first.
    [[nodiscard]] std::vector<WantedPosition> wanted_in(const Tile& tile) const {
        std::vector<WantedPosition> positions;
        for (std::int64_t red = tile.first_red; red <= tile.last_red; ++red) {
            const auto in_row = wanted_.in_row(red, tile.first_blue, tile.last_blue);
            positions.insert(positions.end(), in_row.begin(), in_row.end());
        }
        std::ranges::sort(positions, std::greater{},
                          [](const WantedPosition& at) { return at.red + at.blue; });
        return positions;
    }

    void fill_diagonals(const Tile& tile, Positions& above, LastColumn& beside) {
        const ArithmeticMode mode;
        const TileDiagonal diagonal(tile, layers());
        for (std::int64_t row = 0; row < tile.height(); ++row) {
            diagonal.load(row, beside.positions, row);
        }
        std::vector<WantedPosition> wanted = wanted_in(tile);
        const std::int64_t corner_balls = tile.first_red + tile.first_blue;
        const std::int64_t first_step = std::max<std::int64_t>(0, game_.removed + 1 - corner_balls);
        // Rows from here on have h = 0 for good.
        std::int64_t no_red_end = tile.height();
        for (std::int64_t step = first_step; step < tile.height() + tile.width() - 1; ++step) {
            const std::int64_t balls = corner_balls + step;
            const std::int64_t low = std::max<std::int64_t>(0, step - tile.width() + 1);
            const std::int64_t high = std::min(step, tile.height() - 1);
            while (no_red_end > 0 && beside.no_red[no_red_end - 1].is_negligible()) {
                --no_red_end;
            }
            for (std::int64_t row = low; row <= high && row < no_red_end; ++row) {
                beside.no_red[row].add_blue(balls - tile.first_red - row, balls);
                diagonal.no_red_chances()[row] = beside.no_red[row].value();
            }
            if (step < tile.width()) {
                diagonal.load(-1, above, step);
            }
            add_blue_ball(path_, {diagonal.layer(0) + low, diagonal.stride(), max_draw_,
                                  static_cast<std::size_t>(high - low + 1),
                                  static_cast<double>(tile.first_red + low), static_cast<double>(balls),
                                  diagonal.no_red_chances() + low});
            if (step >= tile.width() - 1) {
                diagonal.save(low, beside.positions, low);
            }
            if (step >= tile.height() - 1) {
                diagonal.save(high, above, step - high);
            }
            for (; !wanted.empty() && wanted.back().red + wanted.back().blue == balls; wanted.pop_back()) {
                enclosures_[wanted.back().index] = enclosure_at(diagonal, wanted.back().red - tile.first_red);
            }
        }
    }

    [[nodiscard]] Enclosure enclosure_at(const TileDiagonal& diagonal, std::int64_t row) const {
        double best = diagonal.layer(1)[row];
        for (std::size_t draw = 2; draw <= max_draw_; ++draw) {
            best = std::max(best, diagonal.layer(draw)[row]);
        }
        // The bound was itself rounded, by less than this factor in all.
        const mpq_class allowance(1025, 1024);
        const mpq_class bound = mpq_class(diagonal.layer(max_draw_ + 1)[row]) * allowance;
        return {mpq_class(best) + mpq_class(1, 2), bound >> 53};
    }

    Game game_;
    std::size_t max_draw_;
    VectorPath path_;
    WantedPositions wanted_;
    std::vector<Enclosure> enclosures_;
    std::vector<Positions> last_rows_;
    std::vector<LastColumn> last_columns_;
};

} // namespace

std::vector<Enclosure> enclose_in_double(std::span<const Game> games, VectorPath path,
                                         const Progress& progress) {
    const Tiling tiling(covering(games), bounded_tile_height, bounded_tile_width);
    BoundedTable table(games, path, tiling.slot_count());
    tiling.run(
        true, [&](const Tile& tile) { table.fill(tile); }, progress);
    return table.take_enclosures();
}

} // namespace exactsolve::balls
