#pragma once

#include "cli/common/command.hpp"

#include <string>
#include <string_view>

namespace exactsolve::cli {

/// The program's manual page, in roff.
[[nodiscard]] std::string manual_page(const Program& program, std::string_view version);

/// A script that completes the program's subcommands and options in bash.
[[nodiscard]] std::string bash_completion(const Program& program);

} // namespace exactsolve::cli
