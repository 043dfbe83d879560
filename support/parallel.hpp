#pragma once

#include <cstddef>
#include <functional>

namespace exactsolve {

/// Calls `work` for every index below `count`, on all cores. Rethrows an exception from `work`.
void for_each_index(std::size_t count, const std::function<void(std::size_t)>& work);

/// The number of threads that for_each_index() may use.
[[nodiscard]] std::size_t thread_count();

/// Runs `work` with the loops inside it confined to at most `threads` threads.
void with_threads(std::size_t threads, const std::function<void()>& work);

} // namespace exactsolve
