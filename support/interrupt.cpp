#include "support/interrupt.hpp"

#include <mutex>

namespace exactsolve {
namespace {

struct CleanupRegistry {
    std::mutex mutex;
    std::list<std::function<void()>> actions;
};

CleanupRegistry& cleanup_registry() {
    // Never destroyed: an interrupt may arrive while the program exits.
    static auto* const registry = new CleanupRegistry;
    return *registry;
}

} // namespace

InterruptCleanup::InterruptCleanup(std::function<void()> action) {
    CleanupRegistry& registry = cleanup_registry();
    const std::lock_guard lock(registry.mutex);
    entry_ = registry.actions.insert(registry.actions.begin(), std::move(action));
}

InterruptCleanup::InterruptCleanup(const std::filesystem::path& leftover)
    : InterruptCleanup([leftover] {
          std::error_code ignored;
          std::filesystem::remove_all(leftover, ignored);
      }) {}

InterruptCleanup::~InterruptCleanup() {
    CleanupRegistry& registry = cleanup_registry();
    const std::lock_guard lock(registry.mutex);
    registry.actions.erase(entry_);
}

void run_interrupt_cleanups() {
    CleanupRegistry& registry = cleanup_registry();
    registry.mutex.lock();
    for (const auto& action : registry.actions) {
        action();
    }
}

} // namespace exactsolve
