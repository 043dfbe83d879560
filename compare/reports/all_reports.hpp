#pragma once

#include "compare/precision/sweep.hpp"
#include "support/files.hpp"

#include <vector>

namespace exactsolve::reports {

/// Every file of the reports folder, with paths relative to it, given the contest range's sweep.
[[nodiscard]] std::vector<FileContents> all_reports(const precision::Sweep& sweep);

} // namespace exactsolve::reports
