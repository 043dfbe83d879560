#include "compare/precision/evidence.hpp"

#include "compare/render/heat_map.hpp"
#include "compare/render/line_plot.hpp"
#include "compare/render/markdown.hpp"
#include "exact/numbers/binary.hpp"
#include "exact/numbers/decimal.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace exactsolve::precision {
namespace {

using render::Cell;

constexpr std::size_t shown_decimals = 25;
constexpr std::size_t most_shown_digits = 100;

Cell name_cell(balls::Engine engine) {
    return Cell::code(std::string(balls::engine_name(engine)));
}

std::string leading_digits(const mpz_class& value) {
    const std::string digits = value.get_str();
    return digits.size() > most_shown_digits ? digits.substr(0, most_shown_digits) + "..." : digits;
}

/// `digits` under a label, and below them a caret at the first one that differs from `exact`.
std::string marked_digits(std::string_view label, const std::string& digits, const std::string& exact) {
    constexpr std::size_t label_width = 13;
    std::string text = fmt::format("{:{}}{}\n", label, label_width, digits);
    if (digits != exact) {
        const auto agreeing =
            static_cast<std::size_t>(std::ranges::mismatch(digits, exact).in1 - digits.begin());
        text += std::string(label_width + agreeing, ' ') + "^\n";
    }
    return text;
}

void add_digit_lines(render::Document& document, const std::string& lines) {
    document.paragraph("A caret marks the first digit that differs from the exact value.");
    document.paragraph(render::code_block(lines, "text"));
}

std::string digits_figure(const Sweep& sweep) {
    render::HeatMap map{.title = "Fewest correct digits for each bag, over all n and m",
                        .x_label = "B, blue balls",
                        .y_label = "R, red balls",
                        .legend_label = "Correct digits",
                        .first_x = sweep.range.blue.first,
                        .first_y = sweep.range.red.first};
    for (const EngineSweep& engine : sweep.engines) {
        map.panels.push_back({std::string(balls::engine_name(engine.engine)), engine.fewest_digits_by_bag});
    }
    return to_svg(map);
}

std::string error_figure(const Sweep& sweep) {
    render::LinePlot plot{.title = "Largest absolute error for each m, over all R, B and n",
                          .x_label = "m, balls removed unseen",
                          .y_label = "Absolute error",
                          .logarithmic_y = true};
    for (const EngineSweep& engine : sweep.engines) {
        render::Series& series = plot.series.emplace_back();
        series.name = balls::engine_name(engine.engine);
        auto removed = static_cast<double>(sweep.range.removed.first);
        for (const WorstError& worst : engine.worst_by_removed) {
            series.points.push_back({removed++, nearest_double(worst.error)});
        }
    }
    return to_svg(plot);
}

/// The exact chance less the nearest point at which the last printed decimal changes.
mpq_class offset_from_tie(const mpq_class& exact) {
    const mpq_class scaled = exact * power_of_ten(printed_decimals);
    return (scaled - mpz_class(scaled) - mpq_class(1, 2)) / power_of_ten(printed_decimals);
}

} // namespace

std::string digits_text(std::optional<long> correct_digits) {
    return correct_digits ? std::to_string(*correct_digits) : "exact";
}

std::string to_string(TriangleEntry entry) {
    return fmt::format("C({},{})", entry.row, entry.column);
}

render::Table summary_table(const GameComparison& comparison) {
    render::Table table{{"Engine", "Prints", "Value", "Absolute error", "Correct digits"}};
    table.rows.push_back({"exact", to_decimal(comparison.exact, printed_decimals),
                          to_decimal(comparison.exact, shown_decimals), "", ""});
    for (const auto& [engine, agreement] : comparison.engines) {
        table.rows.push_back(
            {name_cell(engine),
             to_decimal(agreement.value, printed_decimals) + (agreement.misprinted ? " (wrong)" : ""),
             to_decimal(agreement.value, shown_decimals), to_scientific(agreement.absolute_error, 2),
             digits_text(agreement.correct_digits)});
    }
    return table;
}

render::Table summary_table(const BinomialComparison& comparison) {
    render::Table table{{"Format", "Significand bits", "Correct digits", "Relative error"}};
    for (const BinomialInFormat& result : comparison.formats) {
        std::string digits = "overflows";
        std::string error;
        if (result.value) {
            digits = *result.value == comparison.exact ? "exact" : std::to_string(result.correct_digits);
            error = to_scientific(make_fraction(abs(*result.value - comparison.exact), comparison.exact), 2);
        }
        table.rows.push_back({Cell::code(std::string(format_name(result.format))),
                              std::to_string(significand_bits(result.format)), digits, error});
    }
    return table;
}

