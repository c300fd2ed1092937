#include "epok/core/kernel.hpp"
#include "epok/core/space.hpp"

namespace epok {
namespace {

bool is_active_with_parents(const Actor* actor) {
    for (; actor; actor = actor->parent())
        if (!actor->is_active()) return false;
    return true;
}

Kernel::Tickers& tickers_of(const Actor& actor) {
    const bool is_scene_script = actor.class_info().is_a(class_of<SceneScriptActor>());
    return is_scene_script ? Kernel::last_tickers : Kernel::tickers;
}

void deliver_on_enable(Object& object) { object.on_enable(); }
void deliver_on_disable(Object& object) { object.on_disable(); }

} // namespace

Actor::Actor() = default;

void Actor::set_active(bool active) {
    if (active == active_) return;
    active_ = active;
    Kernel::refresh_with_children(*this);
}

void Actor::destroy() {
    if (doomed_) return;
    doomed_ = true;
    (Kernel::first_doomed ? Kernel::last_doomed->next_doomed_ : Kernel::first_doomed) = this;
    Kernel::last_doomed = this;
    Kernel::remove_doomed_if_used = Kernel::remove_doomed;
}

ActorComponent* Actor::find_component(const ClassInfo& type, const ActorComponent* previous) const {
    ActorComponent* component = previous ? previous->next_component_ : next_component_;
    while (component && !component->class_->is_a(type)) component = component->next_component_;
    return component;
}

void Kernel::set_parent(Actor& actor, Actor* parent) {
    if (actor.parent_) --actor.parent_->child_count_;
    actor.parent_ = parent;
    if (parent) ++parent->child_count_;
}

/// Makes a queued actor's references valid, with no event yet.
void Kernel::enter(Actor& actor) {
    queued.remove(actor);
    in_play.append(actor);
    Tickers& list = tickers_of(actor);
    each_object(actor, [&](Object& object) {
        generated::slots[object.handle_.slot()].live_handle = object.handle_.bits;
        if (object.class_->ticks) list.append(object);
    });
    refresh(actor);
}

void Kernel::begin(Actor& actor) {
    each_object(actor,
                [](Object& object) { dispatch(object, [](Object& to) { to.begin_play(); }); });
    each_object(actor, [](Object& object) { object.begun_ = true; });
    refresh(actor);
}

/// Brings each object up to date with the actor's activity. An event may change that again, so it
/// is read anew for each.
void Kernel::refresh(Actor& actor) {
    each_object(actor, [&](Object& object) {
        const bool active = is_active_with_parents(&actor);
        object.hold(Object::Disabled, !active);
        if (!object.begun_ || object.announced_ == active) return;
        object.announced_ = active;
        dispatch(object, active ? deliver_on_enable : deliver_on_disable);
    });
}

void Kernel::refresh_with_children(Actor& actor) {
    if (!actor.handle().is_valid()) return;
    refresh(actor);
    if (actor.child_count_ == 0) return;
    for (Actor& other : in_play) {
        const Actor* ancestor = other.parent_;
        while (ancestor && ancestor != &actor) ancestor = ancestor->parent_;
        if (ancestor) refresh(other);
    }
}

void Kernel::end(Actor& actor, EndPlayReason reason) {
    each_object(actor, [](Object& object) { object.begun_ = false; });
    each_object(actor, [](Object& object) {
        if (object.announced_) dispatch(object, deliver_on_disable);
    });
    each_object(actor, [reason](Object& object) {
        dispatch(object, [reason](Object& to) { to.end_play(reason); });
    });
}

/// Destroys the actor's own children, hands the others to its parent, and lets go of what is
/// attached to it.
void Kernel::leave_relatives(Actor& actor) {
    Actor* const grandparent = actor.parent_;
    const bool had_children = actor.child_count_ != 0;
    set_parent(actor, nullptr);
    if (!had_children && actor.depth_below_ == 0) return;
    const auto let_go = [&](const Actors& actors) {
        for (Actor& other : actors) {
            if (other.parent_ == &actor) {
                if (other.is_child()) {
                    // Losing an inactive parent must not wake it for its last moment.
                    other.active_ &= actor.active_;
                    other.destroy();
                }
                set_parent(other, grandparent);
            }
            if (other.attached_to() == &actor) attachments.detach(other);
        }
    };
    let_go(in_play);
    let_go(queued);
}

/// Takes whole turns off large angles, which would otherwise saturate and stop turning.
void Kernel::wrap_angles() {
    constexpr uint32_t largest_kept = Fixed(100'000).raw();
    for (Actor& actor : in_play) {
        static constexpr Fixed Vector3::*axes[] = {&Vector3::x, &Vector3::y, &Vector3::z};
        for (const auto axis : axes) {
            int32_t& angle = (actor.transform.rotation.*axis).value;
            if (uint32_t(angle) + largest_kept > 2 * largest_kept) angle %= Fixed(360).raw();
        }
    }
}

void Kernel::leave(Actor& actor) {
    Tickers& list = tickers_of(actor);
    each_object(actor, [&](Object& object) {
        object.hold(Object::Disabled, true);
        object.on_unregister();
        if (object.class_->ticks) list.remove(object);
    });
    in_play.remove(actor);
    release(actor);
}

} // namespace epok
