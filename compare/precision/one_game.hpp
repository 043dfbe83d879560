#pragma once

#include "float/balls/cost.hpp"
#include "float/balls/engine.hpp"

#include <optional>
#include <vector>

namespace exactsolve::precision {

/// The decimals that the contest asks for.
inline constexpr std::size_t printed_decimals = 10;

/// A floating-point result against the exact answer, measured in rationals.
struct Agreement {
    mpq_class value;
    mpq_class absolute_error;
    /// Nothing if there is no error.
    std::optional<long> correct_digits;
    /// Whether the two round to different printed_decimals.
    bool misprinted;
};

[[nodiscard]] Agreement measure(const mpq_class& value, const mpq_class& exact);

struct EngineAgreement {
    balls::Engine engine;
    Agreement agreement;
};

struct GameComparison {
    balls::Game game;
    mpq_class exact;
    std::vector<EngineAgreement> engines;
};

/// Each floating-point engine against the exact answer. Throws as balls::solve() does.
[[nodiscard]] GameComparison compare_game(const balls::Game& game, const balls::Limits& limits = {},
                                          const Progress& progress = {});

} // namespace exactsolve::precision
