// Applies each function of epok.math to the operands that the test wrote.
#include "epok/services/math.hpp"
#include "nugget/start.hpp"

using namespace epok;
using namespace epok::math;

struct Case {
    Vector3 a, b;
};

struct Results {
    Fixed sqrt, sin, cos, atan2, wrap_angle, floor, ceil, round, lerp;
    Fixed length2, length3, distance, dot2, dot3;
    Vector3 cross, normalize;
    Vector2 rotate;
    Fixed ease[6];
};

// The exact functions, which the compiler can check.
static_assert(abs(int32_t{INT32_MIN}) == INT32_MAX && abs(Fixed(-1.5)) == 1.5 &&
              sign(Fixed(-0.25)) == -1);
static_assert(min(int32_t{-1}, int32_t{2}) == -1 &&
              max(uint32_t{1}, uint32_t{UINT32_MAX}) == UINT32_MAX);
static_assert(clamp(Fixed(2.5), 0, 1) == 1 && clamp(int32_t{-7}, -3, 3) == -3);
static_assert(move_toward(0, 1, 0.75) == 0.75 && move_toward(0.75, 1, 0.75) == 1 &&
              move_toward(1, -1, 0.5) == 0.5);
static_assert(band(12u, 10u) == 8 && bor(12u, 10u) == 14 && bxor(12u, 10u) == 6 && bnot(0) == -1);
static_assert(lshift(1, 31) == INT32_MIN && rshift(-1, 28) == 15 && lshift(1, 32) == 0 &&
              rshift(1, -1) == 0);

Case cases[CASES] = {{{1, 1, 1}, {}}};
Results results[CASES];
uint32_t die_faces[8], top_bits[16], repeats_after_seeding;

int main() {
    for (int n = 0; n < CASES; ++n) {
        const auto& [a, b] = cases[n];
        const Vector2 a2 = {a.x, a.y}, b2 = {b.x, b.y};
        results[n] = {sqrt(a.x),           sin(a.x),   cos(a.x),    atan2(a.y, a.x),
                      wrap_angle(a.x),     floor(a.x), ceil(a.x),   round(a.x),
                      lerp(a.x, a.y, a.z), length(a2), length(a),   distance(a, b),
                      dot(a2, b2),         dot(a, b),  cross(a, b), normalize(a),
                      rotate(a2, b.x),     {}};
        for (int curve = 0; curve < 6; ++curve) results[n].ease[curve] = ease(Ease(curve), a.x);
    }
    for (int n = 0; n < 9600; ++n) {
        ++die_faces[random(1, 6)];
        ++top_bits[random().raw() >> 8];
    }
    const auto draw = [](int32_t from) { return seed(from), random(INT32_MIN, INT32_MAX); };
    repeats_after_seeding = draw(7) == draw(7) && draw(7) != draw(8);
    return 0;
}
