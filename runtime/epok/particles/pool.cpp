#include "epok/particles/pool.hpp"

#include "epok/assets.hpp"
#include "epok/core/reload.hpp"
#include "epok/core/report.hpp"
#include "epok/drivers/graphics3d/particles.hpp"

namespace epok::particles {

constinit Pool pool{};

namespace {

constinit Refusals refused_particles, refused_effects;

/// From 0 to just under 1.
Fixed random() {
    pool.random_state = pool.random_state * 1664525 + 1013904223;
    return Fixed(pool.random_state >> 20, Fixed::RAW);
}

/// A product that neither saturates nor branches; the cooker bounds what is multiplied.
Fixed times(Fixed a, Fixed b) {
    return Fixed(int32_t((int64_t(a.raw()) * b.raw() + 2048) >> 12), Fixed::RAW);
}

Vector3 times(const Vector3& v, Fixed s) { return {times(v.x, s), times(v.y, s), times(v.z, s)}; }

Fixed between(Fixed least, Fixed most) { return least + times(most - least, random()); }

/// Of a raw number from 0 to 4.
int32_t square_root(uint32_t value) {
    uint32_t rest = value << 12, root = 0;
    for (uint32_t bit = 1 << 26; bit != 0; bit >>= 2) {
        const uint32_t trial = root + bit;
        root >>= 1;
        if (rest >= trial) {
            rest -= trial;
            root += bit;
        }
    }
    return root;
}

/// Random directions, evenly spread over an arc in 2D, and over a cap of the sphere in 3D.
class Spray {
public:
    Spray(const Emitter& emitter, bool flat)
        : emitter_(emitter), flat_(flat),
          cap_height_(flat ? 0 : q12::one - sine_cosine(emitter.spread).cosine.raw()) {}

    Vector3 next() const {
        if (flat_) {
            const SineCosine turn = sine_cosine(between(-emitter_.spread, emitter_.spread));
            return along_axes(turn.cosine.raw(), turn.sine.raw(), 0);
        }
        // A point of the unit disc, lifted onto the cap by a map that keeps areas in proportion.
        int32_t x, y, squared;
        do {
            x = 2 * random().raw() - q12::one;
            y = 2 * random().raw() - q12::one;
            squared = (x * x + y * y) >> 12;
        } while (squared >= q12::one);
        const int32_t drop = cap_height_ * squared >> 12;
        const int32_t widening = square_root(cap_height_ * (2 * q12::one - drop) >> 12);
        return along_axes(q12::one - drop, x * widening >> 12, y * widening >> 12);
    }

private:
    Vector3 along_axes(int32_t forward, int32_t side, int32_t up) const {
        const Vector3* axes = emitter_.axes;
        const auto sum = [&](Fixed Vector3::*part) {
            const int32_t fine = (axes[0].*part).raw() * forward + (axes[1].*part).raw() * side +
                                 (axes[2].*part).raw() * up;
            return Fixed((fine + 2048) >> 12, Fixed::RAW);
        };
        return {sum(&Vector3::x), sum(&Vector3::y), sum(&Vector3::z)};
    }

