// Engine features that cost nothing until a game uses them.
#pragma once

#include "epok/core/fixed.hpp"

#ifdef EPOK_NO_DRIVERS
#define EPOK_DRIVER(driver) nullptr
#else
/// The only way in which the simulation may name a driver, so that it also links without any.
#define EPOK_DRIVER(driver) (&(driver))
#endif

namespace epok {

class Frame;

/// The hardware side of a system. The main loop calls it; any entry may be null.
struct Driver {
    /// Once, before the other entries.
    void (*start)() = nullptr;
    /// After `start`, and whenever another scene has been opened.
    void (*load_scene)() = nullptr;
    void (*after_tick)() = nullptr;
    void (*draw)(Frame& frame) = nullptr;
};

/// When in a tick a system runs. Drivers are called in the same order. Within a stage the order is
/// that of first use, so systems that can see each other's work have a stage each.
enum class Stage : uint8_t {
    Input,
    Timers,
    /// Runs resume here if their time has come.
    Waits,
    /// The objects' own ticks come first in this stage.
    Scripts,
    Timelines,
    Tweens,
    Clips,
    Physics,
    Effects,
    Audio,
    Graphics3D,
    Graphics2D,
    Interface,
    /// Runs resume here if what they waited for has happened during the tick.
    Signals,
};

/// A feature's share of each tick. Define it `constinit`, and enable it where the feature is first
/// used: nothing else refers to it, so the linker drops it from other games.
struct System {
    const char* name;
    Stage stage;
    /// Not called while the game is paused, unless `ticks_when_paused`.
    void (*tick)(Fixed delta_seconds) = nullptr;
    /// After a scene's last object has left play.
    void (*end_scene)() = nullptr;
    const Driver* driver = nullptr;
    bool ticks_when_paused = false;

    bool enabled = false;
    /// The main loop's own: whether it has called the driver's `start`.
    bool started = false;
    System* next = nullptr;

    /// Cheap to repeat. A system stays enabled.
    void enable() {
        if (!enabled) insert();
    }

    /// The enabled systems, by stage.
    static System* first;

private:
    void insert();
};

} // namespace epok
