#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace exactsolve::testing {

struct Outcome {
    /// 128 plus the signal, if one ended the program.
    int status;
    std::string output;
    std::string errors;
};

/// Runs a program to its end, without a shell. "exactsolve" and "exactcompare" are this build's; any other
/// is looked for on the PATH.
Outcome run(std::vector<std::string> command, const std::string& input = "");

/// A file of the source tree.
[[nodiscard]] std::filesystem::path source_path(const std::string& relative);

/// One of this build's programs.
[[nodiscard]] std::string program_path(const std::string& name);

} // namespace exactsolve::testing
