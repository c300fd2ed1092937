#include "epok/animation/animator.hpp"

#include "epok/animation/bones.hpp"
#include "epok/animation/pose.hpp"
#include "epok/core/reload.hpp"
#include "epok/core/report.hpp"
#include "epok/core/script_stop.hpp"
#include "epok/core/text.hpp"
#include "epok/core/world.hpp"
#include "epok/drivers/animation/skinning.hpp"
#include "epok/physics/body.hpp"

namespace epok {
namespace {

using animation::Playing;
using animation::Rig;

uint32_t id_of(Text name) { return console_id(uint8_t(AssetKind::Text), name.chars); }

waits::Signal signal_of(ClipHandle playing) {
    return waits::Signal::of(playing.animator, waits::kind("clip"), playing.serial);
}

[[gnu::cold, gnu::noinline]] void warn_of_missing(const Actor& actor, const char* kind,
                                                  const char* name) {
    warn_once({}, Message() << "the mesh of " << actor.class_info().name << " has no " << kind
                            << " " << name);
}

/// By the class's id, since naming the class would link all of physics.
Body3D* find_body(const Actor& actor) {
    constexpr uint32_t body = console_id(0xff, "epok::Body3D");
    for (ActorComponent* part = actor.next_component(); part; part = part->next_component()) {
        for (const ClassInfo* type = &part->class_info(); type; type = type->parent)
            if (type->id == body) return static_cast<Body3D*>(part);
    }
    return nullptr;
}

} // namespace

constinit List<AnimatorComponent, &AnimatorComponent::link_> AnimatorComponent::all_;

EPOK_KEPT(animators) = reload::objects<AnimatorComponent>();

void AnimatorComponent::on_register() {
    static constinit System system{
        .name = "animators", .stage = Stage::Clips, .tick = advance_all, .ticks_when_paused = true};
    reload::keep(epok_kept_animators);
    system.enable();
    scene3d.pose = EPOK_DRIVER(animation::pose_mesh);
    animation::enable_bones();
    all_.append(*this);
    follow_properties();
}

void AnimatorComponent::restore_from(const AnimatorComponent& before) {
    whole_ = before.whole_, upper_ = before.upper_;
    // The host carries only the texts that scenes and scripts hold, and C++ may have named this.
    known_clip_ = before.known_clip_;
    if (!clip) clip = before.clip;
    serial_ = before.serial_, finished_ = before.finished_;
    is_travelling_ = before.is_travelling_;
    bind();
}

void AnimatorComponent::bind() {
    const ClassInfo& type = class_of<MeshComponent>();
    rig_ = nullptr;
    for (const ActorComponent* part = nullptr;
         !rig_ && (part = owner().find_component(type, part));) {
        mesh_ = static_cast<const MeshComponent*>(part);
        rig_ = Rig::of(bound_ = mesh_->mesh);
    }
    if (rig_) whole_.bind(*rig_), upper_.bind(*rig_);
    quiet_until_ = 0;
    ++pose_revision_;
}

/// Acts on a `mesh` or a `clip` that a script, a timeline or a reload has set.
void AnimatorComponent::follow_properties() {
    if (!mesh_ || mesh_->mesh != bound_) bind();
    if (clip == known_clip_) return;
    known_clip_ = clip;
    if (!start(whole_, clip.key(), 0, true) && EPOK_DEVELOPMENT && clip)
        warn_of_missing(owner(), "clip", text::chars(clip));
}

ClipHandle AnimatorComponent::play(TextRef name, Fixed fade_seconds) {
    return start(whole_, name, fade_seconds, true);
}

ClipHandle AnimatorComponent::play_once(TextRef name, Fixed fade_seconds) {
    return start(whole_, name, fade_seconds, false);
}

ClipHandle AnimatorComponent::play_upper(TextRef name, Fixed fade_seconds) {
    return start(upper_, name, fade_seconds, true);
}

ClipHandle AnimatorComponent::play_upper_once(TextRef name, Fixed fade_seconds) {
    return start(upper_, name, fade_seconds, false);
}

ClipHandle AnimatorComponent::start(Layer& layer, TextRef name, Fixed fade, bool is_looping) {
    follow_properties();
    if (EPOK_DEVELOPMENT && &layer == &upper_ && rig_ && !rig_->has_upper_body)
        warn_of_missing(owner(), "upper body:", "set `upper_body` in its settings");
    if (start(layer, name.key(), fade, is_looping)) return {this, layer.serial};
    if (EPOK_DEVELOPMENT) warn_of_missing(owner(), "clip", text::chars(name));
    return {};
}

/// A name of 0 empties the layer. False if there is no such clip.
bool AnimatorComponent::start(Layer& layer, uint32_t name, Fixed fade, bool is_looping) {
    if (!rig_) return false;
    const animation::Clip& found = rig_->clip(name);
    if (name != 0 && &found == rig_->clips.get()) return false;
    const Playing& now = layer.latest();
    if (now.clip != &found || !now.is_running || !now.is_looping || !is_looping) {
        if (now.is_running) end(layer, false);
        layer.start(*rig_, name, fade, is_looping);
        layer.serial = ++serial_;
        finished_ <<= 1;
        quiet_until_ = 0;
        ++pose_revision_;
    }
    if (&layer == &whole_) clip = known_clip_ = TextRef({name}), time = layer.latest().time;
    return true;
}

void AnimatorComponent::stop() {
    follow_properties();
    quiet_until_ = 0;
    for (Layer* layer = &whole_; layer; layer = layer == &whole_ ? &upper_ : nullptr) {
        if (layer->latest().is_running) end(*layer, false);
        layer->stop();
    }
}

void AnimatorComponent::stop_upper(Fixed fade_seconds) {
    if (upper_.latest().name != 0) start(upper_, uint32_t{0}, fade_seconds, false);
}

void AnimatorComponent::end(Layer& layer, bool has_finished) {
    const uint32_t age = serial_ - layer.serial;
    if (has_finished && age < 32) finished_ |= 1u << age;
    waits::notify(signal_of({this, layer.serial}), has_finished);
}

bool AnimatorComponent::is_playing() const { return whole_.latest().is_running; }

bool AnimatorComponent::is_playing(ClipHandle playing) const {
    const Layer& layer = playing.serial == upper_.serial ? upper_ : whole_;
    return layer.serial == playing.serial && layer.latest().is_running;
}

bool AnimatorComponent::has_finished(ClipHandle playing) const {
    const uint32_t age = serial_ - playing.serial;
    return age < 32 && finished_ >> age & 1;
}

void AnimatorComponent::advance_all(Fixed delta_seconds) {
    for (AnimatorComponent& animator : all_) {
        const bool is_held = world::state.paused && !animator.ticks_when_paused() &&
                             !animator.owner().ticks_when_paused();
        if (is_held || !animator.is_enabled()) continue;
        animator.advance(delta_seconds);
    }
}

[[gnu::always_inline]] inline void AnimatorComponent::advance(Fixed delta_seconds) {
    if (mesh_->mesh != bound_ || clip != known_clip_) follow_properties();
    const Fixed played = speed == 1 ? delta_seconds : speed > 0 ? delta_seconds * speed : 0;
    Playing& now = whole_.latest();
    if (const uint32_t later = now.time.raw() + uint32_t(played.raw());
        later < uint32_t(quiet_until_.raw())) {
        time.value = now.time.value = later;
        ++pose_revision_;
    } else if (rig_) {
        advance(whole_, played, delta_seconds);
        if (rig_ && !upper_.is_empty()) advance(upper_, played, delta_seconds);
        quiet_until_ = rig_ && upper_.is_empty() && !whole_.travels() ? whole_.quiet_until() : 0;
    }
}

void AnimatorComponent::advance(Layer& layer, Fixed played, Fixed delta_seconds) {
    const bool is_whole = &layer == &whole_, travels = is_whole && root_motion && layer.travels();
    ++pose_revision_;
    Vector3 way;
    const bool came_round = layer.advance(*rig_, played, delta_seconds, travels ? &way : nullptr);
    Playing& now = layer.latest();
    if (is_whole) {
        // A body must also be told when the travelling ends.
        if (travels || is_travelling_) travel(way, delta_seconds);
        is_travelling_ = travels;
        time = now.time;
    }
    if (!now.is_running) return;

    if (came_round) {
        if (!call_markers(layer, now.clip->duration)) return;
        layer.next_marker = 0;
    }
    if (!call_markers(layer, now.time) || now.is_looping || now.time < now.clip->duration) return;
    now.is_running = false;
    end(layer, true);
    if (!is_whole) stop_upper(now.fade);
}

/// It is false if one of the methods stopped or replaced the playing.
bool AnimatorComponent::call_markers(Layer& layer, Fixed until) {
    const animation::Clip& data = *layer.latest().clip;
    const ClipHandle playing{this, layer.serial};
    while (layer.next_marker < data.marker_count && data.markers[layer.next_marker].time <= until) {
        const uint32_t event = data.markers[layer.next_marker++].event;
        waits::mark(signal_of(playing), event);
        for (Object* object = &owner(); object; object = object->next_component())
            if (const Method method = find_method(*object, event); method.invoke)
                dispatch(*object, method.invoke);
        if (!is_playing(playing)) return false;
    }
    return true;
}

void AnimatorComponent::travel(const Vector3& way, Fixed delta_seconds) {
    Transform& transform = owner().transform;
    const Vector3 step = Affine::from(transform).apply_to_direction(way);
    if (Body3D* body = find_body(owner())) {
        body->velocity.x = step.x / delta_seconds;
        body->velocity.z = step.z / delta_seconds;
    } else {
        transform.position += step;
    }
}

void AnimatorComponent::find_pose(const Rig& rig, animation::Pose& pose) const {
    const auto clip_of = [&](const Playing& playing) -> const animation::Clip& {
        return &rig == rig_ ? *playing.clip : rig.clip(playing.name);
    };
    const auto add = [&](animation::Mix& mix, const Playing& playing, int32_t weight) {
        const animation::Clip& found = clip_of(playing);
        mix.add(found, playing.time < found.duration ? playing.time : found.duration, weight);
    };
    whole_.each(4096, [&](const Playing& playing, int32_t weight) {
        add(pose.lower, playing, weight);
        const animation::Clip& found = clip_of(playing);
        if (!root_motion || !found.travels() || playing.time > found.duration) return;
        const animation::Value way = found.travel.at(found.keys.get(), found.phase(playing.time));
        pose.origin.x -= way.x * weight >> 12, pose.origin.z -= way.z * weight >> 12;
    });
    if (upper_.is_empty()) return;
    int32_t showing_through = 0;
    upper_.each(4096, [&](const Playing& playing, int32_t weight) {
        if (playing.name == 0)
            showing_through += weight;
        else
            add(pose.upper, playing, weight);
    });
    whole_.each(showing_through,
                [&](const Playing& playing, int32_t weight) { add(pose.upper, playing, weight); });
}

bool AnimatorComponent::find_bone(uint32_t name, Affine& to_actor) const {
    const uint32_t bone = rig_ ? rig_->bone(name) : 0;
    if (bone == 0) return false;
    animation::Pose pose;
    pose.clear();
    find_pose(*rig_, pose);
    to_actor = pose.transform(*rig_, bone);
    return true;
}

uint32_t AnimatorComponent::bone_named(Text name) {
    follow_properties();
    const uint32_t id = id_of(name);
    if (rig_ && rig_->bone(id) != 0) return id;
    if (EPOK_DEVELOPMENT) warn_of_missing(owner(), "bone", name.chars);
    return 0;
}

Vector3 AnimatorComponent::bone_position(Text name) {
    Affine to_actor{};
    find_bone(bone_named(name), to_actor);
    return world_transform(owner()).apply_to_point(to_actor.origin);
}

waits::Wait<bool> wait_end(ClipHandle playing) {
    const auto* animator = static_cast<AnimatorComponent*>(playing.animator.object_or_queued());
    if (animator && animator->is_playing(playing)) return waits::until(signal_of(playing));
    return animator && animator->has_finished(playing);
}

waits::Wait<bool> wait_marker(ClipHandle playing, Text name) {
    const auto* animator = static_cast<AnimatorComponent*>(playing.animator.object_or_queued());
    if (!animator || !animator->is_playing(playing)) return false;
    return waits::until_marker(signal_of(playing), name);
}

} // namespace epok
