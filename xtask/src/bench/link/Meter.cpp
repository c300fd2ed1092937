#include "Meter.hpp"

#include "nugget/clock.hpp"

namespace {

/// The delay takes this long to fit the line.
constexpr uint32_t settling_ticks = 130;

volatile uint32_t blank_began;
uint32_t frames_left, frames, total, worst, last_tick;

// Handlers run in the order in which they were added, and this one must come before the link's.
[[gnu::constructor]] void watch_blanks() {
    nugget::on_vblank([] { blank_began = nugget::cycles(); });
}

void measure(epok::Frame&) {
    const uint32_t cycles = nugget::cycles() - blank_began, tick = epok::world::state.ticks;
    const bool ran_one_tick = tick == last_tick + 1;
    last_tick = tick;
    if (!ran_one_tick || tick <= settling_ticks || frames_left == 0) return;
    ++frames, total += cycles, worst = cycles > worst ? cycles : worst;
    if (--frames_left != 0) return;
    epok::report(epok::Severity::Log, {},
                 epok::Message() << "measured " << total / frames << " " << worst);
}

constexpr epok::Driver driver{.draw = measure};
constinit epok::System meter{.name = "meter", .stage = epok::Stage::Input, .driver = &driver};

} // namespace

void Meter::begin_play() {
    frames_left = timed_frames;
    meter.enable();
}
