// Input: an even n. Output: the chance that exactly half of n fair coins are heads.
// Pascal's triangle overflows a double from row 1030.
#include <cstdio>
#include <vector>

int main() {
    int n;
    scanf("%d", &n);
    std::vector<double> row(n + 1, 0);
    row[0] = 1;
    for (int i = 1; i <= n; i++) {
        for (int j = i; j > 0; j--) {
            row[j] += row[j - 1];
        }
    }
    double chance = row[n / 2];
    for (int i = 0; i < n; i++) {
        chance *= .5;
    }
    printf("%.12e\n", chance);
}
