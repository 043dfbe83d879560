#pragma once

#include "exact/algebra/rational_function.hpp"
#include "support/errors.hpp"

#include <cstddef>
#include <map>
#include <vector>

namespace exactsolve::algebra {

/// Unknowns were multiplied together, or divided by.
class NonlinearError : public LimitError {
public:
    using LimitError::LimitError;
};

/// A rational function plus multiples of numbered unknowns.
struct Affine {
    Affine(RationalFunction value = {}) : constant(std::move(value)) {}
    [[nodiscard]] static Affine unknown(std::size_t index);

    [[nodiscard]] bool is_known() const { return slopes.empty(); }
    [[nodiscard]] RationalFunction slope(std::size_t index) const;
    /// `values` has an entry for each unknown.
    [[nodiscard]] RationalFunction at(const std::vector<RationalFunction>& values) const;

    bool operator==(const Affine& other) const = default;

    RationalFunction constant;
    /// None is the zero function.
    std::map<std::size_t, RationalFunction> slopes;
};

[[nodiscard]] Affine operator+(Affine left, const Affine& right);
[[nodiscard]] Affine operator-(const Affine& left, const Affine& right);
/// Throws NonlinearError unless one side is known.
[[nodiscard]] Affine operator*(const Affine& left, const Affine& right);

} // namespace exactsolve::algebra
