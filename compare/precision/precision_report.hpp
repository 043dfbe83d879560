#pragma once

#include "compare/precision/sweep.hpp"
#include "compare/render/document.hpp"

namespace exactsolve::precision {

/// The editorial's statements about precision, each beside its measurement, given the contest range's sweep.
[[nodiscard]] render::Document precision_report(const Sweep& sweep);

} // namespace exactsolve::precision
