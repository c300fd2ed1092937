// Prints `measured mean worst plans grid` for each scene. All but `plans` are cycles a tick.

#include "Meter.hpp"

#include "epok/core/report.hpp"
#include "epok/core/world.hpp"
#include "epok/drivers/probes.hpp"
#include "epok/navigation.hpp"
#include "grid.hpp"
#include "nugget/clock.hpp"

using namespace epok;

namespace {

const Meter* meter;
uint32_t ticks, started, total, worst, plans_before, grid_total;

/// The baseline: A* over squares of a metre, with diagonal steps and a binary heap. It only
/// searches, and neither smooths the way nor follows it.
class GridSearch {
public:
    uint32_t length(const Vector3& from, const Vector3& to) {
        goal_x_ = to.x.integer(), goal_z_ = to.z.integer();
        stamp_ += 2, size_ = 0;
        offer(from.x.integer(), from.z.integer(), 0);
        while (size_ != 0) {
            const int32_t square = take_best() & 0xffff, x = square & 0xff, z = square >> 8;
            Node& node = nodes_[z * side + x];
            if (x == goal_x_ && z == goal_z_) return node.cost;
            if (node.stamp != stamp_) continue;
            ++node.stamp;
            const char* here = &grid[z * side + x];
            for (int32_t step = -1; step <= 1; step += 2) {
                if (here[step * side] == '.') offer(x, z + step, node.cost + 5);
                if (here[step] != '.') continue;
                offer(x + step, z, node.cost + 5);
                for (int32_t deep = -1; deep <= 1; deep += 2)
                    if (here[deep * side] == '.' && here[deep * side + step] == '.')
                        offer(x + step, z + deep, node.cost + 7);
            }
        }
        return 0;
    }

private:
    struct Node {
        uint16_t cost, stamp;
    };

    void offer(int32_t x, int32_t z, uint32_t cost) {
        Node& node = nodes_[z * side + x];
        if (node.stamp > stamp_ || (node.stamp == stamp_ && node.cost <= cost)) return;
        node = {uint16_t(cost), stamp_};
        const int32_t across = physics::magnitude(x - goal_x_),
                      deep = physics::magnitude(z - goal_z_);
        const uint32_t left = 5 * (across + deep) - 3 * physics::lesser(across, deep);
        const uint32_t entry = (cost + left) << 16 | z << 8 | x;
        uint32_t at = ++size_;
        for (; at > 1 && heap_[at / 2] > entry; at /= 2) heap_[at] = heap_[at / 2];
        heap_[at] = entry;
    }

    uint32_t take_best() {
        const uint32_t best = heap_[1], last = heap_[size_--];
        uint32_t at = 1;
        for (uint32_t child; (child = 2 * at) <= size_; at = child) {
            child += child < size_ && heap_[child + 1] < heap_[child];
            if (last <= heap_[child]) break;
            heap_[at] = heap_[child];
        }
        heap_[at] = last;
        return best;
    }

    Node nodes_[side * side];
    uint32_t heap_[side * side], size_;
    int32_t goal_x_, goal_z_;
    uint16_t stamp_;
} baseline;
volatile uint32_t found;

template <class Visit> void each_agent(const Visit& visit) {
    for (const Actor* actor = world::first_actor(); actor; actor = actor->next_actor())
        if (const auto* agent = actor->component<NavigationAgent>()) visit(*agent);
}

uint32_t count_plans() {
    uint32_t plans = 0;
    each_agent([&](const NavigationAgent& agent) { plans += agent.plans; });
    return plans;
}

void time_baseline(const NavigationAgent& agent) {
    keep_alive();
    const uint32_t start = nugget::cycles();
    found = baseline.length(agent.owner().transform.position, agent.destination);
    grid_total += nugget::cycles() - start;
}

void start_tick(Fixed) { started = nugget::cycles(); }

void end_tick() {
    const uint32_t cycles = nugget::cycles() - started;
    if (++ticks == meter->settling_ticks) plans_before = count_plans();
    if (ticks <= meter->settling_ticks) return;
    total += cycles;
    if (cycles > worst) worst = cycles;
    if (ticks % 60 == 0) each_agent(time_baseline);
    const uint32_t timed = meter->timed_ticks;
    if (ticks != meter->settling_ticks + timed) return;
    report(Severity::Log, {},
           Message() << "measured " << total / timed << " " << worst << " "
                     << count_plans() - plans_before << " " << grid_total / timed);
    world::request_scene(world::state.scene + 1);
}

// As the first system of the first stage, it brackets the whole of `world::tick`.
constexpr Driver driver{.after_tick = end_tick};
constinit System system{
    .name = "meter", .stage = Stage::Input, .tick = start_tick, .driver = &driver};

} // namespace

void Meter::on_register() {
    system.enable();
    meter = this;
    ticks = total = worst = grid_total = 0;
}
