#include "cli/common/ball_options.hpp"

#include "exact/balls/cases.hpp"
#include "exact/numbers/binary.hpp"
#include "exact/numbers/parse.hpp"

#include <fmt/format.h>

namespace exactsolve::cli {
namespace {

double positive_option(const Arguments& arguments, const std::string& name, double fallback) {
    const std::optional<std::string> text = arguments.value(name);
    if (!text) {
        return fallback;
    }
    const mpq_class value = parse_rational(*text, name);
    if (value <= 0) {
        throw InputError(name + " must be above 0");
    }
    return nearest_double(value);
}

} // namespace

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
    return {positive_option(arguments, time_limit_option().name, defaults.seconds),
            positive_option(arguments, memory_limit_option().name, defaults.megabytes)};
}

balls::Game read_game(const Arguments& arguments) {
    require_operands(arguments, 4, 4, "four numbers, R B n m");
    const std::vector<std::string>& words = arguments.operands;
    return balls::parse_game({words[0], words[1], words[2], words[3]});
}

} // namespace exactsolve::cli
