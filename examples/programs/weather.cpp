// Input: the chances that sun turns to rain and rain to sun, and n. Output: the chance of sun n days after
// sun.
#include <array>
#include <cstdio>

template <class T, int N>
struct Matrix {
    std::array<std::array<T, N>, N> cells{};

    friend Matrix operator*(const Matrix& a, const Matrix& b) {
        Matrix product;
        for (int i = 0; i < N; i++) {
            for (int j = 0; j < N; j++) {
                for (int k = 0; k < N; k++) {
                    product.cells[i][j] += a.cells[i][k] * b.cells[k][j];
                }
            }
        }
        return product;
    }
};

int main() {
    float to_rain, to_sun;
    long long n;
    scanf("%f %f %lld", &to_rain, &to_sun, &n);
    Matrix<float, 2> step{{{{1 - to_rain, to_rain}, {to_sun, 1 - to_sun}}}}, all{{{{1, 0}, {0, 1}}}};
    for (; n > 0; n /= 2, step = step * step) {
        all = n % 2 == 1 ? all * step : all;
    }
    printf("%.15f\n", all.cells[0][0]);
}
