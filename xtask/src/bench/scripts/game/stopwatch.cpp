// Times every workload, and prints `measured workload variant instances cycles calls checksum` for
// each.

#include "epok/core/report.hpp"
#include "epok/drivers/probes.hpp"
#include "lua-config.hh"
#include "nugget/clock.hpp"
#include "nugget/interrupts.hpp"
#include "nugget/io.hpp"
#include "states.hpp"

#include "classes/Boss.hpp"
#include "classes/Bouncing.hpp"
#include "classes/Empty.hpp"
#include "classes/Fighter.hpp"
#include "classes/Gauge.hpp"
#include "classes/Hunter.hpp"
#include "classes/Missile.hpp"
#include "classes/Mover.hpp"
#include "classes/Rope.hpp"
#include "classes/Seeker.hpp"
#include "classes/Sentry.hpp"
#include "classes/Sleeper.hpp"
#include "classes/Sorter.hpp"
#include "classes/Spring.hpp"
#include "classes/Weapons.hpp"

using epok::Fixed;

#include "by_hand.inc"
#if EPOK_LUA_MODE
#include "helper_calls.inc"
#endif

namespace {

constexpr uint32_t ticks = 96;
constexpr uint32_t most_instances = 64;

struct alignas(8) Storage {
    uint8_t bytes[640];
} storage[most_instances];

/// An instance outside the world, so that only the measurement ticks it.
template <class T> struct Loose : T {
    static void* operator new(__SIZE_TYPE__, Storage& place) { return &place; }
};

template <class T> epok::Actor3D* make(Storage& place) {
    static_assert(sizeof(T) <= sizeof(Storage));
    T* actor = new (place) Loose<T>;
    if constexpr (requires { actor->prey; }) {
        const epok::ClassInfo& type = epok::class_of<FighterState>();
        actor->prey = static_cast<FighterState*>(epok::world::next_actor(type, nullptr));
        actor->prey->health = 0.5;
    }
    return actor;
}

struct Case {
    const char* workload;
    const char* variant;
    epok::Actor3D* (*make)(Storage&);
    uint32_t size;
};

// clang-format off
#define CASE(name, variant, T) {#name, variant, make<T>, sizeof(T)}
#if EPOK_LUA_MODE
#define ADDED(name) CASE(name, "generated", name)
#define BASIC(name) ADDED(name), CASE(name, "helper_calls", helper_calls::name)
#else
#define ADDED(name) CASE(name, "generated", name), CASE(name, "wrapping", ByHand<Wrapping>::name), \
                    CASE(name, "widened", ByHand<Widened>::name), CASE(name, "tuned", ByHand<Tuned>::name)
#define BASIC(name) ADDED(name)
#endif
constexpr Case cases[] = {
    BASIC(Empty), BASIC(Bouncing), BASIC(Spring), BASIC(Gauge), BASIC(Fighter), BASIC(Mover),
    BASIC(Sentry), BASIC(Boss), ADDED(Missile), ADDED(Weapons), ADDED(Hunter),
};
/// These take too long for a lap to have 64 ticks of them.
constexpr Case algorithms[] = {ADDED(Sorter), ADDED(Seeker), ADDED(Rope)};
// clang-format on

#if EPOK_LUA_MODE
struct Lap {
    uint32_t start = nugget::cycles();
    uint32_t cycles() const { return nugget::cycles() - start; }
};
#else
/// A native round is over before the 16-bit timer comes round, so interrupts can wait. They would
/// fall unevenly on the versions.
struct Lap {
    static uint16_t timer() { return nugget::io<uint16_t>(0x1f801120); }

