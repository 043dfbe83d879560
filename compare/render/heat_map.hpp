#pragma once

#include <optional>
#include <string>
#include <vector>

namespace exactsolve::render {

struct HeatPanel {
    std::string title;
    /// cells[y][x], not empty, with y rising upwards. A cell with no value is left blank.
    std::vector<std::vector<std::optional<long>>> cells;
};

/// Grids of small whole numbers side by side, on one colour scale that is darkest for the lowest.
struct HeatMap {
    std::string title;
    std::string x_label;
    std::string y_label;
    std::string legend_label;
    /// The coordinates of cells[0][0].
    long first_x = 0;
    long first_y = 0;
    std::vector<HeatPanel> panels = {};
};

[[nodiscard]] std::string to_svg(const HeatMap& map);

} // namespace exactsolve::render
