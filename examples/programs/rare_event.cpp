// Input: p n. Output: how many times likelier an event of chance p is in n tries than in one.
// The subtraction cancels, so floating point gets it wrong for a small p.
#include <cmath>
#include <cstdio>

int main() {
    double p;
    int n;
    scanf("%lf %d", &p, &n);
    double never = pow(1 - p, n);
    double at_least_once = 1 - never;
    printf("%.12f\n", at_least_once / p);
}
