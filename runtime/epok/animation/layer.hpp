// The clips that one part of a body plays: the latest, and those that it is fading in over.
#pragma once

#include "epok/animation/rig.hpp"
#include "epok/core/vector.hpp"

namespace epok::animation {

struct Playing {
    /// 0 for none, which shows the layer below, or else the rest pose.
    uint32_t name;
    const Clip* clip;
    Fixed time;
    /// The seconds that it takes to fade in, and those that have passed.
    Fixed fade, faded;
    bool is_looping;
    /// False once it has ended or been stopped, and holds its pose.
    bool is_running;

    /// The 4096ths of the playings before it that it hides.
    int32_t opacity() const { return faded >= fade ? 4096 : faded.raw() * 4096 / fade.raw(); }
    /// How far along the ground its clip has come at a time, in the model's space.
    Vector3 travel(const Rig& rig, Fixed at) const;
};

class Layer {
public:
    /// Starting another in the midst of two fades ends the oldest.
    static constexpr uint32_t capacity = 3;

    Playing& latest() { return playings_[count_ - 1]; }
    const Playing& latest() const { return playings_[count_ - 1]; }
    bool is_empty() const { return count_ == 1 && playings_[0].name == 0; }

    /// Finds the clips again, for another mesh or another build.
    void bind(const Rig& rig);
    void start(const Rig& rig, uint32_t name, Fixed fade, bool is_looping);
    /// Holds the pose.
    void stop();

    /// Moves clips on by `played` and fades by `passed`, and says whether the latest came round.
    /// If `way` is given, it gets how far the clips travelled.
    bool advance(const Rig& rig, Fixed played, Fixed passed, Vector3* way);
    bool travels() const;
    /// The time before which the latest playing has only to move on. 0 if there is more to do.
    Fixed quiet_until() const;

    /// Calls `visit(playing, weight)` for each, with weights that sum to `total`.
    template <class Visit> void each(int32_t total, const Visit& visit) const {
        for (uint32_t index = count_; index-- != 0;) {
            const int32_t weight = index == 0 ? total : total * playings_[index].opacity() >> 12;
            visit(playings_[index], weight);
            total -= weight;
        }
    }

    /// Of the latest playing: the number that its handle holds, and the first marker still to come.
    uint32_t serial = 0, next_marker = 0;

private:
    void drop(uint32_t oldest);

    uint32_t count_ = 1;
    Playing playings_[capacity]{};
};

} // namespace epok::animation
