#include "cli/common/ball_options.hpp"
#include "cli/common/json.hpp"
#include "cli/exactcompare/commands.hpp"
#include "compare/precision/evidence.hpp"
#include "exact/numbers/binary.hpp"
#include "exact/numbers/parse.hpp"

#include <fmt/format.h>

namespace exactsolve::cli {
namespace {

/// Reads "7" or "1..20".
precision::Span read_span(const Arguments& arguments, const std::string& name, precision::Span fallback) {
    const std::optional<std::string> text = arguments.value(name);
    if (!text) {
        return fallback;
    }
    const std::size_t dots = text->find("..");
    const std::string last = dots == std::string::npos ? *text : text->substr(dots + 2);
    const std::string what = name + " (one number, or FIRST..LAST)";
    return {parse_count(text->substr(0, dots), what, balls::max_game_number),
            parse_count(last, what, balls::max_game_number)};
}

precision::SweepRange read_range(const Arguments& arguments) {
    precision::SweepRange range;
    range.red = read_span(arguments, "--red", range.red);
    range.blue = read_span(arguments, "--blue", range.blue);
    range.max_draw = read_span(arguments, "--draw", range.max_draw);
    range.removed = read_span(arguments, "--removed", {0, balls::max_game_number});
    return range;
}

Json game_json(const balls::Game& game) {
    return {game.red, game.blue, game.max_draw, game.removed};
}

Json sweep_json(const precision::Sweep& sweep) {
    Json object{{"cases", sweep.cases}};
    for (const precision::EngineSweep& engine : sweep.engines) {
        Json misprinted = Json::array();
        for (const precision::Misprint& misprint : engine.misprints) {
            misprinted.push_back(game_json(misprint.game));
        }
        const precision::WorstError worst = engine.worst();
        object["engines"][std::string(balls::engine_name(engine.engine))] = {
            {"misprinted", misprinted},
            {"max_absolute_error", nearest_double(worst.error)},
            {"worst_input", worst.game ? game_json(*worst.game) : Json(nullptr)},
            {"min_correct_digits", value_or_null(engine.fewest_digits())}};
    }
    return object;
}

void print_sweep(const precision::Sweep& sweep) {
    print(fmt::format("{}\n\n{}", describe_range(sweep), summary_table(sweep).to_text()));
    for (const precision::EngineSweep& engine : sweep.engines) {
        if (!engine.misprints.empty()) {
            print(fmt::format("\nMisprinted by {}:\n{}", balls::engine_name(engine.engine),
                              misprint_table(sweep, engine.engine).to_text()));
        }
    }
}

int run_sweep(const Arguments& arguments) {
    ProgressLine progress("sweeping");
    const precision::Sweep sweep =
        precision::sweep(read_range(arguments), read_limits(arguments), progress.percentage());
    if (const auto path = arguments.value("--report")) {
        write_files(
            precision::report_of("The ball game in floating point, input by input", sweep).files(*path));
    }
    if (arguments.has("--json")) {
        print_json(sweep_json(sweep));
    } else {
        print_sweep(sweep);
    }
    return exit_done;
}

} // namespace

Command sweep_command() {
    return {.name = "sweep",
            .summary = "Each floating-point engine against the exact answer on every contest input",
            .operands = "",
            .operands_help = "",
            .options = {{"--red", "FIRST..LAST", "The values of R, or one value (default 1..100)"},
                        {"--blue", "FIRST..LAST", "The values of B (default 1..100)"},
                        {"--draw", "FIRST..LAST", "The values of n (default 1..10)"},
                        {"--removed", "FIRST..LAST", "The values of m (default: all below R)"},
                        json_option(),
                        report_option(),
                        time_limit_option(),
                        memory_limit_option()},
            .example = "exactcompare sweep --red 1..30 --blue 1..30 --draw 4",
            .run = run_sweep};
}

} // namespace exactsolve::cli
