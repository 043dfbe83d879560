#pragma once

#include "exact/algebra/real_algebraic.hpp"

#include <optional>
#include <vector>

namespace exactsolve::algebra {

struct End {
    RealAlgebraic at;
    bool closed = false;
};

/// An interval of the real line. A missing end is infinite.
struct Interval {
    std::optional<End> lower = std::nullopt;
    std::optional<End> upper = std::nullopt;

    [[nodiscard]] static Interval point(const RealAlgebraic& at) { return {End{at, true}, End{at, true}}; }

    [[nodiscard]] bool is_empty() const;
    [[nodiscard]] bool is_point() const;
    [[nodiscard]] bool contains(const RealAlgebraic& number) const;

    /// The one point, or else a fraction with a small denominator strictly inside. It must not be empty.
    [[nodiscard]] RealAlgebraic sample() const;
};

/// It may be empty.
[[nodiscard]] Interval intersection(const Interval& first, const Interval& second);

/// The same points as rising intervals that are not empty and neither overlap nor touch.
[[nodiscard]] std::vector<Interval> united(std::vector<Interval> intervals);

/// The points of `whole` that lie in none of `parts`, as rising intervals.
[[nodiscard]] std::vector<Interval> without(const Interval& whole, const std::vector<Interval>& parts);

} // namespace exactsolve::algebra
