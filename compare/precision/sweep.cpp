#include "compare/precision/sweep.hpp"

#include "compare/precision/screen.hpp"
#include "exact/balls/counting_table.hpp"
#include "exact/numbers/binary.hpp"
#include "exact/numbers/decimal.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

namespace exactsolve::precision {
namespace {

using balls::Game;

void keep_worse(WorstError& record, const WorstError& candidate) {
    if (candidate.error > record.error || (candidate.error == record.error && candidate.game < record.game)) {
        record = candidate;
    }
}

void keep_fewer(std::optional<long>& record, std::optional<long> digits) {
    if (digits && (!record || *digits < *record)) {
        record = digits;
    }
}

Fixed floor_to_fixed(const mpq_class& error) {
    const mpz_class units(std::min(error, mpq_class(1)) << fixed_point_bits);
    return (Fixed{mpz_getlimbn(units.get_mpz_t(), 1)} << 64U) | mpz_getlimbn(units.get_mpz_t(), 0);
}

/// The exact answers of one table, for the bags of the range.
class ExactTable {
public:
    ExactTable(const Game& cover, const SweepRange& range)
        : range_(range),
          limbs_(static_cast<std::size_t>(balls::ordering_bits(cover.red, cover.blue)) / 64 + 2),
          counts_(range.red.size() * range.blue.size() * 2 * limbs_),
          screened_(range.red.size() * range.blue.size()) {
        balls::count_orderings(cover, {}, [&](const balls::CountedRow& row) {
            if (row.red >= range.red.first && row.red > cover.removed) {
                keep(row);
            }
        });
    }

    [[nodiscard]] const ScreenedChance& screened(const Game& game) const {
        return screened_[cell(game.red, game.blue)];
    }

    [[nodiscard]] mpq_class chance(const Game& game) const {
        const auto both = std::span(counts_).subspan(cell(game.red, game.blue) * 2 * limbs_, 2 * limbs_);
        return make_fraction(balls::to_integer(both.first(limbs_)), balls::to_integer(both.last(limbs_)));
    }

private:
    [[nodiscard]] std::size_t cell(std::int64_t red, std::int64_t blue) const {
        return range_.red.index_of(red) * range_.blue.size() + range_.blue.index_of(blue);
    }

    void keep(const balls::CountedRow& row) {
        for (std::int64_t blue = std::max(row.first_blue, range_.blue.first); blue <= row.last_blue; ++blue) {
            const std::span<const mp_limb_t> orderings = row.orderings(blue);
            mp_limb_t* const wins = &counts_[cell(row.red, blue) * 2 * limbs_];
            mpn_sub_n(wins, orderings.data(), row.wins(blue, 0).data(), std::ssize(orderings));
            std::copy(orderings.begin(), orderings.end(), wins + limbs_);
            screened_[cell(row.red, blue)] = screen_chance({wins, orderings.size()}, orderings);
        }
    }

