#include "compare/precision/precision_report.hpp"

#include "compare/precision/evidence.hpp"
#include "exact/numbers/decimal.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace exactsolve::precision {
namespace {

using balls::Engine;
using render::Cell;

/// What the editorial names.
constexpr TriangleEntry feared_entry{200, 99};
constexpr long claimed_digits = 33;

struct TriangleLimits {
    TriangleEntry first_rounded;
    TriangleEntry first_overflowing;
};

struct Findings {
    const Sweep& sweep;
    BinomialComparison feared;
    /// The largest binomial that the recurrence reads.
    BinomialComparison largest_read;
    std::array<TriangleLimits, all_formats.size()> triangle = {};

    [[nodiscard]] const BinomialInFormat& feared_result() const { return feared.in(Format::long_double); }
    [[nodiscard]] const TriangleLimits& long_double_limits() const {
        return triangle.at(static_cast<std::size_t>(Format::long_double));
    }
    /// Every entry that the recurrence reads is a sum of entries no larger than this one.
    [[nodiscard]] bool reads_exact_binomials() const {
        return mpz_sizeinbase(largest_read.exact.get_mpz_t(), 2) <=
               static_cast<std::size_t>(significand_bits(Format::long_double));
    }
    [[nodiscard]] std::size_t misprints(Engine engine) const { return sweep.of(engine).misprints.size(); }
    [[nodiscard]] std::string worst_error(Engine engine) const {
        return to_scientific(sweep.of(engine).worst().error, 2);
    }
};

Findings gather_findings(const Sweep& sweep) {
    const std::int64_t balls = sweep.range.red.last + sweep.range.blue.last;
    Findings findings{sweep, compare_binomial(feared_entry),
                      compare_binomial({balls, std::min(sweep.range.max_draw.last, balls / 2)})};
    for (std::size_t index = 0; index < all_formats.size(); ++index) {
        findings.triangle.at(index) = {first_rounded_entry(all_formats.at(index)),
                                       first_overflowing_entry(all_formats.at(index))};
    }
    return findings;
}

std::string cause_verdict(const Findings& findings) {
    const std::size_t with_cause = findings.misprints(Engine::editorial);
    const std::size_t without_cause = findings.misprints(Engine::long_double);
    const bool explained = with_cause > 0 && without_cause == 0;
    return fmt::format(
        "**{}** With r/(r+b) and b/(r+b) divided in `long double` and nothing else changed, {} inputs "
        "are misprinted and the largest error is {}. All in `double`, {} are misprinted.",
        explained ? "The cause is two divisions in `double`."
                  : "The two divisions in `double` are not the whole cause in this format.",
        without_cause, findings.worst_error(Engine::long_double), findings.misprints(Engine::plain_double));
}

std::vector<std::string> verdicts(const Findings& findings) {
    const std::string feared = to_string(feared_entry);
    const std::size_t misprints = findings.misprints(Engine::editorial);
    return {
        fmt::format("**{} {} `long double`.** It is {}, and keeps {} correct digits. Pascal's triangle first "
                    "overflows in row {}.",
                    feared, findings.feared_result().value ? "does not overflow" : "overflows",
                    to_scientific(findings.feared.exact, 3), findings.feared_result().correct_digits,
                    with_commas(findings.long_double_limits().first_overflowing.row)),
        fmt::format("**The recurrence {} {}.** Its largest binomial is {}, which `long double` {}.",
                    findings.largest_read.exact < findings.feared.exact ? "never reads" : "may read", feared,
                    to_string(findings.largest_read.entry),
                    findings.reads_exact_binomials() ? "holds exactly" : "may round"),
        fmt::format("**The published program prints a wrong tenth decimal on {} of {} inputs.** Its largest "
                    "absolute error is {}, so any wider tolerance accepts it.",
                    misprints, with_commas(findings.sweep.cases), findings.worst_error(Engine::editorial)),
        cause_verdict(findings)};
}

render::Table statement_table(const Findings& findings) {
    const auto verdict = [](bool holds) { return holds ? "true" : "false"; };
    const BinomialComparison& feared = findings.feared;
    const long digits = findings.feared_result().correct_digits;
    const mpq_class last_place = power_of_ten(-static_cast<long>(printed_decimals));
    const bool within_last_place = findings.sweep.of(Engine::editorial).worst().error < last_place;
    return {{"The editorial says", "Verdict", "Measured"},
            {{to_string(feared_entry) + " overflows long double", verdict(!findings.feared_result().value),
              fmt::format(
                  "It has {} bits, and the significand holds {}: inexact. The first entry to overflow is {}.",
                  mpz_sizeinbase(feared.exact.get_mpz_t(), 2), significand_bits(Format::long_double),
                  to_string(findings.long_double_limits().first_overflowing))},
             {fmt::format("{} significant digits survive", claimed_digits), verdict(digits >= claimed_digits),
              fmt::format("long double keeps {}. binary128 keeps {}, and double {}.", digits,
                          feared.in(Format::binary128).correct_digits,
                          feared.in(Format::plain_double).correct_digits)},
             {"The lost digits matter little",
              findings.reads_exact_binomials() ? "true: they do not matter at all" : "they may matter",
              fmt::format("The largest binomial read is {} = {}, of {} bits.",
                          to_string(findings.largest_read.entry), findings.largest_read.exact.get_str(),
                          mpz_sizeinbase(findings.largest_read.exact.get_mpz_t(), 2))},
             {"The precision suffices (for a tolerance of " + to_scientific(last_place, 1) + ")",
              verdict(within_last_place),
              "The largest absolute error is " + findings.worst_error(Engine::editorial) + "."},
             {"The precision suffices (for the printed decimals)",
              verdict(findings.misprints(Engine::editorial) == 0),
              fmt::format("{} inputs are misprinted.", findings.misprints(Engine::editorial))}}};
}

render::Table triangle_table(const Findings& findings) {
    render::Table table{{"Format", "First rounds at", "First overflows at", "In row"}};
    for (std::size_t index = 0; index < all_formats.size(); ++index) {
        const TriangleLimits& limits = findings.triangle.at(index);
        table.rows.push_back({Cell::code(std::string(format_name(all_formats.at(index)))),
                              to_string(limits.first_rounded), to_string(limits.first_overflowing),
                              with_commas(limits.first_overflowing.row)});
    }
    return table;
}

/// The misprint with the shortest fraction, which a reader can check by hand.
void add_worked_misprint(render::Document& document, const Sweep& sweep) {
    const std::vector<Misprint>& misprints = sweep.of(Engine::editorial).misprints;
    if (misprints.empty()) {
        return;
    }
    const auto denominator = [](const Misprint& misprint) { return misprint.exact.get_den(); };
    const balls::Game& game = std::ranges::min_element(misprints, {}, denominator)->game;
    document.heading(2, fmt::format("One misprint, digit by digit: `{}`", to_string(game)));
    add_evidence(document, compare_game(game));
}

} // namespace

render::Document precision_report(const Sweep& sweep) {
    const Findings findings = gather_findings(sweep);
    render::Document document;
    document.heading(1, "Is `long double` enough for the ball game?");
    document.heading(2, "Verdicts");
    document.bullets(verdicts(findings));
    document.heading(2, "The editorial's statements");
    document.table(statement_table(findings));
    document.heading(2, to_string(feared_entry) + " in each format");
    add_evidence(document, findings.feared);
    document.heading(2, "Where Pascal's triangle rounds and overflows");
    document.table(triangle_table(findings));
    document.heading(2, "Every contest input");
    add_evidence(document, sweep);
    add_worked_misprint(document, sweep);
    add_provenance(document);
    return document;
}

} // namespace exactsolve::precision
