#include "cli/common/ball_options.hpp"
#include "cli/common/json.hpp"
#include "cli/exactcompare/commands.hpp"
#include "compare/precision/evidence.hpp"
#include "exact/numbers/binary.hpp"
#include "exact/numbers/decimal.hpp"

#include <fmt/format.h>

namespace exactsolve::cli {
namespace {

Json comparison_json(const precision::GameComparison& comparison) {
    const balls::Game& game = comparison.game;
    Json object{{"R", game.red},
                {"B", game.blue},
                {"n", game.max_draw},
                {"m", game.removed},
                {"exact", comparison.exact.get_str()},
                {"decimal", to_decimal(comparison.exact, precision::printed_decimals)}};
    for (const auto& [engine, agreement] : comparison.engines) {
        object["engines"][std::string(balls::engine_name(engine))] = {
            {"value", agreement.value.get_str()},
            {"decimal", to_decimal(agreement.value, precision::printed_decimals)},
            {"absolute_error", nearest_double(agreement.absolute_error)},
            {"correct_digits", value_or_null(agreement.correct_digits)},
            {"exact", agreement.absolute_error == 0},
            {"misprinted", agreement.misprinted}};
    }
    return object;
}

int compare_balls(const Arguments& arguments) {
    const balls::Game game = read_game(arguments);
    ProgressLine progress("comparing");
    const precision::GameComparison comparison =
        precision::compare_game(game, read_limits(arguments), progress.percentage());
    if (const auto path = arguments.value("--report")) {
        const std::string title = fmt::format("The ball game `{}` in floating point", to_string(game));
        write_files(precision::report_of(title, comparison).files(*path));
    }
    if (arguments.has("--json")) {
        print_json(comparison_json(comparison));
    } else {
        print(fmt::format("Exact answer: {}\n\n{}", comparison.exact.get_str(),
                          summary_table(comparison).to_text()));
    }
    return exit_done;
}

} // namespace

Command compare_balls_command() {
    return {.name = "balls",
            .summary = "Each floating-point engine against the exact answer to one ball game",
            .operands = "R B n m",
            .operands_help = "Red balls, blue balls, the most drawn in a turn, and the balls removed unseen",
            .options = {json_option(), report_option(), time_limit_option(), memory_limit_option()},
            .example = "exactcompare balls 23 18 4 5",
            .run = compare_balls};
}

} // namespace exactsolve::cli
