#include "exact/algebra/affine.hpp"

namespace exactsolve::algebra {

Affine Affine::unknown(std::size_t index) {
    Affine result;
    result.slopes[index] = 1;
    return result;
}

RationalFunction Affine::slope(std::size_t index) const {
    const auto found = slopes.find(index);
    return found == slopes.end() ? RationalFunction() : found->second;
}

RationalFunction Affine::at(const std::vector<RationalFunction>& values) const {
    RationalFunction sum = constant;
    for (const auto& [index, factor] : slopes) {
        sum += factor * values.at(index);
    }
    return sum;
}

Affine operator+(Affine left, const Affine& right) {
    left.constant += right.constant;
    for (const auto& [index, factor] : right.slopes) {
        if ((left.slopes[index] += factor).is_zero()) {
            left.slopes.erase(index);
        }
    }
    return left;
}

Affine operator-(const Affine& left, const Affine& right) {
    return left + Affine(-1) * right;
}

Affine operator*(const Affine& left, const Affine& right) {
    if (!left.is_known() && !right.is_known()) {
        throw NonlinearError("only linear formulas in the unknowns or the hand can be decided");
    }
    const RationalFunction& scale = left.is_known() ? left.constant : right.constant;
    if (scale.is_zero()) {
        return {};
    }
    Affine product = left.is_known() ? right : left;
    product.constant *= scale;
    for (auto& [index, factor] : product.slopes) {
        factor *= scale;
    }
    return product;
}

} // namespace exactsolve::algebra
