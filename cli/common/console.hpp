#pragma once

#include "support/progress.hpp"

#include <chrono>
#include <mutex>
#include <string>
#include <string_view>

namespace exactsolve::cli {

/// Writes to standard output. Throws OutputError, for a full disk or a closed pipe.
void print(std::string_view text);

/// Throws OutputError if what was printed could not be delivered.
void flush_output();

/// Writes a line to standard error.
void print_error(std::string_view line);

/// Wipes the progress line, if one is showing.
void clear_progress();

/// One line on standard error that rewrites itself. It appears only on a terminal, and only after a moment.
/// Any thread may update it.
class ProgressLine {
public:
    explicit ProgressLine(std::string label);
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    void show(std::string_view status);

    /// Shows the percentage done. It must not outlive this line.
    [[nodiscard]] Progress percentage();

private:
    std::string label_;
    std::mutex mutex_;
    std::chrono::steady_clock::time_point next_update_;
    double done_ = 0;
};

} // namespace exactsolve::cli
