#pragma once

#include "compare/gate/result.hpp"
#include "support/files.hpp"

#include <vector>

namespace exactsolve::gate {

/// One result for each claim, which passes if it has its expected verdict.
/// A file that is malformed or has no claim fails as a whole.
[[nodiscard]] Results check_claims(const std::vector<FileContents>& game_files);

} // namespace exactsolve::gate
