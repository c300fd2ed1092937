// The main loop: it gives the simulation its ticks, and calls the drivers between them.
//
// The console's clock is the vertical blank, the pause between two fields on the television: 60 a
// second, or 50 under PAL. The GPU draws one frame while the CPU prepares the next, and the two
// framebuffers swap during a blank, so that a frame is never shown half drawn. When a frame is
// late, the next one runs the ticks that were missed, so the game keeps its speed.

#include "epok-config.hh"
#include "epok/core/debug_view.hpp"
#include "epok/core/viewpoint.hpp"
#include "epok/core/world.hpp"
#include "epok/drivers/debug/crash.hpp"
#include "epok/drivers/debug/mailbox.hpp"
#include "epok/drivers/frame.hpp"
#include "epok/drivers/link/hooks.hpp"
#include "epok/drivers/probes.hpp"
#include "nugget/clock.hpp"
#include "nugget/pads.hpp"
#include "nugget/start.hpp"

#ifdef EPOK_PROFILE
#include "epok/drivers/debug/profile.hpp"
#endif

namespace epok {
namespace {

constexpr uint32_t vblanks_per_second = EPOK_PAL ? 50 : 60;
constexpr uint32_t vblanks_per_frame = 60 / EPOK_FRAME_RATE;

/// Turns vertical blanks into ticks, sixty a second under both video standards.
class Pacer {
public:
    /// Forgets the time that has passed, as after a load, and that of the next `frames`.
    void restart(uint32_t frames = 0) { untimed_frames_ = frames + 1; }

    uint32_t take_due_ticks() {
        const uint32_t now = nugget::vblanks();
        const uint32_t passed = untimed_frames_ ? vblanks_per_frame : now - counted_;
        counted_ = now;
        if (untimed_frames_) --untimed_frames_;
        epok_mailbox.dropped_frames =
            epok_mailbox.dropped_frames + (passed - 1) / vblanks_per_frame;
        credit_ += 60 * (passed < longest_catch_up ? passed : longest_catch_up);
        const uint32_t due = credit_ / vblanks_per_second;
        credit_ %= vblanks_per_second;
        return due;
    }

    /// Returns at the start of a vertical blank, no sooner than the next frame is due.
    void wait_for_frame() const {
        do nugget::wait_vblank();
        while (nugget::vblanks() - counted_ < vblanks_per_frame);
    }

private:
    /// In vertical blanks. A game that takes longer over a frame slows down.
    static constexpr uint32_t longest_catch_up = 6;

    uint32_t counted_;
    uint32_t credit_;
    uint32_t untimed_frames_;
};

Pacer pacer;
uint32_t scenes_seen;

void call(void (*entry)()) {
    if (entry) entry();
}

/// Starts the drivers of newly enabled systems, and tells all of them of a new scene.
void update_drivers() {
    const bool new_scene = scenes_seen != world::state.scenes_opened;
    scenes_seen = world::state.scenes_opened;
    for (System* system = System::first; system; system = system->next) {
        if (!system->driver || (system->started && !new_scene)) continue;
        if (!system->started) call(system->driver->start);
        system->started = true;
        call(system->driver->load_scene);
    }
    // A scene's first frame finishes its loading: every body looks for the ground, for one.
    if (new_scene) pacer.restart(1);
}

/// Whether the other console, if there is one, has done its part for the next tick.
bool link_allows_tick() { return !link::is_built || link::allows_tick(); }

void tick() {
    EPOK_PROFILE_SCOPE("tick");
    keep_alive();
    debugger::begin_tick();
    world::tick(link::is_built ? link::next_pads() : mailbox::next_pads());
    update_drivers();
    for (System* system = System::first; system; system = system->next) {
        if (!system->started || !system->driver->after_tick) continue;
        EPOK_PROFILE_SCOPE(system->name);
        system->driver->after_tick();
    }
}

void draw() {
    EPOK_PROFILE_SCOPE("draw");
    Frame& frame = Display::begin();
    if constexpr (EPOK_DEVELOPMENT) debug_view.is_drawing = true;
    if constexpr (players::are_used) {
        players::draw(frame);
    } else {
        for (System* system = System::first; system; system = system->next) {
            if (!system->started || !system->driver->draw) continue;
            EPOK_PROFILE_SCOPE(system->name);
            system->driver->draw(frame);
        }
    }
    if constexpr (EPOK_DEVELOPMENT) debug_view.is_drawing = false;
#ifdef EPOK_PROFILE
    profile::draw_overlay(frame);
#endif
    epok_mailbox.dropped_primitives = Display::dropped_primitives();
}

void wait_for_gpu() {
    EPOK_PROFILE_SCOPE("waiting for the GPU");
    Display::finish();
}

void prepare_frame() {
    for (uint32_t due = pacer.take_due_ticks(); due && mailbox::allows_tick() && link_allows_tick();
         --due)
        tick();
    draw();
    wait_for_gpu();
}

void play_frame() {
    prepare_frame();
    pacer.wait_for_frame();
    Display::show();
    Display::submit();
    epok_mailbox.frames = epok_mailbox.frames + 1;
}

/// Puts the present state on the screen, without the usual frame of delay.
void present() {
    update_drivers();
    draw();
    Display::submit();
    Display::finish();
    nugget::wait_vblank();
    Display::show();
}

[[noreturn]] void run() {
    nugget::start_clock();
    Display::start(EPOK_PAL ? nugget::gpu::Video::pal : nugget::gpu::Video::ntsc);
    crash::start_watching();
    nugget::pads::start();
    if (!link::is_built || !link::has_restarted()) mailbox::connect();
    const uint32_t scene = epok_mailbox.first_scene;
    world::start(link::is_built ? link::first_scene(scene) : scene);
    update_drivers();
    for (;;) {
        if (!mailbox::allows_tick()) {
            mailbox::rest(present);
            if (!epok_mailbox.hurry) nugget::wait_vblank();
            pacer.restart(world::state.ticks == 0);
        } else if (epok_mailbox.hurry) {
            link_allows_tick() ? tick() : nugget::wait_vblank();
        } else {
            play_frame();
        }
    }
}

} // namespace
} // namespace epok

int main() { epok::run(); }
