// Input: n. Output: the expected number of draws to collect all of n coupons.
#include <bits/stdc++.h>
#define int long long
#define ld long double
#define rep(i, n) for (int i = 0; i < (n); ++i)
using namespace std;

const int N = 1e5 + 5;
const ld PI = acos(-1);
ld draws[N];

signed main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    rep(missing, n) draws[missing + 1] = draws[missing] + 1.0L * n / (missing + 1);
    cout << fixed << setprecision(18) << draws[n] << endl;
}
