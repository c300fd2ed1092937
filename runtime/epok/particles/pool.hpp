// The particles that are alive, and the effects that make them.
#pragma once

#include "epok/core/space.hpp"
#include "epok/particles.hpp"
#include "epok/particles/effect.hpp"

namespace epok::particles {

inline constexpr uint32_t capacity = 256;
inline constexpr uint32_t playback_capacity = 64;

/// One playing of an effect. It holds its slot until its last particle has died.
struct Playback {
    /// Null while the slot is free.
    const Effect* effect;
    /// The effect's id, by which a reload finds it again.
    uint32_t asset;
    EffectHandle handle;
    /// What it moves with, for as long as that lives.
    Ref<EffectComponent> source;
    Affine place;
    /// The ticks for which it has emitted.
    uint32_t age;
    uint16_t alive;
    /// Whether it is in the 2D world.
    bool flat;
    bool emitting, paused, was_stopped;

    void follow(const EffectComponent& component);
    waits::Signal signal() const { return waits::Signal::of({}, waits::kind("effect"), handle.id); }
    void stop() {
        emitting = paused = false;
        was_stopped = true;
        waits::notify(signal(), false);
    }
};

struct Particle {
    Vector3 position, velocity;
    const Emitter* emitter;
    Playback* playback;
    uint16_t age, lifetime;
};

/// The living particles, oldest first, and the effects that are playing.
struct Pool {
    uint32_t count;
    Particle items[capacity];

    Playback playbacks[playback_capacity];
    /// No playback at or past this index is in use.
    uint32_t playbacks_used;
    uint32_t playbacks_started;
    /// Effects have random numbers of their own, so that they never change a game's.
    uint32_t random_state;

    const Particle* begin() const { return items; }
    const Particle* end() const { return items + count; }
};
extern Pool pool;

/// Starts an effect, which the caller then places. It gives null for a null effect and, with a
/// report, when too many are playing.
Playback* start(ParticleEffectRef effect, bool flat);

/// The playback that a handle names, or null if it has ended.
Playback* find(EffectHandle handle);

} // namespace epok::particles
