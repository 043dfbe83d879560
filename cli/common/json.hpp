#pragma once

#include "cli/common/console.hpp"

#include <nlohmann/json.hpp>

#include <optional>

namespace exactsolve::cli {

using Json = nlohmann::ordered_json;

/// One line. Bytes that are not UTF-8, as a file name may hold, become U+FFFD.
inline void print_json(const Json& json) {
    print(json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n');
}

template <class Value>
[[nodiscard]] Json value_or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json(nullptr);
}

} // namespace exactsolve::cli
