#pragma once

#include "cli/common/command.hpp"

#include <string>

namespace exactsolve::cli {

/// The value of a limit such as --time-limit, or `fallback`. Throws InputError unless it is above 0.
/// A value past 10^9 counts as that, which is as good as no limit and still fits a clock.
[[nodiscard]] double limit_option(const Arguments& arguments, const std::string& name, double fallback);

} // namespace exactsolve::cli