render::Table summary_table(const Sweep& sweep) {
    render::Table table{
        {"Engine", "Misprinted inputs", "Largest absolute error", "At R B n m", "Fewest correct digits"}};
    for (const EngineSweep& engine : sweep.engines) {
        const WorstError worst = engine.worst();
        table.rows.push_back(
            {name_cell(engine.engine), with_commas(engine.misprints.size()), to_scientific(worst.error, 2),
             worst.game ? Cell::code(to_string(*worst.game)) : "", digits_text(engine.fewest_digits())});
    }
    return table;
}

render::Table misprint_table(const Sweep& sweep, balls::Engine engine) {
    render::Table table{
        {"R B n m", "Right", "Printed", "Exact minus tie", "Signed error", "Printed rightly by"}};
    for (const Misprint& misprint : sweep.of(engine).misprints) {
        std::vector<std::string_view> right_engines;
        for (const EngineSweep& other : sweep.engines) {
            if (!std::ranges::binary_search(other.misprints, misprint.game, {}, &Misprint::game)) {
                right_engines.push_back(balls::engine_name(other.engine));
            }
        }
        table.rows.push_back(
            {Cell::code(to_string(misprint.game)), to_decimal(misprint.exact, printed_decimals),
             to_decimal(misprint.value, printed_decimals), to_scientific(offset_from_tie(misprint.exact), 2),
             to_scientific(misprint.value - misprint.exact, 2),
             right_engines.empty() ? "none" : fmt::format("{}", fmt::join(right_engines, ", "))});
    }
    return table;
}

std::string describe_range(const Sweep& sweep) {
    const auto span = [](const Span& values) { return fmt::format("{}..{}", values.first, values.last); };
    return fmt::format("{} inputs: R {}, B {}, n {}, m {} with m below R", with_commas(sweep.cases),
                       span(sweep.range.red), span(sweep.range.blue), span(sweep.range.max_draw),
                       span(sweep.range.removed));
}

void add_evidence(render::Document& document, const GameComparison& comparison) {
    document.paragraph(fmt::format("The exact answer is {}.", render::code_span(comparison.exact.get_str())));
    document.table(summary_table(comparison));
    const std::string exact = to_decimal(comparison.exact, shown_decimals);
    std::string lines = marked_digits("exact", exact, exact);
    for (const auto& [engine, agreement] : comparison.engines) {
        lines +=
            marked_digits(balls::engine_name(engine), to_decimal(agreement.value, shown_decimals), exact);
    }
    add_digit_lines(document, lines);
}

void add_evidence(render::Document& document, const BinomialComparison& comparison) {
    document.paragraph(
        fmt::format("{} is about {}, and has {} bits. Each format builds it by the additions of "
                    "Pascal's triangle.",
                    to_string(comparison.entry), to_scientific(comparison.exact, 3),
                    mpz_sizeinbase(comparison.exact.get_mpz_t(), 2)));
    document.table(summary_table(comparison));
    const std::string exact = leading_digits(comparison.exact);
    std::string lines = marked_digits("exact", exact, exact);
    for (const BinomialInFormat& result : comparison.formats) {
        const std::string digits = result.value ? leading_digits(*result.value) : "inf";
        lines += marked_digits(format_name(result.format), digits, exact);
    }
    add_digit_lines(document, lines);
}

void add_evidence(render::Document& document, const Sweep& sweep) {
    document.paragraph(describe_range(sweep) + ". Each engine's result is compared with the exact fraction.");
    document.table(summary_table(sweep));
    document.paragraph(
        "`editorial` is the published program, bit for bit: `long double` tables, with the ratios "
        "r/(r+b) and b/(r+b) divided in `double`. `long-double` differs from it only in dividing "
        "those two in `long double`. `double` does everything in `double`.");
    document.figure("digits", "Fewest correct digits over R and B, for each engine", digits_figure(sweep));
    document.figure("error", "Largest absolute error against m, for each engine", error_figure(sweep));
    for (const EngineSweep& engine : sweep.engines) {
        if (!engine.misprints.empty()) {
            document.heading(2, fmt::format("Inputs that `{}` misprints", balls::engine_name(engine.engine)));
            document.paragraph(
                "A tie is a point at which the tenth decimal changes. The error carries each of "
                "these answers across one, or off one that it lies on.");
            document.table(misprint_table(sweep, engine.engine));
        }
    }
}

std::string formats_line() {
    return fmt::format("{}`float` is binary32, `double` is binary64, and `long double` is {} with a {}-bit "
                       "significand.",
                       formats_line_start, long_double_kind(), significand_bits(Format::long_double));
}

void add_provenance(render::Document& document) {
    document.heading(2, "How this was measured");
    document.bullets(
        {fmt::format("{}{}, without fused multiply-add.", compiler_line_start, compiler_name()),
         formats_line(),
         "Each floating-point result is read as the exact fraction that it is, and compared with the "
         "exact answer in integer arithmetic.",
         "Correct digits is floor(−log₁₀ of the relative error). Decimals are rounded once, ties to even."});
}

} // namespace exactsolve::precision
