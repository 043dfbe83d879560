// Input: n. A die may be thrown up to n times, and the last throw is the score. Output: the best mean score.
#include <iomanip>
#include <iostream>

#define MAX(a, b) ((a) > (b) ? (a) : (b))
using real = long double;

int main() {
    int n;
    std::cin >> n;
    real best = 0;
    while (n--) {
        auto sum = real{};
        for (int face = 1; face <= 6; ++face) {
            sum += MAX(face, best);
        }
        best = sum / 6;
    }
    std::cout << std::setprecision(25) << std::showpoint << best << "\n";
}
