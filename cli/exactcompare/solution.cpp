#include "cli/common/json.hpp"
#include "cli/common/program_options.hpp"
#include "cli/exactcompare/commands.hpp"
#include "compare/audit/audit_report.hpp"
#include "compare/checker/check.hpp"
#include "exact/numbers/binary.hpp"

#include <algorithm>
#include <limits>

namespace exactsolve::cli {
namespace {

using audit::Arithmetic;

/// JSON has no infinity, so the largest double stands for one.
double json_number(const mpq_class& value, bool is_unbounded = false) {
    constexpr double largest = std::numeric_limits<double>::max();
    return is_unbounded ? largest : std::min(nearest_double(value), largest);
}

Json outcome_json(const audit::Outcome& outcome, const audit::Tolerance& tolerance) {
    const audit::Agreement& agreement = outcome.agreement;
    const auto margin = audit::margin(outcome, tolerance);
    const auto& difference = agreement.first_difference;
    return {{"within_tolerance", outcome.is_within(tolerance)},
            {"max_absolute_error", json_number(agreement.absolute_error, agreement.is_unbounded)},
            {"max_relative_error", json_number(agreement.relative_error, agreement.is_unbounded)},
            {"unbounded", agreement.is_unbounded},
            {"mismatch", agreement.has_mismatch},
            {"margin", margin ? Json(json_number(*margin)) : Json(nullptr)},
            {"numbers", agreement.numbers},
            {"misprinted_numbers", agreement.misprinted_numbers},
            {"misprinted_digits", agreement.misprinted_digits},
            {"difference", difference ? Json{{"printed", difference->printed}, {"exact", difference->exact}}
                                      : Json(nullptr)},
            {"failure", outcome.failure.empty() ? Json(nullptr) : Json(outcome.failure)}};
}

Json overall_json(const audit::Audit& result, Arithmetic arithmetic) {
    Json object = outcome_json(result.overall(arithmetic), result.tolerance);
    object["worst_input"] = result.worst_test(arithmetic).input;
    return object;
}

Json line_json(const audit::LineFinding& line) {
    Json object{{"line", line.where.line},
                {"file", line.where.file},
                {"source", line.source},
                {"digits_lost", line.digits_lost},
                {"error", line.error}};
    for (const auto& [name, events] : {std::pair{"flips", &line.flips},
                                       {"overflows", &line.overflows},
                                       {"underflows", &line.underflows}}) {
        if (events->count > 0) {
            object[name] = {{"count", events->count}, {"input", events->input}, {"example", events->example}};
        }
    }
    return object;
}

Json audit_json(const audit::Audit& result) {
    Json object{{"program", result.program}, {"tolerance", result.tolerance.value.get_str()}};
    object.update(overall_json(result, Arithmetic::as_compiled));
    object["long_double_as_double"] = overall_json(result, Arithmetic::long_double_as_double);
    object["lines"] = Json::array();
    for (const audit::LineFinding& line : result.lines) {
        object["lines"].push_back(line_json(line));
    }
    for (const audit::TestResult& test : result.tests) {
        Json entry{{"input", test.input}};
        entry.update(outcome_json(test.in(Arithmetic::as_compiled), result.tolerance));
        entry["long_double_as_double"] =
            outcome_json(test.in(Arithmetic::long_double_as_double), result.tolerance);
        object["tests"].push_back(std::move(entry));
    }
    return object;
}

audit::Tolerance read_solution_tolerance(const Arguments& arguments) {
    const auto text = arguments.value("--tolerance");
    return text ? audit::Tolerance{checker::parse_tolerance(*text, "--tolerance"), true} : audit::Tolerance{};
}

int run_solution(const Arguments& arguments) {
    require_operands(arguments, 1, 1, "one C++ file");
    const auto folder = arguments.value("--inputs");
    if (!folder) {
        throw InputError("--inputs DIR is needed, a folder of files named NAME.in");
    }
    const audit::Tolerance tolerance = read_solution_tolerance(arguments);
    const ProcessLimits limits = read_process_limits(arguments);
    const program::Program program(arguments.operands.front(), read_build_options(arguments));
    ProgressLine progress("auditing");
    const audit::Audit result =
        audit::audit_program(program, *folder, tolerance, limits, progress.percentage());
    if (const auto path = arguments.value("--report")) {
        write_files(audit::report_of(result).files(*path));
    }
    if (arguments.has("--json")) {
        print_json(audit_json(result));
    } else {
        print(audit::to_text(result));
    }
    return result.overall(Arithmetic::as_compiled).is_within(tolerance) ? exit_done : exit_refuted;
}

} // namespace

Command solution_command() {
    return {.name = "solution",
            .summary = "A C++ program as compiled against its exact run, and the lines to blame",
            .operands = "FILE.cpp",
            .operands_help = "Your own program, unmodified. It runs with your rights.",
            .options = with_program_options(
                {{"--inputs", "DIR", "The tests: each NAME.in in or below DIR", false, true},
                 {"--tolerance", "T", "Exit 1 beyond this absolute and relative error (default 1e-6)"},
                 json_option(),
                 report_option()}),
            .example = "exactcompare solution examples/programs/coins.cpp --inputs examples/programs/coins "
                       "--tolerance 1e-9",
            .run = run_solution};
}

} // namespace exactsolve::cli
