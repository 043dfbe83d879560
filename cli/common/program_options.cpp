#include "cli/common/program_options.hpp"

#include "cli/common/number_options.hpp"

#include <fmt/format.h>

namespace exactsolve::cli {

std::vector<Option> with_program_options(std::vector<Option> own) {
    const ProcessLimits defaults;
    own.insert(
        own.end(),
        {{"-D", "NAME[=VALUE]", "Define a macro; ONLINE_JUDGE is always defined", true},
         {"-I", "DIR", "Look for headers in this folder too", true, true},
         {"--compiler", "PROGRAM", "The C++ compiler (default: $CXX, g++, c++ or clang++)", false, true},
         {"--std", "STANDARD", "As in c++20 (default: the first that the program compiles in)"},
         {"--time-limit", "SECONDS",
          fmt::format("For each input, replays included (default {})", defaults.seconds)},
         {"--memory-limit", "MB",
          fmt::format("The most memory in use, stack included (default {})", defaults.megabytes)},
         {"--output-limit", "MB",
          fmt::format("The most output for each input (default {})", defaults.output_megabytes)}});
    return own;
}

program::BuildOptions read_build_options(const Arguments& arguments) {
    return {arguments.value("--compiler").value_or(""), arguments.value("--std").value_or(""),
            arguments.values("-D"), arguments.values("-I")};
}

ProcessLimits read_process_limits(const Arguments& arguments) {
    const ProcessLimits defaults;
    return {limit_option(arguments, "--time-limit", defaults.seconds),
            limit_option(arguments, "--memory-limit", defaults.megabytes),
            limit_option(arguments, "--output-limit", defaults.output_megabytes)};
}

} // namespace exactsolve::cli
