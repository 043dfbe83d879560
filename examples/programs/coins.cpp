// Input: n, then each coin's chance of heads. Output: the chance of more heads than tails.
#include <iomanip>
#include <iostream>
#include <numeric>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<double> heads(n + 1);
    heads[0] = 1;
    for (int coin = 0; coin < n; coin++) {
        double p;
        cin >> p;
        for (int k = n; k >= 0; k--) {
            heads[k] = heads[k] * (1 - p) + (k > 0 ? heads[k - 1] * p : 0);
        }
    }
    cout << fixed << setprecision(20) << accumulate(heads.begin() + n / 2 + 1, heads.end(), 0.0) << '\n';
}
