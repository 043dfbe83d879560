// Input: n a b. Output: the chance that n dice sum to between a and b.
#include <stdio.h>
#include <string.h>

#define MAX_DICE 100

double memo[MAX_DICE + 1][6 * MAX_DICE + 1];

double chance(int dice, int sum) {
    if (sum < 0 || dice == 0) {
        return sum == 0;
    }
    double& known = memo[dice][sum];
    if (known == known) {
        return known;
    }
    known = 0;
    for (int face = 1; face <= 6; face++) {
        known += chance(dice - 1, sum - face) / 6;
    }
    return known;
}

int main() {
    int n, a, b;
    scanf("%d %d %d", &n, &a, &b);
    memset(memo, -1, sizeof memo); // every cell is now a NaN
    double total = 0;
    for (int sum = a; sum <= b; sum++) {
        total += chance(n, sum);
    }
    printf("%.25f\n", total);
}
