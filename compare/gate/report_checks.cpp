#include "compare/gate/report_checks.hpp"

#include "compare/precision/evidence.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace exactsolve::gate {
namespace {

constexpr int x87_bits = 64;

bool is_same_line(std::string_view committed, std::string_view fresh) {
    const std::string compiler_line = fmt::format("- {}", precision::compiler_line_start);
    return committed == fresh || (committed.starts_with(compiler_line) && fresh.starts_with(compiler_line));
}

Result compare_report(const FileContents& fresh, const std::filesystem::path& folder) {
    const std::string name = fresh.path.string();
    const std::string advice = "; `exactcompare report` writes it afresh";
    std::string committed;
    try {
        committed = normalise_text(read_file(folder / fresh.path));
    } catch (const Error& error) {
        return {"reports", name, Status::failed, error.what() + advice};
    }
    const std::vector<std::string_view> old_lines = split_lines(committed);
    const std::vector<std::string_view> new_lines = split_lines(fresh.bytes);
    const auto [old_line, new_line] = std::ranges::mismatch(old_lines, new_lines, is_same_line);
    if (old_line == old_lines.end() && new_line == new_lines.end()) {
        return {"reports", name, Status::passed, "up to date"};
    }
    return {"reports", name, Status::failed,
            fmt::format("line {} should be {}{}", new_line - new_lines.begin() + 1,
                        new_line == new_lines.end() ? "gone" : in_quotes(*new_line), advice)};
}

/// Whether the precision report is there, and names other formats than this build's.
bool was_made_with_other_formats(const std::filesystem::path& report) {
    if (!std::filesystem::is_regular_file(report)) {
        return false;
    }
    const std::string text = read_file(report);
    return text.find(precision::formats_line_start) != std::string::npos &&
           text.find(precision::formats_line()) == std::string::npos;
}

} // namespace

Results check_reports(const std::vector<FileContents>& fresh, const std::filesystem::path& folder,
                      int long_double_bits) {
    // The committed reports are made with x87, so there no edit of the report can excuse it.
    const bool leaves_out_precision =
        long_double_bits != x87_bits && was_made_with_other_formats(folder / "precision.md");
    Results results;
    for (const FileContents& file : fresh) {
        if (leaves_out_precision && file.path.string().starts_with("precision")) {
            results.push_back({"reports", file.path.string(), Status::skipped,
                               fmt::format("it was made with another long double than this one of {} bits",
                                           long_double_bits)});
        } else {
            results.push_back(compare_report(file, folder));
        }
    }
    return results;
}

} // namespace exactsolve::gate
