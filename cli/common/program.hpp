#pragma once

#include "cli/common/command.hpp"

namespace exactsolve::cli {

/// All of main(): reads the arguments, runs the subcommand, and turns an error into a message and a status.
[[nodiscard]] int run_program(const Program& program, int argc, char** argv);

} // namespace exactsolve::cli
