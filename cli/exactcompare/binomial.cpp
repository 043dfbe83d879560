#include "cli/common/json.hpp"
#include "cli/exactcompare/commands.hpp"
#include "compare/precision/evidence.hpp"
#include "exact/numbers/parse.hpp"

#include <fmt/format.h>

namespace exactsolve::cli {
namespace {

Json binomial_json(const precision::BinomialComparison& comparison) {
    Json object{
        {"N", comparison.entry.row}, {"K", comparison.entry.column}, {"exact", comparison.exact.get_str()}};
    for (const precision::BinomialInFormat& result : comparison.formats) {
        object["formats"][std::string(format_name(result.format))] = {
            {"value", result.value ? Json(result.value->get_str()) : Json(nullptr)},
            {"correct_digits", result.correct_digits},
            {"exact", result.value == comparison.exact},
            {"overflows", !result.value}};
    }
    return object;
}

int run_binomial(const Arguments& arguments) {
    require_operands(arguments, 2, 2, "two numbers, N K");
    const TriangleEntry entry{parse_count(arguments.operands[0], "N", precision::max_binomial_row),
                              parse_count(arguments.operands[1], "K", balls::max_game_number)};
    const precision::BinomialComparison comparison = precision::compare_binomial(entry);
    const std::string name = precision::to_string(entry);
    if (const auto path = arguments.value("--report")) {
        write_files(precision::report_of(name + " in floating point", comparison).files(*path));
    }
    if (arguments.has("--json")) {
        print_json(binomial_json(comparison));
    } else {
        print(fmt::format("{} = {}\n\n{}", name, comparison.exact.get_str(),
                          summary_table(comparison).to_text()));
    }
    return exit_done;
}

} // namespace

Command binomial_command() {
    return {.name = "binomial",
            .summary = "C(N,K) by Pascal's triangle in each floating-point format",
            .operands = "N K",
            .operands_help = "The row, and the place in it from 0 to N",
            .options = {json_option(), report_option()},
            .example = "exactcompare binomial 200 99",
            .run = run_binomial};
}

} // namespace exactsolve::cli
