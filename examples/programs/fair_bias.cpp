// Input: n. Output: the chance of heads that makes n heads in a row an even bet, by bisection.
#include <cstdio>
#include <math.h>

template <class Real, class Test>
Real bisect(Real low, Real high, Test is_too_high) {
    for (int step = 0; step < 200; step++) {
        Real middle = (low + high) / 2;
        (is_too_high(middle) ? high : low) = middle;
    }
    return low;
}

int main() {
    int n;
    scanf("%d", &n);
    printf("%.30f\n", bisect(0.0, 1.0, [&](auto p) { return pow(p, n) > 0.5; }));
}
