#pragma once

#include "cli/common/command.hpp"
#include "exact/balls/game.hpp"
#include "float/balls/cost.hpp"

namespace exactsolve::cli {

[[nodiscard]] Option time_limit_option();
[[nodiscard]] Option memory_limit_option();

/// The limits that those two options set.
[[nodiscard]] balls::Limits read_limits(const Arguments& arguments);

/// The game that the operands R B n m spell.
[[nodiscard]] balls::Game read_game(const Arguments& arguments);

} // namespace exactsolve::cli
