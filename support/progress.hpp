#pragma once

#include <functional>

namespace exactsolve {

/// Hears of work as it is done, each time as a further share of the whole, so that the shares sum to 1.
/// It may be empty, and is called from any thread.
using Progress = std::function<void(double share)>;

inline void advance(const Progress& progress, double share) {
    if (progress) {
        progress(share);
    }
}

/// The progress of a step that makes up `weight` of the whole.
[[nodiscard]] inline Progress part_of(const Progress& whole, double weight) {
    if (!whole) {
        return {};
    }
    return [whole, weight](double share) { whole(share * weight); };
}

} // namespace exactsolve
