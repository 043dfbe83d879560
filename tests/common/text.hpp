#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <string>

namespace exactsolve::testing {

/// `pattern` once for each number below `count`, which it may show as {0}.
inline std::string repeated(const std::string& pattern, std::size_t count) {
    std::string text;
    for (std::size_t number = 0; number < count; ++number) {
        text += fmt::format(fmt::runtime(pattern), number);
    }
    return text;
}

} // namespace exactsolve::testing
