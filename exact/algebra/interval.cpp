#include "exact/algebra/interval.hpp"

#include <algorithm>

namespace exactsolve::algebra {
namespace {

bool starts_before(const Interval& first, const Interval& second) {
    if (!first.lower || !second.lower) {
        return !first.lower && second.lower;
    }
    const int order = compare(first.lower->at, second.lower->at);
    return order != 0 ? order < 0 : first.lower->closed && !second.lower->closed;
}

bool ends_before(const Interval& first, const Interval& second) {
    if (!first.upper || !second.upper) {
        return first.upper && !second.upper;
    }
    const int order = compare(first.upper->at, second.upper->at);
    return order != 0 ? order < 0 : !first.upper->closed && second.upper->closed;
}

/// The end of what lies just beyond `end`.
End other_side(const End& end) {
    return {end.at, !end.closed};
}

bool has_gap_between(const Interval& first, const Interval& second) {
    return first.upper && second.lower &&
           !Interval{other_side(*first.upper), other_side(*second.lower)}.is_empty();
}

/// The fraction with the least denominator strictly between 0 <= low and high, by continued fractions.
mpq_class simplest_above(mpq_class low, std::optional<mpq_class> high) {
    std::vector<mpz_class> terms;
    while (true) {
        const mpz_class whole = low.get_num() / low.get_den();
        if (!high || whole + 1 < *high) {
            terms.emplace_back(whole + 1);
            break;
        }
        terms.push_back(whole);
        const mpq_class rest = low - whole;
        low = 1 / (*high - whole);
        high = rest == 0 ? std::nullopt : std::optional<mpq_class>(1 / rest);
    }
    mpq_class result = terms.back();
    for (auto term = terms.rbegin() + 1; term != terms.rend(); ++term) {
        result = *term + 1 / result;
    }
    return result;
}

mpq_class simplest_between(const std::optional<mpq_class>& low, const std::optional<mpq_class>& high) {
    if (low && *low >= 0) {
        return simplest_above(*low, high);
    }
    if (high && *high <= 0) {
        return -simplest_above(-*high, low ? std::optional<mpq_class>(-*low) : std::nullopt);
    }
    return 0;
}

} // namespace

bool Interval::is_empty() const {
    if (!lower || !upper) {
        return false;
    }
    const int order = compare(lower->at, upper->at);
    return order > 0 || (order == 0 && !(lower->closed && upper->closed));
}

bool Interval::is_point() const {
    return lower && upper && lower->closed && upper->closed && lower->at == upper->at;
}

bool Interval::contains(const RealAlgebraic& number) const {
    return !intersection(*this, point(number)).is_empty();
}

RealAlgebraic Interval::sample() const {
    if (is_empty()) {
        throw std::logic_error("an empty interval has no sample");
    }
    if (is_point()) {
        return lower->at;
    }
    if (!lower || !upper) {
        return simplest_between(lower ? std::optional(lower->at.upper()) : std::nullopt,
                                upper ? std::optional(upper->at.lower()) : std::nullopt);
    }
    RealAlgebraic from = lower->at;
    RealAlgebraic to = upper->at;
    for (std::size_t bits = 16; from.upper() >= to.lower(); bits += bits / 2) {
        from.refine(bits);
        to.refine(bits);
    }
    return simplest_between(from.upper(), to.lower());
}

Interval intersection(const Interval& first, const Interval& second) {
    return {starts_before(first, second) ? second.lower : first.lower,
            ends_before(first, second) ? first.upper : second.upper};
}

std::vector<Interval> united(std::vector<Interval> intervals) {
    std::erase_if(intervals, [](const Interval& interval) { return interval.is_empty(); });
    std::sort(intervals.begin(), intervals.end(), starts_before);
    std::vector<Interval> result;
    for (const Interval& next : intervals) {
        if (result.empty() || has_gap_between(result.back(), next)) {
            result.push_back(next);
        } else if (ends_before(result.back(), next)) {
            result.back().upper = next.upper;
        }
    }
    return result;
}

std::vector<Interval> without(const Interval& whole, const std::vector<Interval>& parts) {
    std::vector<Interval> gaps;
    Interval rest = whole;
    for (const Interval& part : united(parts)) {
        if (part.lower) {
            gaps.push_back(intersection(rest, {std::nullopt, other_side(*part.lower)}));
        }
        if (!part.upper) {
            return united(gaps);
        }
        rest = intersection(rest, {other_side(*part.upper), std::nullopt});
    }
    gaps.push_back(rest);
    return united(gaps);
}

} // namespace exactsolve::algebra
