#include "cli/common/console.hpp"

#include "support/errors.hpp"

#include <fmt/format.h>

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstring>

namespace exactsolve::cli {
namespace {

constexpr const char* wipe_line = "\r\033[K";
constexpr std::chrono::milliseconds update_interval(150);

std::atomic<bool> progress_is_showing = false;

[[noreturn]] void fail_to_print() {
    throw OutputError(fmt::format("standard output cannot be written: {}", std::strerror(errno)));
}

bool errors_go_to_terminal() {
    static const bool is_terminal = isatty(STDERR_FILENO) != 0;
    return is_terminal;
}

} // namespace

void print(std::string_view text) {
    clear_progress();
    if (!text.empty() && std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
        fail_to_print();
    }
}

void flush_output() {
    if (std::fflush(stdout) != 0) {
        fail_to_print();
    }
}

void print_error(std::string_view line) {
    clear_progress();
    std::fprintf(stderr, "%.*s\n", static_cast<int>(line.size()), line.data());
}

void clear_progress() {
    if (progress_is_showing.exchange(false)) {
        std::fputs(wipe_line, stderr);
    }
}

ProgressLine::ProgressLine(std::string label)
    : label_(std::move(label)), next_update_(std::chrono::steady_clock::now() + 2 * update_interval) {}

ProgressLine::~ProgressLine() {
    clear_progress();
}

void ProgressLine::show(std::string_view status) {
    const std::lock_guard lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (errors_go_to_terminal() && now >= next_update_) {
        next_update_ = now + update_interval;
        progress_is_showing = true;
        std::fputs(fmt::format("{}{}: {}", wipe_line, label_, status).c_str(), stderr);
    }
}

Progress ProgressLine::percentage() {
    if (!errors_go_to_terminal()) {
        return {};
    }
    return [this](double share) {
        std::unique_lock lock(mutex_);
        done_ += share;
        // A further step, such as one at higher precision, counts from 0 again.
        constexpr double whole = 1 - 1e-6;
        done_ = done_ >= whole ? 0 : done_;
        const auto percent = static_cast<int>(100 * done_);
        lock.unlock();
        show(std::to_string(percent) + "%");
    };
}

} // namespace exactsolve::cli
