#include "compare/audit/audit.hpp"

#include "compare/audit/findings.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <tuple>

namespace exactsolve::audit {
namespace {

Outcome outcome_of(const ProcessResult& result, const program::Run& exact, const ProcessLimits& limits) {
    Outcome outcome{compare_output(result.output, exact), ""};
    if (!result.succeeded()) {
        outcome.failure = describe_ending(result, limits);
        outcome.agreement.has_mismatch = outcome.agreement.is_unbounded = true;
    }
    return outcome;
}

} // namespace

bool Outcome::is_within(const Tolerance& tolerance) const {
    return !agreement.has_mismatch &&
           (tolerance.covers_printing ? agreement.judged_error : agreement.misprint_error) <= tolerance.value;
}

bool Outcome::is_worse_than(const Outcome& other) const {
    const auto badness = [](const Agreement& each) {
        return std::tie(each.is_unbounded, each.has_mismatch, each.judged_error, each.misprinted_digits);
    };
    return badness(agreement) > badness(other.agreement);
}

Outcome Audit::overall(Arithmetic arithmetic) const {
    const TestResult& worst = worst_test(arithmetic);
    Outcome total = worst.in(arithmetic);
    for (const TestResult& test : tests) {
        if (&test != &worst) {
            total.agreement.merge(test.in(arithmetic).agreement);
        }
    }
    return total;
}

const TestResult& Audit::worst_test(Arithmetic arithmetic) const {
    return *std::max_element(tests.begin(), tests.end(), [&](const TestResult& a, const TestResult& b) {
        return b.in(arithmetic).is_worse_than(a.in(arithmetic));
    });
}

Audit audit_program(const program::Program& program, const std::filesystem::path& folder,
                    const Tolerance& tolerance, const ProcessLimits& limits, const Progress& progress) {
    const std::vector<std::filesystem::path> inputs = program::find_inputs(folder);
    const std::filesystem::path native = program.executable(program::Build::native);
    Findings findings(program);
    Audit audit{program::locate(program.files(), std::nullopt).file,
                tolerance,
                program.traits().uses_long_double,
                {},
                {}};
    for (const std::filesystem::path& input : inputs) {
        const std::string name = input.lexically_relative(folder).string();
        const program::Run exact = at_location(Location{printable(input.string())}, [&] {
            return program::run_exactly(program, input, program::Mode::audit, limits);
        });
        const Outcome compiled =
            outcome_of(run_process({{native.string()}, limits, input, {}, true}), exact, limits);
        const Outcome shortened =
            audit.uses_long_double
                ? outcome_of(program::run_once(program, input, program::Mode::short_long_double, limits),
                             exact, limits)
                : compiled;
        audit.tests.push_back({name, {compiled, shortened}});
        findings.add(name, exact.records, compiled.agreement);
        advance(progress, 1.0 / static_cast<double>(inputs.size()));
    }
    audit.lines = findings.ranked();
    return audit;
}

} // namespace exactsolve::audit
