// Input: a radius, n, then the corners of a polygon inside the round board.
// Output: the polygon's perimeter, and the chance that a uniform dart lands in it.
#include <cmath>
#include <cstdio>

struct Point {
    double x, y;
    Point operator-(const Point& other) const { return {x - other.x, y - other.y}; }
    double cross(const Point& other) const { return x * other.y - y * other.x; }
};

int main() {
    double radius;
    int n;
    scanf("%lf %d", &radius, &n);
    Point corners[n];
    for (Point& corner : corners) {
        scanf("%lf %lf", &corner.x, &corner.y);
    }
    double perimeter = 0, twice_area = 0;
    for (int i = 0; i < n; i++) {
        Point side = corners[(i + 1) % n] - corners[i];
        perimeter += hypot(side.x, side.y);
        twice_area += corners[i].cross(side);
    }
    printf("%.30f %.30f\n", perimeter, fabs(twice_area) / 2 / (M_PI * radius * radius));
}
