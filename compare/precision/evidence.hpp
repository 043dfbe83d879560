#pragma once

#include "compare/precision/binomial.hpp"
#include "compare/precision/one_game.hpp"
#include "compare/precision/sweep.hpp"
#include "compare/render/document.hpp"

#include <string>

/// The tables and report sections for each measurement.
namespace exactsolve::precision {

/// "exact" for nothing.
[[nodiscard]] std::string digits_text(std::optional<long> correct_digits);

/// "C(200,99)".
[[nodiscard]] std::string to_string(TriangleEntry entry);

[[nodiscard]] render::Table summary_table(const GameComparison& comparison);
[[nodiscard]] render::Table summary_table(const BinomialComparison& comparison);
[[nodiscard]] render::Table summary_table(const Sweep& sweep);

/// Every input that the engine misprints, with what each engine prints for it.
[[nodiscard]] render::Table misprint_table(const Sweep& sweep, balls::Engine engine);

/// "5,050,000 inputs: R 1..100, ...".
[[nodiscard]] std::string describe_range(const Sweep& sweep);

void add_evidence(render::Document& document, const GameComparison& comparison);
void add_evidence(render::Document& document, const BinomialComparison& comparison);
void add_evidence(render::Document& document, const Sweep& sweep);

/// Starts the one line of a report that depends on the compiler.
inline constexpr std::string_view compiler_line_start = "Compiler: ";
/// Starts the line that names the floating-point formats.
inline constexpr std::string_view formats_line_start = "Formats: ";

[[nodiscard]] std::string formats_line();

/// Closes a report with the compiler, the formats and the method.
void add_provenance(render::Document& document);

/// A report of one measurement.
template <class Measurement>
[[nodiscard]] render::Document report_of(std::string_view title, const Measurement& measurement) {
    render::Document document;
    document.heading(1, title);
    add_evidence(document, measurement);
    add_provenance(document);
    return document;
}

} // namespace exactsolve::precision
