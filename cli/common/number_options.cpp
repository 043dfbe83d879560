#include "cli/common/number_options.hpp"

#include "exact/numbers/binary.hpp"
#include "exact/numbers/parse.hpp"
#include "support/errors.hpp"

#include <algorithm>

namespace exactsolve::cli {

double limit_option(const Arguments& arguments, const std::string& name, double fallback) {
    const std::optional<std::string> text = arguments.value(name);
    if (!text) {
        return fallback;
    }
    const mpq_class value = parse_rational(*text, name);
    if (value <= 0) {
        throw InputError(name + " must be more than 0");
    }
    constexpr double most = 1e9;
    return std::min(nearest_double(value), most);
}

} // namespace exactsolve::cli
