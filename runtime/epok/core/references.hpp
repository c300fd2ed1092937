// References to objects, assets and classes.
#pragma once

#include <stdint.h>

namespace epok {

class Object;
class Actor;
class ActorComponent;

/// One entry of the table through which handles find their objects.
struct ObjectSlot {
    /// The handle that resolves here, or one that nobody holds while no object is in play.
    uint32_t live_handle;
    Object* object;
};

namespace generated {
/// Sized by the build. Slot 0 stays empty, so the null handle needs no test of its own.
extern ObjectSlot slots[];
extern const uint32_t slot_count;
} // namespace generated

/// Names an object by its slot and that slot's generation, so a stale handle stays stale.
struct Handle {
    static constexpr uint32_t slot_bits = 12;

    uint32_t bits = 0;

    constexpr uint32_t slot() const { return bits & ((1u << slot_bits) - 1); }

    /// The object, or null if it is gone or its spawn is still queued.
    Object* object() const {
        const ObjectSlot& entry = generated::slots[slot()];
        return entry.live_handle == bits ? entry.object : nullptr;
    }

    /// Like `object`, but also finds one whose spawn is queued, to set it up before `begin_play`.
    Object* object_or_queued() const {
        const ObjectSlot& entry = generated::slots[slot()];
        // A queued object's entry holds its handle with the slot bits cleared.
        return (entry.live_handle | slot()) == bits ? entry.object : nullptr;
    }

    bool is_valid() const { return object() != nullptr; }
    friend constexpr bool operator==(Handle a, Handle b) { return a.bits == b.bits; }
};

/// A handle to a `T`, which may be an incomplete type until the reference is followed.
template <class T> struct Ref : Handle {
    constexpr Ref() = default;
    constexpr Ref(decltype(nullptr)) {}
    /// Takes the handle on trust; `epok::cast` checks.
    constexpr explicit Ref(Handle handle) : Handle(handle) {}
    template <class U>
    requires(__is_base_of(T, U)) constexpr Ref(Ref<U> derived) : Handle(derived) {}
    Ref(const T* target) : Handle(target ? target->handle() : Handle{}) {}

    T* get() const { return static_cast<T*>(object()); }
    T* operator->() const { return get(); }
    explicit operator bool() const { return is_valid(); }
};

using ObjectRef = Ref<Object>;
using ActorRef = Ref<Actor>;
using ComponentRef = Ref<ActorComponent>;

/// The number of an asset or a class, from its tag and name. `epok-model` computes the same.
constexpr uint32_t console_id(uint8_t tag, const char* name) {
    uint32_t hash = (2166136261u ^ tag) * 16777619u;
    for (; *name; ++name) hash = (hash ^ static_cast<uint8_t>(*name)) * 16777619u;
    return hash ? hash : 1;
}

enum class AssetKind : uint8_t {
    Texture,
    Mesh,
    AudioClip,
    Music,
    Font,
    TileMap,
    Timeline,
    ParticleEffect,
    CollisionMesh,
    Text,
    NavigationMesh,
};

/// An asset of any kind. The language gives the field 64 bits; the ids that builds issue use 32.
struct AssetRef {
    uint64_t id = 0;

    constexpr uint32_t key() const { return static_cast<uint32_t>(id); }
    constexpr explicit operator bool() const { return key() != 0; }
    friend constexpr bool operator==(AssetRef a, AssetRef b) { return a.key() == b.key(); }
};

/// An asset of one kind.
template <AssetKind kind> struct AssetOf : AssetRef {
    constexpr AssetOf() = default;
    constexpr explicit AssetOf(AssetRef any) : AssetRef(any) {}
    /// As a property's default: a built-in's name, or a path from the game's root.
    consteval AssetOf(const char* path) : AssetRef{console_id(static_cast<uint8_t>(kind), path)} {}
};

using TextureRef = AssetOf<AssetKind::Texture>;
using MeshRef = AssetOf<AssetKind::Mesh>;
using AudioClipRef = AssetOf<AssetKind::AudioClip>;
using MusicRef = AssetOf<AssetKind::Music>;
using FontRef = AssetOf<AssetKind::Font>;
using TileMapRef = AssetOf<AssetKind::TileMap>;
using TimelineRef = AssetOf<AssetKind::Timeline>;
using ParticleEffectRef = AssetOf<AssetKind::ParticleEffect>;
using CollisionMeshRef = AssetOf<AssetKind::CollisionMesh>;
using NavigationMeshRef = AssetOf<AssetKind::NavigationMesh>;
/// A string that a scene gives.
using TextRef = AssetOf<AssetKind::Text>;

/// A class chosen in a scene or a prefab, with an id of the same form as an asset's.
struct ClassRef {
    uint64_t id = 0;

    constexpr uint32_t key() const { return static_cast<uint32_t>(id); }
    constexpr explicit operator bool() const { return key() != 0; }
};

/// A `ClassRef` that may only name `Base` or a subclass.
template <class Base> struct SubclassOf : ClassRef {
    constexpr SubclassOf() = default;
    constexpr explicit SubclassOf(ClassRef any) : ClassRef(any) {}
};

} // namespace epok
