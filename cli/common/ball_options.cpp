#include "cli/common/ball_options.hpp"

#include "cli/common/number_options.hpp"
#include "exact/balls/cases.hpp"

#include <fmt/format.h>

namespace exactsolve::cli {

Option time_limit_option() {
    return {
        "--time-limit", "SECONDS",
        fmt::format("Refuse work estimated at more processor time (default {})", balls::Limits{}.seconds)};
}

Option memory_limit_option() {
    return {"--memory-limit", "MB",
            fmt::format("Refuse work estimated at more memory (default {})", balls::Limits{}.megabytes)};
}

balls::Limits read_limits(const Arguments& arguments) {
    const balls::Limits defaults;
    return {limit_option(arguments, time_limit_option().name, defaults.seconds),
            limit_option(arguments, memory_limit_option().name, defaults.megabytes)};
}

balls::Game read_game(const Arguments& arguments) {
    require_operands(arguments, 4, 4, "four numbers, R B n m");
    const std::vector<std::string>& words = arguments.operands;
    return balls::parse_game({words[0], words[1], words[2], words[3]});
}

} // namespace exactsolve::cli