    SweepRange range_;
    std::size_t limbs_;
    std::vector<mp_limb_t> counts_;
    std::vector<ScreenedChance> screened_;
};

/// Adds the games of one table to an engine's records, and gives their number.
template <class FloatTable>
std::size_t record_table(EngineSweep& result, const FloatTable& table, const ExactTable& exact_table,
                         const Game& cover, const SweepRange& range) {
    WorstError& worst = result.worst_by_removed[range.removed.index_of(cover.removed)];
    Fixed worst_units = floor_to_fixed(worst.error);
    std::size_t cases = 0;
    Game game = cover;
    for (game.red = std::max(range.red.first, cover.removed + 1); game.red <= cover.red; ++game.red) {
        auto& digits_by_blue = result.fewest_digits_by_bag[range.red.index_of(game.red)];
        for (game.blue = range.blue.first; game.blue <= cover.blue; ++game.blue) {
            ++cases;
            const long double computed = table.chance(game.red, game.blue);
            std::optional<long>& digits = digits_by_blue[range.blue.index_of(game.blue)];
            if (is_unremarkable(computed, exact_table.screened(game), {worst_units, digits})) {
                continue;
            }
            const std::optional<mpq_class> value = exact_value(computed);
            if (!value) {
                throw LimitError(fmt::format("the {} engine overflows on {}",
                                             balls::engine_name(result.engine), to_string(game)));
            }
            const mpq_class exact = exact_table.chance(game);
            const Agreement agreement = measure(*value, exact);
            keep_fewer(digits, agreement.correct_digits);
            keep_worse(worst, {agreement.absolute_error, game});
            worst_units = floor_to_fixed(worst.error);
            if (agreement.misprinted) {
                result.misprints.push_back({game, exact, *value});
            }
        }
    }
    return cases;
}

Sweep empty_sweep(const SweepRange& range) {
    Sweep result{range, 0, {}};
    for (const balls::Engine engine : balls::float_engines) {
        EngineSweep& records = result.engines.emplace_back();
        records.engine = engine;
        records.worst_by_removed.resize(range.removed.size());
        records.fewest_digits_by_bag.assign(range.red.size(),
                                            std::vector<std::optional<long>>(range.blue.size()));
    }
    return result;
}

void sweep_table(Sweep& result, const Game& cover) {
    const ExactTable exact(cover, result.range);
    std::size_t cases = 0;
    for (EngineSweep& records : result.engines) {
        cases = balls::with_float_table(records.engine, cover, {}, [&](const auto& table) {
            return record_table(records, table, exact, cover, result.range);
        });
    }
    result.cases += cases;
}

void merge(EngineSweep& total, const EngineSweep& part) {
    total.misprints.insert(total.misprints.end(), part.misprints.begin(), part.misprints.end());
    std::ranges::sort(total.misprints, {}, &Misprint::game);
    for (std::size_t index = 0; index < total.worst_by_removed.size(); ++index) {
        keep_worse(total.worst_by_removed[index], part.worst_by_removed[index]);
    }
    for (std::size_t red = 0; red < total.fewest_digits_by_bag.size(); ++red) {
        for (std::size_t blue = 0; blue < total.fewest_digits_by_bag[red].size(); ++blue) {
            keep_fewer(total.fewest_digits_by_bag[red][blue], part.fewest_digits_by_bag[red][blue]);
        }
    }
}

SweepRange narrowed(SweepRange range) {
    for (const Span& span : {range.red, range.blue, range.max_draw, range.removed}) {
        if (span.first > span.last) {
            throw InputError(fmt::format("the range {}..{} is empty", span.first, span.last));
        }
    }
    balls::validate({range.red.first, range.blue.first, range.max_draw.first, 0});
    balls::validate({range.red.last, range.blue.last, range.max_draw.last, range.removed.first});
    range.removed.last = std::min(range.removed.last, range.red.last - 1);
    range.red.first = std::max(range.red.first, range.removed.first + 1);
    return range;
}

/// Of one thread doing all the work.
balls::Cost sweep_cost(const SweepRange& range) {
    const Game middle{range.red.last, range.blue.last, (range.max_draw.first + range.max_draw.last + 1) / 2,
                      (range.removed.first + range.removed.last) / 2};
    const Game largest{range.red.last, range.blue.last, range.max_draw.last, range.removed.last};
    double table_seconds = balls::engine_cost(balls::Engine::counting, middle).seconds;
    for (const balls::Engine engine : balls::float_engines) {
        table_seconds += balls::engine_cost(engine, middle).seconds;
    }
    const double bags = static_cast<double>(range.red.size()) * static_cast<double>(range.blue.size());
    const double bytes_per_bag = 180 + balls::ordering_bits(largest.red, largest.blue) / 4;
    return {table_seconds * static_cast<double>(range.max_draw.size()) *
                static_cast<double>(range.removed.size()),
            bags * bytes_per_bag + balls::engine_cost(balls::Engine::editorial, largest).bytes};
}

} // namespace

WorstError EngineSweep::worst() const {
    WorstError result;
    for (const WorstError& candidate : worst_by_removed) {
        keep_worse(result, candidate);
    }
    return result;
}

std::optional<long> EngineSweep::fewest_digits() const {
    std::optional<long> result;
    for (const auto& row : fewest_digits_by_bag) {
        for (const std::optional<long>& digits : row) {
            keep_fewer(result, digits);
        }
    }
    return result;
}

const EngineSweep& Sweep::of(balls::Engine engine) const {
    return engines.at(
        static_cast<std::size_t>(std::ranges::find(engines, engine, &EngineSweep::engine) - engines.begin()));
}

Sweep sweep(SweepRange range, const balls::Limits& limits, const Progress& progress) {
    range = narrowed(range);
    const balls::Cost cost = sweep_cost(range);
    balls::check_cost(cost, limits);
    const double workers_that_fit = limits.megabytes * balls::bytes_per_megabyte / cost.bytes;
    const auto workers =
        static_cast<std::size_t>(std::min(workers_that_fit, static_cast<double>(thread_count())));

    // Each worker keeps records of its own. They are maxima and minima, so the order of the work leaves no
    // trace.
    std::vector<Sweep> parts(workers, empty_sweep(range));
    const std::size_t tables = range.max_draw.size() * range.removed.size();
    std::atomic<std::size_t> next_table = 0;
    for_each_index(workers, [&](std::size_t worker) {
        for (std::size_t table = next_table++; table < tables; table = next_table++) {
            sweep_table(parts[worker],
                        {range.red.last, range.blue.last,
                         range.max_draw.last - static_cast<std::int64_t>(table % range.max_draw.size()),
                         range.removed.first + static_cast<std::int64_t>(table / range.max_draw.size())});
            advance(progress, 1 / static_cast<double>(tables));
        }
    });

    Sweep total = empty_sweep(range);
    for (const Sweep& part : parts) {
        total.cases += part.cases;
        for (std::size_t index = 0; index < total.engines.size(); ++index) {
            merge(total.engines[index], part.engines[index]);
        }
    }
    return total;
}

} // namespace exactsolve::precision
