// Input: n p k. Output: the chance that at least k of n voters say yes, by logarithms.
#include <cmath>
#include <cstdio>
using namespace std;

int main() {
    int n, k;
    double p, tail = 0;
    scanf("%d %lf %d", &n, &p, &k);
    for (int yes = k; yes <= n; yes++) {
        double ways = lgamma(n + 1) - lgamma(yes + 1) - lgamma(n - yes + 1);
        tail += exp(ways + yes * log(p) + (n - yes) * log(1 - p));
    }
    printf("%.6f\n", tail);
}
