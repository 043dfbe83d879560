#pragma once

#include "compare/gate/result.hpp"
#include "exact/algebra/rational_function.hpp"
#include "support/files.hpp"

#include <vector>

namespace exactsolve::gate {

/// One result for each claim, which passes if it has its expected verdict.
/// A file that is malformed or has no claim fails as a whole.
[[nodiscard]] Results check_claims(const std::vector<FileContents>& game_files);

/// Holds the threshold that the solver derives from the half-street tree to the published formula for y1.
[[nodiscard]] Result check_value_threshold(const algebra::RationalFunction& derived);

} // namespace exactsolve::gate