    nugget::CriticalSection section;
    uint16_t start = timer();
    uint32_t cycles() const { return uint16_t(timer() - start); }
};
#endif

/// The two copies lie half the instruction cache apart, so that a workload which happens to share
/// its cache lines with one of them is not charged for that.
template <int copy>
[[gnu::noipa, gnu::aligned(2048)]] uint32_t time(epok::Actor3D* const* schedule, uint32_t rounds) {
    uint32_t total = 0;
    for (epok::Actor3D* const* end = schedule + most_instances; rounds != 0; --rounds) {
        const Lap lap;
        for (epok::Actor3D* const* next = schedule; next != end; ++next) {
            (*next)->tick(Fixed(68, Fixed::RAW));
        }
        total += lap.cycles();
        epok::keep_alive();
    }
    return total;
}

uint32_t checksum(const epok::Actor3D& actor, uint32_t size) {
    uint32_t sum = 0;
    const auto add = [&](const void* bytes, uint32_t count) {
        for (uint32_t index = 0; index < count; ++index) {
            sum = sum * 31 + static_cast<const uint8_t*>(bytes)[index];
        }
    };
    add(&actor.transform, sizeof(actor.transform));
    add(&actor + 1, size - sizeof(actor));
    return sum;
}

void print(const char* workload, const char* variant, uint32_t instances, uint32_t cycles,
           uint32_t calls, uint32_t state) {
    epok::platform::print(epok::Severity::Log,
                          (epok::Message()
                           << "measured " << workload << " " << variant << " " << instances << " "
                           << cycles << " " << calls << " " << state)
                              .c_str());
}

void measure(const Case& measured, uint32_t instances) {
    const uint32_t rounds = (ticks * instances + most_instances - 1) / most_instances;
    epok::Actor3D* schedule[most_instances];
    uint32_t cycles = UINT32_MAX;
    constexpr decltype(&time<0>) copies[] = {time<0>, time<1>};
    // The fastest counts. A cache miss would be much of a native tick, and one frame's interrupts
    // a twentieth of the interpreter's shortest run.
    const uint32_t attempts = EPOK_LUA_MODE && instances > 1 ? 1 : 6;
    for (uint32_t attempt = 0; attempt < attempts; ++attempt) {
        // Fewer instances come round several times in a pass, so the loop always costs the same.
        for (uint32_t index = 0; index < most_instances; ++index) {
            schedule[index] =
                index < instances ? measured.make(storage[index]) : schedule[index % instances];
        }
        const uint32_t taken = copies[attempt % 2](schedule, rounds);
        if (taken < cycles) cycles = taken;
    }
    print(measured.workload, measured.variant, instances, cycles, rounds * most_instances,
          checksum(*schedule[0], measured.size));
}

void measure_algorithm(const Case& measured) {
    constexpr uint32_t calls = 16;
    epok::Actor3D* const actor = measured.make(storage[0]);
    uint32_t cycles = 0;
    for (uint32_t call = 0; call < calls; ++call) {
        epok::keep_alive();
        const Lap lap;
        actor->tick(Fixed(68, Fixed::RAW));
        cycles += lap.cycles();
    }
    print(measured.workload, measured.variant, 1, cycles, calls, checksum(*actor, measured.size));
}

template <class Visit> void each_sleeper(const Visit& visit) {
    for (epok::Actor* actor = nullptr;
         (actor = epok::world::next_actor(epok::class_of<Sleeper>(), actor));)
        visit(static_cast<Sleeper&>(*actor));
}

/// The cycles that runs and timers take of this many ticks, which only they are told of.
uint32_t time_waiting(uint32_t count) {
    uint32_t cycles = 0;
    while (count-- != 0) {
        epok::keep_alive();
        ++epok::world::state.ticks;
        const Lap lap;
        for (const epok::System* system = epok::System::first; system; system = system->next)
            if (system->stage == epok::Stage::Timers || system->stage == epok::Stage::Waits)
                system->tick({});
        cycles += lap.cycles();
    }
    return cycles;
}

/// What each sleeper adds to a tick once it has been started, in the best of these ways. As with
/// `time`, one of them may share its cache lines with its caller.
template <class... Starts>
void measure_waiting(const char* workload, const char* variant, const Starts&... starts) {
    constexpr uint32_t count = 128;
    uint32_t cycles = UINT32_MAX, woken = 0;
    const auto attempt = [&](const auto& start) {
        each_sleeper(start);
        const uint32_t busy = time_waiting(count);
        woken = 0;
        each_sleeper([&](Sleeper& sleeper) { woken += sleeper.count, sleeper.rest(); });
        time_waiting(1);
        const uint32_t idle = time_waiting(count), taken = busy > idle ? busy - idle : 0;
        if (taken < cycles) cycles = taken;
    };
    (attempt(starts), ...);
    print(workload, variant, most_instances, cycles, count * most_instances, woken);
}

void measure_waits() {
    const uint32_t tick = epok::world::state.ticks;
    measure_waiting("Asleep", "generated", [](Sleeper& sleeper) { sleeper.nap(600); });
    measure_waiting("Asleep", "timer", [](Sleeper& sleeper) { sleeper.set_alarm(10); });
    measure_waiting(
        "Waking", "generated", [](Sleeper& sleeper) { sleeper.nap(1); },
        [](Sleeper& sleeper) { sleeper.doze(1); });
    measure_waiting("Waking", "timer", [](Sleeper& sleeper) { sleeper.set_alarm(0); });
    epok::world::state.ticks = tick;
}

} // namespace

void Stopwatch::tick(Fixed) {
    const uint32_t index = epok::world::state.ticks - 1;
#if EPOK_LUA_MODE
    if (index == 0) helper_calls::start();
#endif
    constexpr uint32_t count = sizeof(cases) / sizeof(*cases);
    if (index == count) {
        for (const Case& algorithm : algorithms) measure_algorithm(algorithm);
        measure_waits();
    }
    if (index >= count) return;
    constexpr uint32_t instance_counts[] = {1, 16, 64};
    for (const uint32_t instances : instance_counts) measure(cases[index], instances);
}
