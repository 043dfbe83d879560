#include "exact/algebra/linear_system.hpp"

#include <algorithm>

namespace exactsolve::algebra {
namespace {

/// Drops the slopes that are 0 on the cell, though perhaps not as formulas.
Affine pruned(Affine form, Signs& signs) {
    std::erase_if(form.slopes, [&signs](const auto& term) { return signs.sign(term.second) == 0; });
    return form;
}

Affine substituted(const Affine& form, const std::vector<Affine>& values, Signs& signs) {
    Affine result = form.constant;
    for (const auto& [index, factor] : form.slopes) {
        result = result + Affine(factor) * values[index];
    }
    return pruned(std::move(result), signs);
}

/// What the unknown equals where the form is 0.
Affine solved_for(const Affine& form, std::size_t index) {
    return Affine::unknown(index) - form * Affine(1 / form.slope(index));
}

void add_if_new(std::vector<Affine>& forms, Affine form) {
    if (std::find(forms.begin(), forms.end(), form) == forms.end()) {
        forms.push_back(std::move(form));
    }
    if (forms.size() > max_inequalities) {
        throw LimitError("the equations leave too many unknowns free; give some of them values in [let]");
    }
}

struct Limits {
    std::vector<Affine> lower;
    std::vector<Affine> upper;
};

/// Replaces the forms by ones without this unknown, and gives the limits that they set on it.
Limits eliminate(std::vector<Affine>& forms, std::size_t index, Signs& signs) {
    Limits limits;
    std::vector<Affine> rest;
    for (Affine& form : forms) {
        if (const int direction = signs.sign(form.slope(index)); direction != 0) {
            add_if_new(direction > 0 ? limits.lower : limits.upper, solved_for(form, index));
        } else {
            rest.push_back(std::move(form));
        }
    }
    for (const Affine& lower : limits.lower) {
        for (const Affine& upper : limits.upper) {
            add_if_new(rest, pruned(upper - lower, signs));
        }
    }
    forms = std::move(rest);
    return limits;
}

std::optional<RationalFunction> tightest(const std::vector<Affine>& limits, int direction,
                                         const std::vector<RationalFunction>& values, Signs& signs) {
    std::optional<RationalFunction> result;
    for (const Affine& limit : limits) {
        const RationalFunction value = limit.at(values);
        if (!result || signs.compare(value, *result) == direction) {
            result = value;
        }
    }
    return result;
}

} // namespace

std::optional<std::vector<Affine>> solve_equations(const std::vector<Affine>& forms, std::size_t count,
                                                   Signs& signs) {
    std::vector<Affine> values;
    values.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
        values.push_back(Affine::unknown(index));
    }
    for (const Affine& form : forms) {
        const Affine rest = substituted(form, values, signs);
        if (rest.is_known()) {
            if (signs.sign(rest.constant) != 0) {
                return std::nullopt;
            }
            continue;
        }
        const std::size_t pivot = rest.slopes.rbegin()->first;
        const Affine change = solved_for(rest, pivot) - Affine::unknown(pivot);
        for (Affine& value : values) {
            value = pruned(value + Affine(value.slope(pivot)) * change, signs);
        }
    }
    return values;
}

std::optional<std::vector<RationalFunction>>
solve_inequalities(const std::vector<Affine>& forms, const std::vector<Affine>& family, Signs& signs) {
    std::vector<Affine> rest;
    rest.reserve(forms.size());
    for (const Affine& form : forms) {
        rest.push_back(substituted(form, family, signs));
    }
    std::vector<Limits> limits;
    for (std::size_t index = 0; index <= family.size(); ++index) {
        const auto fails = [&signs](const Affine& form) {
            return form.is_known() && signs.sign(form.constant) < 0;
        };
        if (std::any_of(rest.begin(), rest.end(), fails)) {
            return std::nullopt;
        }
        std::erase_if(rest, [](const Affine& form) { return form.is_known(); });
        limits.push_back(eliminate(rest, index, signs));
    }
    std::vector<RationalFunction> free(family.size());
    for (std::size_t index = family.size(); index-- > 0;) {
        const std::optional<RationalFunction> lower = tightest(limits[index].lower, 1, free, signs);
        const std::optional<RationalFunction> upper = tightest(limits[index].upper, -1, free, signs);
        free[index] = lower && upper ? (*lower + *upper) / 2 : lower.value_or(upper.value_or(0));
    }
    std::vector<RationalFunction> values;
    values.reserve(family.size());
    for (const Affine& value : family) {
        values.push_back(value.at(free));
    }
    return values;
}

} // namespace exactsolve::algebra
