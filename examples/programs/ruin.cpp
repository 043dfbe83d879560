// Input: n k p. A gambler with k coins wins one with chance p, or else loses one, until none or n are left.
// Output: the expected number of bets, by Gaussian elimination.
#include <cmath>
#include <cstdio>
#include <utility>

typedef double db;
constexpr db EPS = 1e-12;
db a[105][105];

int main() {
    int n, k;
    db p;
    scanf("%d%d%lf", &n, &k, &p);
    for (int i = 0; i <= n; i++) {
        a[i][i] = 1;
        if (0 < i && i < n) {
            a[i][i + 1] = -p, a[i][i - 1] = p - 1, a[i][n + 1] = 1;
        }
    }
    for (int column = 0; column <= n; column++) {
        int pivot = column;
        for (int row = column; row <= n; row++) {
            if (fabs(a[row][column]) > fabs(a[pivot][column])) {
                pivot = row;
            }
        }
        std::swap(a[column], a[pivot]);
        for (int row = 0; row <= n; row++) {
            if (row != column && fabs(a[row][column]) > EPS) {
                db factor = a[row][column] / a[column][column];
                for (int j = column; j <= n + 1; j++) {
                    a[row][j] -= factor * a[column][j];
                }
            }
        }
    }
    printf("%.15lf\n", a[k][n + 1] / a[k][k]);
}
