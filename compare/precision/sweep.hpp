#pragma once

#include "compare/precision/one_game.hpp"
#include "support/progress.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace exactsolve::precision {

/// Whole numbers, both ends included.
struct Span {
    std::int64_t first;
    std::int64_t last;

    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(last - first + 1); }
    [[nodiscard]] std::size_t index_of(std::int64_t value) const {
        return static_cast<std::size_t>(value - first);
    }
    bool operator==(const Span&) const = default;
};

/// All valid games with their numbers in these spans. The default is the contest range.
struct SweepRange {
    Span red{1, 100};
    Span blue{1, 100};
    Span max_draw{1, 10};
    Span removed{0, 99};
};

struct Misprint {
    balls::Game game;
    mpq_class exact;
    mpq_class value;
};

struct WorstError {
    mpq_class error = 0;
    /// The first game with that error, unless it is 0.
    std::optional<balls::Game> game;
};

struct EngineSweep {
    balls::Engine engine;
    /// In the order of their games.
    std::vector<Misprint> misprints;
    /// For each m of the range.
    std::vector<WorstError> worst_by_removed;
    /// For each R and each B of the range, over all n and m. Nothing where every result was exact.
    std::vector<std::vector<std::optional<long>>> fewest_digits_by_bag;

    [[nodiscard]] WorstError worst() const;
    [[nodiscard]] std::optional<long> fewest_digits() const;
};

struct Sweep {
    /// Narrowed to the values that occur in a valid game.
    SweepRange range;
    std::size_t cases = 0;
    /// In the order of balls::float_engines.
    std::vector<EngineSweep> engines;

    [[nodiscard]] const EngineSweep& of(balls::Engine engine) const;
};

/// Measures each floating-point engine exactly on every game of the range, on all cores.
/// Throws InputError if the range holds no valid game, and LimitError at once past `limits`.
[[nodiscard]] Sweep sweep(SweepRange range, const balls::Limits& limits = {}, const Progress& progress = {});

} // namespace exactsolve::precision
