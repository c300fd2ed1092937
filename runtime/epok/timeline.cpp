#include "epok/timeline.hpp"

#include "epok/assets.hpp"
#include "epok/core/names.hpp"
#include "epok/core/reload.hpp"
#include "epok/core/report.hpp"
#include "epok/core/script_stop.hpp"
#include "epok/core/target.hpp"
#include "epok/core/world.hpp"

namespace epok {

/// `psxtask_assets::timeline` writes it.
struct Timeline {
    /// The way from the playing actor to an object.
    struct Target {
        /// The id of a component class to look for on the actor reached, or 0.
        uint32_t component;
        /// The index of a reference property to follow first, or -1. With -2 it leads nowhere.
        int32_t reference;
    };
    struct Key {
        Fixed time;
        int32_t value;
    };
    enum class Ease : uint8_t { Step, Linear, In, Out, Smooth };
    /// One number of a property: a vector has a curve for each component.
    struct Curve {
        Target target;
        uint16_t property, offset;
        uint8_t size;
        Ease ease;
        uint16_t key_count;
        Relative<Key> keys;
    };
    struct Marker {
        Target target;
        Fixed time;
        uint32_t event;
    };

    /// The id of the class that the playing actor, or one of its components, must be.
    uint32_t subject;
    Fixed duration;
    uint16_t curve_count, marker_count;
    Relative<Curve> curves;
    /// By time.
    Relative<Marker> markers;
};
static_assert(sizeof(Timeline::Curve) == 20 && sizeof(Timeline::Marker) == 16);

namespace {

/// The actor or the first of its components that is of the class with this id.
Object* find_object(Actor& actor, uint32_t class_id) {
    for (Object* object = &actor; object; object = object->next_component()) {
        for (const ClassInfo* type = &object->class_info(); type; type = type->parent)
            if (type->id == class_id) return object;
    }
    return nullptr;
}

Object* follow(Object& subject, const Timeline::Target& target) {
    Object* object = target.reference == -2 ? nullptr : &subject;
    if (target.reference >= 0) {
        Handle handle;
        __builtin_memcpy(&handle.bits, subject.property_address(target.reference), sizeof handle);
        object = handle.object();
    }
    return object && target.component ? find_object(object->actor(), target.component) : object;
}

/// The end of the way between two keys. Q12 would be so coarse that long, slow curves stutter.
constexpr uint32_t whole = 1 << 16;

/// How much of the way is done at `t`, which is less than `whole`.
uint32_t eased(Timeline::Ease ease, uint32_t t) {
    const uint32_t squared = t * t >> 16;
    switch (ease) {
    case Timeline::Ease::Linear: return t;
    case Timeline::Ease::In: return squared;
    case Timeline::Ease::Out: return 2 * t - squared;
    case Timeline::Ease::Smooth: return uint64_t{t * t} * (3 * whole - 2 * t) >> 32;
    default: return 0;
    }
}

int32_t sample(const Timeline::Curve& curve, Fixed time) {
    uint32_t low = 0, high = curve.key_count;
    while (high - low > 1) {
        const uint32_t middle = (low + high) / 2;
        (curve.keys[middle].time <= time ? low : high) = middle;
    }
    const Timeline::Key& from = curve.keys[low];
    if (high == curve.key_count || time <= from.time) return from.value;
    const Timeline::Key& to = curve.keys[high];
    uint32_t passed = (time - from.time).raw(), span = (to.time - from.time).raw();
    while (span >= whole) passed >>= 1, span = (span + 1) >> 1;
    const uint32_t done = eased(curve.ease, passed * whole / span);
    return static_cast<int32_t>(from.value + (int64_t{to.value} - from.value) * done / whole);
}

void apply_curves(const Timeline& timeline, Object& subject, Fixed time) {
    for (uint32_t index = 0; index < timeline.curve_count; ++index) {
        const Timeline::Curve& curve = timeline.curves[index];
        Object* object = follow(subject, curve.target);
        if (!object) continue;
        const uint32_t value = sample(curve, time);
        uint8_t* bytes = object->property_address(curve.property) + curve.offset;
        for (uint32_t byte = 0; byte < curve.size; ++byte) bytes[byte] = value >> 8 * byte;
    }
}

waits::Signal signal_of(SequenceHandle handle) {
    return waits::Signal::of(handle.player, waits::kind("timeline"), handle.serial);
}

TimelineComponent* player_of(SequenceHandle handle) {
    auto* player = static_cast<TimelineComponent*>(handle.player.object_or_queued());
    return player && player->sequence().serial == handle.serial ? player : nullptr;
}

} // namespace

constinit List<TimelineComponent, &TimelineComponent::link_> TimelineComponent::all_;

EPOK_KEPT(timelines) = reload::objects<TimelineComponent>();

void TimelineComponent::on_register() {
    static constinit System system{.name = "timelines",
                                   .stage = Stage::Timelines,
                                   .tick = advance_all,
                                   .ticks_when_paused = true};
    reload::keep(epok_kept_timelines);
    system.enable();
    all_.append(*this);
    if (play_on_start && !is_playing()) play();
}

SequenceHandle TimelineComponent::play() {
    stop();
    has_finished_ = false;
    time = 0;
    next_marker_ = 0;
    paused_ = false;
    ++serial_;
    load(timeline.key());
    return sequence();
}

void TimelineComponent::end(bool has_finished) {
    if (!data_) return;
    data_ = nullptr;
    has_finished_ = has_finished;
    waits::notify(signal_of(sequence()), has_finished);
}

void TimelineComponent::restore_from(const TimelineComponent& before) {
    if (before.serial_ == 0) return;
    serial_ = before.serial_;
    paused_ = before.paused_;
    has_finished_ = before.has_finished_;
    data_ = nullptr;
    if (!before.is_playing()) return;
    load(assets::find(before.asset_) ? before.asset_ : timeline.key());
    // An edit may have added or moved markers. The count only settles those at this very time.
    for (next_marker_ = 0; data_ && next_marker_ < data_->marker_count; ++next_marker_) {
        const Fixed due = data_->markers[next_marker_].time;
        if (due > time || (due == time && next_marker_ >= before.next_marker_)) break;
    }
}

void TimelineComponent::load(uint32_t asset) {
    asset_ = asset;
    data_ = assets::find_data<Timeline>(AssetRef{asset});
    if (EPOK_DEVELOPMENT && !data_) {
        warn_once({}, Message() << "the timeline of " << owner().class_info().name
                                << (asset ? " belongs to another scene" : " is not set"));
    }
    if (data_ && !find_object(owner(), data_->subject)) {
        report(Severity::Error, {},
               Message() << "a timeline cannot play on " << owner().class_info().name
                         << ": neither it nor a component of it is of the timeline's `class`");
        stop();
    }
}

void TimelineComponent::advance_all(Fixed delta_seconds) {
    for (TimelineComponent& player : all_) {
        if (!player.is_running() || !player.is_enabled()) continue;
        if (!world::state.paused || player.ticks_when_paused() ||
            player.owner().ticks_when_paused())
            player.advance(delta_seconds);
    }
}

void TimelineComponent::advance(Fixed delta_seconds) {
    const Timeline& data = *data_;
    if (speed > 0) time += delta_seconds * speed;
    if (looping && time > data.duration) {
        if (!call_markers(data.duration)) return;
        time = Fixed(q12::imod(time.raw(), data.duration.raw()), Fixed::RAW);
        next_marker_ = 0;
    }
    const bool ends = !looping && time >= data.duration;
    if (ends) time = data.duration;
    apply_curves(data, *find_object(owner(), data.subject), time);
    if (call_markers(time) && ends) end(true);
}

/// It is false if one of the methods stopped, paused or restarted the playing.
bool TimelineComponent::call_markers(Fixed until) {
    const Timeline& data = *data_;
    const uint32_t serial = serial_;
    while (next_marker_ < data.marker_count && data.markers[next_marker_].time <= until) {
        const Timeline::Marker& marker = data.markers[next_marker_++];
        waits::mark(signal_of(sequence()), marker.event);
        if (Object* object = follow(*find_object(owner(), data.subject), marker.target))
            if (const Method method = find_method(*object, marker.event); method.invoke)
                dispatch(*object, method.invoke);
        if (serial_ != serial || !is_running()) return false;
    }
    return true;
}

SequenceHandle play_sequence(ObjectRef ref, Site site) {
    auto* player = find_target<TimelineComponent>(ref, "play_sequence", site);
    return player ? player->play() : SequenceHandle{};
}

void stop_sequence(SequenceHandle handle) {
    if (TimelineComponent* player = player_of(handle)) player->stop();
}

void pause_sequence(SequenceHandle handle) {
    if (TimelineComponent* player = player_of(handle)) player->pause();
}

void resume_sequence(SequenceHandle handle) {
    if (TimelineComponent* player = player_of(handle)) player->resume();
}

bool is_sequence_playing(SequenceHandle handle) {
    const TimelineComponent* player = player_of(handle);
    return player && player->is_playing();
}

waits::Wait<bool> wait_end(SequenceHandle playing) {
    const TimelineComponent* player = player_of(playing);
    if (!player || !player->is_playing()) return player && player->has_finished_;
    return waits::until(signal_of(playing));
}

waits::Wait<bool> wait_marker(SequenceHandle playing, Text name) {
    if (!is_sequence_playing(playing)) return false;
    names::remember(console_id(0, name.chars), name.chars);
    return waits::until_marker(signal_of(playing), name);
}

} // namespace epok