    const Emitter& emitter_;
    bool flat_;
    int32_t cap_height_;
};

Vector3 birthplace(const Affine& place, const Vector3& area) {
    if (area == Vector3{}) return place.origin;
    const auto within = [](Fixed size) { return times(size, random() - 0.5); };
    return place.apply_to_point({within(area.x), within(area.y), within(area.z)});
}

void emit(Playback& playback, const Emitter& emitter, uint32_t count) {
    const uint32_t room = capacity - pool.count;
    if (count > room) {
        if (refused_particles.add(count - room))
            report(Severity::Warning, {},
                   Message() << "all " << capacity << " particles are in use; "
                             << refused_particles.count << " dropped so far");
        count = room;
    }
    playback.alive += count;
    const Spray spray(emitter, playback.flat);
    for (; count != 0; --count) {
        const Vector3 direction = spray.next();
        const Fixed speed = between(emitter.speed[0], emitter.speed[1]);
        pool.items[pool.count++] = {
            .position = birthplace(playback.place, emitter.area),
            .velocity = playback.place.apply_to_direction(times(direction, speed)),
            .emitter = &emitter,
            .playback = &playback,
            .age = 0,
            .lifetime = uint16_t(between(emitter.lifetime[0], emitter.lifetime[1] + 1).integer()),
        };
    }
}

/// How many particles an emitter makes in the tick at which its effect is `age` old.
uint32_t births(const Emitter& emitter, const Effect& effect, uint32_t age) {
    const uint32_t time = age % effect.duration;
    if (time < emitter.delay) return 0;
    const uint32_t burst = time == emitter.delay ? emitter.burst : 0;
    // Counted from the very start, so that a loop shorter than one particle still makes some.
    const uint32_t second = age / 60, tick = age % 60, rate = emitter.rate.raw();
    const uint32_t carried = second * rate % q12::one;
    const auto made_by = [&](uint32_t ticks) { return (carried + rate * ticks / 60) / q12::one; };
    return burst + made_by(tick + 1) - made_by(tick);
}

void advance(Playback& playback) {
    const Effect& effect = *playback.effect;
    bool placed = false;
    for (const Emitter& emitter : effect) {
        const uint32_t count = births(emitter, effect, playback.age);
        if (count == 0) continue;
        if (!placed && playback.source) playback.follow(*playback.source.get());
        placed = true;
        emit(playback, emitter, count);
    }
    ++playback.age;
    if (effect.looping) return;
    playback.emitting = false;
    for (const Emitter& emitter : effect)
        if (playback.age < (emitter.rate > 0 ? effect.duration : emitter.delay + 1u))
            playback.emitting = true;
}

void move_particles(Fixed delta_seconds) {
    Particle* kept = pool.items;
    for (Particle* particle = pool.items; particle != pool.end(); ++particle) {
        if (!particle->playback->paused) {
            if (++particle->age >= particle->lifetime) {
                --particle->playback->alive;
                continue;
            }
            const Emitter& emitter = *particle->emitter;
            particle->velocity += times(emitter.gravity, delta_seconds);
            if (emitter.damping != 1)
                particle->velocity = times(particle->velocity, emitter.damping);
            particle->position += times(particle->velocity, delta_seconds);
        }
        if (kept != particle) *kept = *particle;
        ++kept;
    }
    pool.count = kept - pool.items;
}

void tick(Fixed delta_seconds) {
    move_particles(delta_seconds);
    for (uint32_t index = 0; index < pool.playbacks_used; ++index) {
        Playback& playback = pool.playbacks[index];
        if (playback.emitting && !playback.paused) advance(playback);
        if (playback.emitting || playback.alive != 0 || !playback.effect) continue;
        playback.effect = nullptr;
        waits::notify(playback.signal(), true);
    }
    while (pool.playbacks_used != 0 && !pool.playbacks[pool.playbacks_used - 1].effect)
        --pool.playbacks_used;
}

void end_scene() { pool.count = pool.playbacks_used = pool.random_state = 0; }

constinit System system = {
    .name = "particles",
    .stage = Stage::Effects,
    .tick = tick,
    .end_scene = end_scene,
    .driver = EPOK_DRIVER(particle_driver),
};

/// Moves the old game's particles to the emitters of the new build, where those still exist.
void restore_particles(const Pool& before) {
    pool.count = 0;
    for (Particle particle : before) {
        const Playback* old = reload::in_copy(particle.playback);
        Playback& playback = pool.playbacks[old - before.playbacks];
        const uint32_t emitter = particle.emitter - old->effect->begin();
        if (!playback.effect || emitter >= playback.effect->emitter_count) continue;
        particle.emitter = playback.effect->begin() + emitter;
        particle.playback = &playback;
        ++playback.alive;
        pool.items[pool.count++] = particle;
    }
}

void restore(const Pool& before) {
    // Old playbacks keep their slots, which their handles name, so new ones must start again.
    EffectComponent* restarted[playback_capacity];
    uint32_t restarted_count = 0;
    for (uint32_t index = 0; index < pool.playbacks_used; ++index) {
        const Playback& playback = pool.playbacks[index];
        if (playback.effect && playback.emitting && playback.source)
            restarted[restarted_count++] = playback.source.get();
    }

    system.enable();
    pool = before;
    for (Playback& playback : pool.playbacks) {
        if (!playback.effect) continue;
        playback.source = reload::successor(playback.source);
        if (!assets::find(playback.asset) && playback.source)
            playback.asset = playback.source->effect.key();
        playback.effect = assets::find_data<Effect>(AssetRef{playback.asset});
        playback.alive = 0;
        // An edit may have removed the only thing that could end it.
        const bool lost_source =
            before.playbacks[&playback - pool.playbacks].source.bits != 0 && !playback.source;
        if (!playback.effect || (lost_source && playback.effect->looping))
            playback.emitting = false;
    }
    restore_particles(before);
    for (uint32_t index = 0; index < restarted_count; ++index) restarted[index]->play_anew();
}

} // namespace

EPOK_KEPT(particles) = reload::variable<restore>(pool);

void Playback::follow(const EffectComponent& component) {
    source = &component;
    // The actor's own scale is left out: it sizes a mesh, and should not change speeds.
    const Actor& actor = component.owner();
    place = Affine::from({actor.transform.position, actor.transform.rotation});
    if (const Actor* base = actor.attached_to()) {
        const bool is_on_bone = actor.bone.name != 0 && bone_attachments;
        place = (is_on_bone ? bone_attachments->bone_in_world(*base, actor.bone.name)
                            : world_transform(*base)) *
                place;
    }
    place.origin = place.apply_to_point(component.offset);
}

Playback* start(ParticleEffectRef reference, bool flat) {
    const Effect* effect = assets::find_data<Effect>(reference);
    if (!effect) {
        if (EPOK_DEVELOPMENT && reference)
            warn_once({}, Message() << "an effect of another scene cannot play in this one");
        return nullptr;
    }
    reload::keep(epok_kept_particles);
    system.enable();

    uint32_t index = 0;
    while (index < pool.playbacks_used && pool.playbacks[index].effect) ++index;
    if (index == playback_capacity) {
        if (refused_effects.add())
            report(Severity::Warning, {},
                   Message() << playback_capacity << " effects are playing already; "
                             << refused_effects.count << " dropped so far");
        return nullptr;
    }
    if (index == pool.playbacks_used) ++pool.playbacks_used;

    Playback& playback = pool.playbacks[index] = {};
    playback.effect = effect;
    playback.asset = reference.key();
    playback.handle = {++pool.playbacks_started * playback_capacity + index};
    playback.flat = flat;
    playback.emitting = true;
    return &playback;
}

Playback* find(EffectHandle handle) {
    const uint32_t index = handle.id % playback_capacity;
    Playback& playback = pool.playbacks[index];
    const bool live =
        index < pool.playbacks_used && playback.effect && playback.handle.id == handle.id;
    return live ? &playback : nullptr;
}

} // namespace epok::particles
