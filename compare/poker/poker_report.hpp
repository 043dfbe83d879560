#pragma once

#include "compare/render/document.hpp"

namespace exactsolve::poker {

/// reports/poker.md: the worked solution of every example, proved afresh.
[[nodiscard]] render::Document poker_report();

} // namespace exactsolve::poker
