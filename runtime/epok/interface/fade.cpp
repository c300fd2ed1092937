#include "epok/interface/fade.hpp"

#include "epok/core/reload.hpp"
#include "epok/core/system.hpp"
#include "epok/drivers/interface/fade.hpp"

namespace epok {

namespace {

struct Fade {
    Fixed amount, target;
    Vector3 color;
    uint32_t ticks, ticks_left;
    /// Of the latest fade, and of the latest that reached its end.
    uint32_t serial, finished;
};

constinit Fade current = {};

waits::Signal signal() { return waits::Signal::of({}, waits::kind("fade"), current.serial); }

void finish() {
    current.amount = current.target;
    current.finished = current.serial;
    waits::notify(signal(), true);
}

void start(Fixed target, uint32_t ticks) {
    if (current.ticks_left != 0) waits::notify(signal(), false);
    current.target = target;
    current.ticks = current.ticks_left = ticks;
    ++current.serial;
    if (ticks == 0) finish();
}

void tick(Fixed) {
    if (current.ticks_left == 0) return;
    const int32_t step = (current.target - current.amount).raw() / int32_t(current.ticks_left);
    current.amount += Fixed(step, Fixed::RAW);
    if (--current.ticks_left == 0) finish();
}

// It goes on in a pause, since a pause menu may fade out to leave the level.
constinit System system = {
    .name = "fade",
    .stage = Stage::Input,
    .tick = tick,
    .end_scene = [] { start(0, current.ticks); },
    .driver = EPOK_DRIVER(fade_driver),
    .ticks_when_paused = true,
};

void restore(const Fade& before) {
    system.enable();
    current = before;
}

} // namespace

EPOK_KEPT(fade) = reload::variable<restore>(current);

namespace screen {

FadeHandle fade(Fixed amount, Fixed seconds) {
    // A fade back in keeps the colour that it starts from.
    return fade(amount, seconds, amount > current.amount ? Vector3{} : current.color);
}

FadeHandle fade(Fixed amount, Fixed seconds, Vector3 color) {
    reload::keep(epok_kept_fade);
    system.enable();
    current.color = color;
    const uint32_t ticks = seconds > 0 ? uint32_t((int64_t(seconds.raw()) * 60 + 2048) >> 12) : 0;
    start(amount < 0 ? 0 : amount > 1 ? 1 : amount, ticks);
    return {current.serial};
}

Fixed fade_amount() { return current.amount; }

const Vector3& fade_color() { return current.color; }

} // namespace screen

waits::Wait<bool> wait_end(FadeHandle playing) {
    if (playing.serial == current.serial && current.ticks_left != 0) return waits::until(signal());
    return playing.serial != 0 && playing.serial == current.finished;
}

} // namespace epok
