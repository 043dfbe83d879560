#pragma once

#include "compare/audit/audit.hpp"
#include "compare/render/document.hpp"

namespace exactsolve::audit {

/// The tolerance over the error that is held to it. Nothing where there is no such error; 0 after a mismatch.
[[nodiscard]] std::optional<mpq_class> margin(const Outcome& outcome, const Tolerance& tolerance);

/// For a terminal: the verdict, the errors, and the lines to blame.
[[nodiscard]] std::string to_text(const Audit& audit);

/// The same, with a plot and a table of the error by test.
[[nodiscard]] render::Document report_of(const Audit& audit);

} // namespace exactsolve::audit
