// Input: R B n m. Output: the first player's chance in the ball game, by the editorial's recurrence.
// Where only the unseen balls are left it divides 0 by 0, and max() drops the NaN.
#include <algorithm>
#include <cstdio>

const int M = 101;
long double choose[2 * M][M], red_left[M][M][M], wins[M][M];

int main() {
    int R, B, n, m;
    scanf("%d %d %d %d", &R, &B, &n, &m);
    for (int i = 0; i <= R + B; i++) {
        for (int j = 0; j <= i && j < M; j++) {
            choose[i][j] = j == 0 ? 1 : choose[i - 1][j - 1] + choose[i - 1][j];
        }
    }
    for (int r = 1; r <= R; r++) {
        for (int b = 0; b <= B; b++) {
            red_left[r][b][0] = 1;
            for (int k = 1; k <= m; k++) {
                red_left[r][b][k] = 1.0 * r / (r + b) * red_left[r - 1][b][k - 1];
                red_left[r][b][k] += b > 0 ? 1.0 * b / (r + b) * red_left[r][b - 1][k - 1] : 0;
            }
            for (int drawn = 1; drawn <= std::min(n, r + b); drawn++) {
                long double chance = 0;
                for (int j = std::max(0, drawn - b); j <= std::min(drawn, r); j++) {
                    int r2 = r - j, b2 = b - drawn + j;
                    chance += choose[r][j] * choose[b][drawn - j] / choose[r + b][drawn] *
                              (1 - wins[r2][b2]) * red_left[r2][b2][m] / red_left[r][b][m];
                }
                wins[r][b] = std::max(wins[r][b], chance);
            }
        }
    }
    printf("%.10Lf\n", wins[R][B]);
}
