#include <exact/balls/counting.hpp>
#include <float/balls/guaranteed.hpp>

#include <iostream>

int main() {
    namespace balls = exactsolve::balls;
    const balls::Game small{.red = 5, .blue = 3, .max_draw = 2, .removed = 1};
    const balls::Game large{.red = 1000, .blue = 1000, .max_draw = 10, .removed = 999};
    std::cout << balls::winning_chance(small) << ' ' << balls::guaranteed_decimals({{large}}, 10).front().text
              << '\n';
}
