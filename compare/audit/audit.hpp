#pragma once

#include "compare/audit/agreement.hpp"
#include "support/progress.hpp"

#include <array>

namespace exactsolve::audit {

struct Tolerance {
    /// Absolute or relative, whichever is kinder.
    mpq_class value{1, 1'000'000};
    /// Whether a number must be within it even when its digits are the exact run's.
    bool covers_printing = false;
};

/// How the program fares in one kind of floating point.
struct Outcome {
    Agreement agreement;
    /// As in "passed the time limit of 2 s", if it did not finish.
    std::string failure;

    [[nodiscard]] bool is_within(const Tolerance& tolerance) const;
    [[nodiscard]] bool is_worse_than(const Outcome& other) const;
};

enum class Arithmetic { as_compiled, long_double_as_double };
inline constexpr std::array arithmetics{Arithmetic::as_compiled, Arithmetic::long_double_as_double};

struct TestResult {
    /// Relative to the folder of inputs.
    std::string input;
    std::array<Outcome, arithmetics.size()> outcomes;

    [[nodiscard]] const Outcome& in(Arithmetic arithmetic) const {
        return outcomes[static_cast<std::size_t>(arithmetic)];
    }
};

/// How often something happened on a line, over all tests.
struct Events {
    std::size_t count = 0;
    /// The first time.
    std::string input;
    std::string example;
};

struct LineFinding {
    Location where;
    std::string source;
    /// The most decimal digits of a double's accuracy that the line cost a printed number.
    double digits_lost = 0;
    /// An estimate of the most error that it caused in one, by which lines are ranked.
    double error = 0;
    /// Comparisons and conversions to integers that come out otherwise in floating point.
    Events flips;
    Events overflows;
    Events underflows;
};

struct Audit {
    std::string program;
    Tolerance tolerance;
    bool uses_long_double = false;
    std::vector<TestResult> tests;
    /// The worst first.
    std::vector<LineFinding> lines;

    /// The worst errors and the total counts.
    [[nodiscard]] Outcome overall(Arithmetic arithmetic) const;
    [[nodiscard]] const TestResult& worst_test(Arithmetic arithmetic) const;
};

/// Runs the program as compiled and exactly on every NAME.in in or below `folder`.
/// Throws what program::run_exactly() throws, naming the input.
[[nodiscard]] Audit audit_program(const program::Program& program, const std::filesystem::path& folder,
                                  const Tolerance& tolerance, const ProcessLimits& limits,
                                  const Progress& progress = {});

} // namespace exactsolve::audit
