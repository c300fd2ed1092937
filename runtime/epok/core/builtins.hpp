// The functions that every profile has for numbers, references, spawning and scenes.
#pragma once

#include "epok/core/operands.hpp"
#include "epok/core/world.hpp"

namespace epok {

/// A scene as a value, which scripts and scene files write as its name.
enum class SceneRef : int32_t { None };

/// That many units, saturating.
EPOK_FUNCTION(BlueprintPure) constexpr Fixed to_fixed(int32_t value) {
    return Fixed(q12::to_fixed(value), Fixed::RAW);
}

/// The whole units, toward zero.
EPOK_FUNCTION(BlueprintPure) constexpr int32_t to_int(Fixed value) {
    return q12::to_int(value.raw());
}

/// Changes scene when the current tick ends. It is false for an index that does not exist.
EPOK_FUNCTION(BlueprintCallable) inline bool request_scene(uint32_t index) {
    return world::request_scene(index);
}

/// Changes scene when the current tick ends. It is false for an index that does not exist.
EPOK_FUNCTION(BlueprintCallable) inline bool request_scene(int32_t index) {
    return index >= 0 && world::request_scene(index);
}

/// Changes to the scene of this name when the current tick ends.
EPOK_FUNCTION(BlueprintCallable, Since = 2) inline bool request_scene(SceneName name) {
    return world::request_scene(name.index);
}

/// Changes to this scene when the current tick ends. It is false if there is none.
EPOK_FUNCTION(BlueprintCallable, Since = 2) inline bool request_scene(SceneRef scene) {
    return request_scene(static_cast<int32_t>(scene) - 1);
}

/// Whether the reference is to an object in play.
EPOK_FUNCTION(BlueprintPure) inline bool is_valid(ObjectRef ref) { return ref.is_valid(); }

/// Whether the reference is to an object in play of this class or a subclass.
EPOK_FUNCTION(BlueprintPure) inline bool is_a(ObjectRef ref, ClassName<Object> class_name) {
    const Object* object = ref.object();
    return object && object->class_info().is_a(*class_name.info);
}

/// The reference as one to this class, or null if it is not one.
EPOK_FUNCTION(BlueprintPure, Narrows)
inline ObjectRef cast(ObjectRef ref, ClassName<Object> class_name) {
    return is_a(ref, class_name) ? ref : nullptr;
}

/// The actor that owns this component.
EPOK_FUNCTION(BlueprintPure) inline ActorRef owner(Caller<ActorComponent> self) {
    return &self->owner();
}

/// Queues a new actor whose parent is the caller's. The reference is valid once the batch ends.
EPOK_FUNCTION(BlueprintCallable, Spawns, Narrows)
inline ActorRef spawn(Caller<Object> self, Site site, ClassName<Actor> class_name) {
    return world::spawn(*class_name.info, &self->actor(), site.text);
}

/// Queues a new actor with this `parent`, or with none if that is null.
EPOK_FUNCTION(BlueprintCallable, Spawns, Narrows)
inline ActorRef spawn(Site site, ClassName<Actor> class_name, ActorRef parent) {
    return world::spawn(*class_name.info, static_cast<Actor*>(parent.object_or_queued()),
                        site.text);
}

/// Queues a new actor at a position in 3D space. It takes property writes before `begin_play`.
EPOK_FUNCTION(BlueprintCallable, Spawns, Narrows, Since = 2)
ActorRef spawn(Caller<Object> self, Site site, ClassName<Actor3D> class_name, Vector3 position);

/// Queues a new actor at a position in 2D space. It takes property writes before `begin_play`.
EPOK_FUNCTION(BlueprintCallable, Spawns, Narrows, Since = 2)
ActorRef spawn(Caller<Object> self, Site site, ClassName<Actor2D> class_name, Vector2 position);

/// Like `spawn`, for the class that a property names. A null class gives a null reference.
EPOK_FUNCTION(BlueprintCallable, Spawns, Narrows)
ActorRef spawn_class(Caller<Object> self, Site site, SubclassOf<Actor> class_ref);

/// Like `spawn` with a parent, for the class that a property names.
EPOK_FUNCTION(BlueprintCallable, Spawns, Narrows)
ActorRef spawn_class(Site site, SubclassOf<Actor> class_ref, ActorRef parent);

/// Like `spawn` with a position in 3D space, for the class that a property names.
EPOK_FUNCTION(BlueprintCallable, Spawns, Narrows, Since = 2)
ActorRef spawn_class(Caller<Object> self, Site site, SubclassOf<Actor3D> class_ref,
                     Vector3 position);

/// Like `spawn` with a position in 2D space, for the class that a property names.
EPOK_FUNCTION(BlueprintCallable, Spawns, Narrows, Since = 2)
ActorRef spawn_class(Caller<Object> self, Site site, SubclassOf<Actor2D> class_ref,
                     Vector2 position);

/// The actor's first component of this class or a subclass, or null.
EPOK_FUNCTION(BlueprintPure, Narrows, Since = 2)
inline ComponentRef component(ActorRef actor, ClassName<ActorComponent> class_name) {
    const auto* owner = static_cast<Actor*>(actor.object_or_queued());
    return owner ? owner->find_component(*class_name.info) : nullptr;
}

/// The first actor in play of this class or a subclass, or null. Inactive actors count, and those
/// that have called `destroy` do not.
EPOK_FUNCTION(BlueprintPure, Narrows, Since = 2) inline ActorRef find(ClassName<Actor> class_name) {
    return world::next_actor(*class_name.info, nullptr);
}

/// How many actors `find` chooses from.
EPOK_FUNCTION(BlueprintPure, Since = 2) int32_t count(ClassName<Actor> class_name);

/// For C++: queues a `T`. The build sees `spawn<T>` in the source and gives `T` a pool.
template <class T> Ref<T> spawn(Actor* parent = nullptr) {
    return Ref<T>(ActorRef(world::spawn(class_of<T>(), parent)));
}

/// For C++: the reference as one to `T`, or null.
template <class T> Ref<T> cast(Handle handle) {
    return Ref<T>(cast(ObjectRef(handle), class_of<T>()));
}

} // namespace epok
