#include "compare/audit/findings.hpp"

#include "exact/numbers/binary.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <tuple>

namespace exactsolve::audit {
namespace {

/// Rounding errors are followed along the exact run's path. An error this many times larger came from
/// another.
constexpr double unexplained_factor = 4;

double number_in(const std::string& field) {
    return std::strtod(field.c_str(), nullptr);
}

void count_events(Events& events, const std::string& input, const program::Record& record) {
    if (events.count == 0) {
        events.input = input;
        events.example = record[3];
    }
    events.count += static_cast<std::size_t>(number_in(record[2]));
}

/// A #line directive may name a file that is not there.
std::string source_line(const std::string& file, std::size_t line) {
    try {
        const std::string text = normalise_text(read_file(file));
        const std::vector<std::string_view> lines = split_lines(text);
        return line <= lines.size() ? std::string(trim(lines[line - 1])) : "";
    } catch (const Error&) {
        return "";
    }
}

} // namespace

Findings::Findings(const program::Program& program)
    : program_(program), executable_(program.executable(program::Build::audited)) {}

std::map<std::string, program::Place>
Findings::places_of_sites(const std::vector<program::Record>& records) const {
    std::vector<std::string> sites;
    std::vector<std::string> frames;
    for (const program::Record& record : records) {
        if (record[0] == "site") {
            sites.push_back(record[1]);
            frames.push_back(record[2]);
        }
    }
    const auto places = program_.toolchain().places_of(executable_, frames);
    std::map<std::string, program::Place> by_site;
    for (std::size_t index = 0; index < sites.size(); ++index) {
        if (const auto& place = places[index]; place && place->file < program_.files().size()) {
            by_site[sites[index]] = *place;
        }
    }
    return by_site;
}

void Findings::add(const std::string& input, const std::vector<program::Record>& records,
                   const Agreement& compiled) {
    const auto places = places_of_sites(records);
    double explained = 0;
    std::vector<LineFinding*> flipped;
    for (const program::Record& record : records) {
        const auto place = places.find(record[1]);
        if (place == places.end() || record[0] == "site" || record[0] == "printed" ||
            record[0] == "formatted") {
            continue;
        }
        LineFinding& line = lines_[place->second];
        if (record[0] == "loss") {
            line.digits_lost = std::max(line.digits_lost, number_in(record[2]) * std::log10(2.0));
            line.error = std::max(line.error, number_in(record[3]));
            explained += number_in(record[3]);
        } else if (record[0] == "flip") {
            count_events(line.flips, input, record);
            flipped.push_back(&line);
        } else {
            count_events(record[0] == "overflow" ? line.overflows : line.underflows, input, record);
        }
    }
    const double measured = compiled.has_mismatch ? 1 : std::min(1.0, nearest_double(compiled.excess_error));
    if (measured > unexplained_factor * explained) {
        for (LineFinding* line : flipped) {
            line->error = std::max(line->error, measured);
        }
    }
}

std::vector<LineFinding> Findings::ranked() const {
    std::vector<LineFinding> ranking;
    for (const auto& [place, finding] : lines_) {
        // Tiny probabilities underflow all the time, and mostly to no effect.
        if (finding.digits_lost > 0 || finding.flips.count > 0 || finding.overflows.count > 0) {
            LineFinding& line = ranking.emplace_back(finding);
            line.where = program::locate(program_.files(), place);
            line.source = source_line(program_.files()[place.file], place.line);
        }
    }
    std::stable_sort(ranking.begin(), ranking.end(), [](const LineFinding& a, const LineFinding& b) {
        return std::tie(a.error, a.digits_lost) > std::tie(b.error, b.digits_lost);
    });
    return ranking;
}

} // namespace exactsolve::audit
