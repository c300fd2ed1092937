// Runs the sweeps that the test wrote into `cases`.
#include "epok/physics/sweep.hpp"

using namespace epok::physics;

struct Case {
    Shape mover;
    Vec start, motion;
    /// With a zero normal the obstacle is `obstacle`, centred on the first corner.
    Vec normal, corners[3];
    Shape obstacle;
};

struct Answer {
    int32_t time;
    Vec free_motion;
};

constexpr int count = 3000;
Case cases[count] = {{{{1, 1, 1}, 0}, {}, {}, {}, {}, {}}};
Answer answers[count];

int main() {
    // A sweep only stores the address of the collider that it hits.
    auto& collider = *reinterpret_cast<epok::Collider*>(cases);
    for (int index = 0; index < count; ++index) {
        const Case& each = cases[index];
        Sweep sweep(each.mover, each.start, each.motion, Sweep::Inside::Report);
        if (each.normal.is_zero()) {
            sweep.against_shape(collider, each.obstacle, each.corners[0]);
        } else {
            Triangle triangle = {{}, each.normal};
            for (int n = 0; n < 3; ++n) triangle.corners[n] = each.corners[n] - each.start;
            sweep.against_triangles(collider, &triangle, &triangle + 1);
        }
        answers[index] = {sweep.impact.time, sweep.free_motion()};
    }
    return 0;
}
