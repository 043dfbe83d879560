#include "support/errors.hpp"

namespace exactsolve {

std::string located(const Location& where, std::string_view cause) {
    std::string message;
    if (!where.file.empty()) {
        message += where.file + ": ";
    }
    if (where.line != 0) {
        message += "line " + std::to_string(where.line) + ": ";
    }
    return message.append(cause);
}

} // namespace exactsolve
