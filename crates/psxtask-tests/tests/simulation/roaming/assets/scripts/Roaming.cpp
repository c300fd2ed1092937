#include "Roaming.hpp"

using namespace epok;
using math::random;

/// How the last move ended, and what is asked of the next.
struct Step {
    Vector3 position, velocity;
    int32_t grounded;
};

struct Cast {
    Vector3 from, to;
    Fixed radius, distance;
};

constexpr uint32_t ticks = 400, roamers = 48, casts_a_tick = 2;

extern "C" {
Step steps[roamers][ticks];
Cast casts[ticks * casts_a_tick];
uint32_t shots_hit, shots_lost, overlaps_seen, miscounts, finished;
}

namespace {

uint32_t now() { return world::state.ticks - 1; }
bool one_in(int32_t count) { return random(1, count) == 1; }
Fixed within(Fixed size) { return random(-size, size); }
Vector3 somewhere(Fixed size) { return {within(size), within(size), within(size)}; }
Vector3 in_the_air() { return {within(11), random(Fixed(4.5), Fixed(5.5)), within(11)}; }

void record(int32_t number, const Body& body, const Vector3& velocity) {
    if (now() < ticks)
        steps[number][now()] = {body.owner().transform.position, velocity, body.grounded};
}

} // namespace

void Roamer::tick(Fixed) {
    if (now() == 0 || one_in(50)) {
        const Fixed speed = one_in(8) ? 60 : one_in(8) ? 0 : 7;
        pace_ = {one_in(6) ? 0 : within(speed), 0, one_in(6) ? 0 : within(speed)};
    }
    velocity = {pace_.x, grounded && one_in(100) ? random(Fixed(2), Fixed(25)) : velocity.y,
                pace_.z};
    record(number, *this, velocity);
}

void Roamer2D::tick(Fixed) {
    if (now() == 0 || one_in(30)) pace_ = within(one_in(8) ? 3000 : 200);
    velocity = {pace_, grounded && one_in(20) ? -random(Fixed(100), Fixed(700)) : velocity.y};
    record(number, *this, {velocity.x, velocity.y, 0});
}

void Shot::tick(Fixed) {
    const bool is_lost = math::length(transform.position) > 100;
    shots_lost += is_lost;
    if (is_lost || stride_ == Vector3{}) {
        transform.position = in_the_air();
        physics::teleport(this);
        stride_ = somewhere(one_in(2) ? 40 : 3);
    } else {
        transform.position += stride_;
    }
}

void Shot::trigger_event(ActorRef, TriggerPhase phase) {
    if (phase == TriggerPhase::Exit) return;
    ++shots_hit;
    stride_ = {};
}

void Caster::tick(Fixed) {
    finished = now() >= ticks;
    for (uint32_t n = 0; n < casts_a_tick && !finished; ++n) {
        const Vector3 from = in_the_air(), to = from + somewhere(one_in(4) ? 300 : 15);
        const Fixed radius = n == 0 ? 0 : random(Fixed(0.05), Fixed(0.4));
        const Fixed distance = physics::sphere_cast(this, from, to, radius, 1).distance;
        casts[now() * casts_a_tick + n] = {from, to, radius, distance};
    }
}

void Blob::begin_play() {
    const Fixed size = one_in(10) ? 40 : one_in(3) ? 6 : 2;
    box.size = {random(Fixed(0.1), size), random(Fixed(0.1), size), random(Fixed(0.1), size)};
    box.layers = box.mask = 4;
    box.swept = false;
    box.stationary = one_in(3);
    // Cells repeat every 64 m, so some blobs share cells with others that are far away.
    transform.position = somewhere(5) + Vector3{one_in(5) ? 64 : 0, 100, 0};
}

void Blob::trigger_event(ActorRef, TriggerPhase phase) {
    overlaps += (phase == TriggerPhase::Enter) - (phase == TriggerPhase::Exit);
}

void Stirrer::tick(Fixed) {
    Blob* blobs[24];
    uint32_t count = 0;
    for (Actor* each = nullptr; (each = world::next_actor(class_of<Blob>(), each));)
        blobs[count++] = static_cast<Blob*>(each);

    // Events follow a change by a tick, so the counts are checked after a quiet one.
    for (uint32_t index = 0; index < count && now() % 3 == 2; ++index) {
        const Blob& a = *blobs[index];
        int32_t expected = 0;
        for (uint32_t other = 0; other < count; ++other) {
            const Blob& b = *blobs[other];
            const Vector3 apart = a.transform.position - b.transform.position;
            const Vector3 reach = a.box.size / 2 + b.box.size / 2;
            expected += &a != &b && b.is_active() && !(a.box.stationary && b.box.stationary) &&
                        math::abs(apart.x) < reach.x && math::abs(apart.y) < reach.y &&
                        math::abs(apart.z) < reach.z;
        }
        if (a.is_active()) miscounts += a.overlaps != expected, overlaps_seen += expected;
    }
    if (now() % 3 != 0) return;

    if (count < 24) spawn<Blob>();
    for (uint32_t index = 0; index < count; ++index) {
        Blob& blob = *blobs[index];
        if (one_in(40)) blob.destroy();
        // An inactive actor is not told of its partings.
        if (one_in(blob.is_active() ? 30 : 3))
            blob.set_active(!blob.is_active()), blob.overlaps = 0;
        if (blob.box.stationary && !one_in(10)) continue;
        blob.transform.position += somewhere(0.7);
        if (blob.box.stationary) physics::teleport(&blob);
    }
}
