#include "support/parallel.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

namespace exactsolve {

void for_each_index(std::size_t count, const std::function<void(std::size_t)>& work) {
    if (count == 1) {
        work(0);
        return;
    }
    // Isolated, so that a thread waiting for this loop does not start an outer loop's next item and
    // hold the memory of both.
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, work); });
}

std::size_t thread_count() {
    return static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
}

void with_threads(std::size_t threads, const std::function<void()>& work) {
    tbb::task_arena arena(static_cast<int>(std::clamp<std::size_t>(threads, 1, thread_count())));
    arena.execute(work);
}

} // namespace exactsolve
