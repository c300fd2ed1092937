#include "epok/core/kernel.hpp"

namespace epok {
namespace {

constexpr uint32_t one_generation = 1u << Handle::slot_bits;

/// Slots are taken in rotation, so that their generations wear evenly.
uint32_t last_slot_taken;

Handle take_slot(Object& object) {
    for (uint32_t tried = 1; tried < generated::slot_count; ++tried) {
        if (++last_slot_taken == generated::slot_count) last_slot_taken = 1;
        ObjectSlot& slot = generated::slots[last_slot_taken];
        if (slot.object || slot.live_handle == retired_slot) continue;
        slot.object = &object;
        return {slot.live_handle | last_slot_taken};
    }
    return {};
}

void free_slot(Handle handle) {
    if (handle.bits == 0) return;
    if (Object::on_release) Object::on_release(handle);
    const uint32_t next_generation = handle.bits - handle.slot() + one_generation;
    generated::slots[handle.slot()] = {next_generation ? next_generation : retired_slot, nullptr};
}

Object* construct(const ClassInfo& type) {
    Pool* pool = type.pool;
    if (!pool) return nullptr;
    void* storage = pool->freed;
    if (storage) {
        __builtin_memcpy(&pool->freed, storage, sizeof pool->freed);
        // Members with no initializer must not depend on who had the memory before.
        __builtin_memset(storage, 0, type.size);
    } else if (pool->unused != pool->end) {
        storage = pool->unused;
        pool->unused += type.size;
    } else {
        return nullptr;
    }
    return type.construct(storage);
}

void destruct(Object& object, const ClassInfo& type) {
    if (type.destruct) type.destruct(object);
    __builtin_memcpy(static_cast<void*>(&object), &type.pool->freed, sizeof type.pool->freed);
    type.pool->freed = &object;
}

bool lives_inside(const Object& component, const Actor& actor) {
    const auto offset =
        reinterpret_cast<uintptr_t>(&component) - reinterpret_cast<uintptr_t>(&actor);
    return offset < actor.class_info().size;
}

} // namespace

/// Gives the object its class and handle, and a component its place after the owner's others.
bool Kernel::adopt(Object& object, const ClassInfo& type, Actor& owner) {
    object.class_ = &type;
    object.actor_ = &owner;
    if (&object != &owner) {
        ActorComponent** end = &owner.next_component_;
        while (*end) end = &(*end)->next_component_;
        *end = static_cast<ActorComponent*>(&object);
    }
    object.handle_ = take_slot(object);
    return object.handle_.bits != 0;
}

/// Makes a queued actor with its member components. On failure it gives null, and the caller
/// releases what was queued.
Actor* Kernel::create_actor(const ClassInfo& type) {
    auto* actor = static_cast<Actor*>(construct(type));
    if (!actor) return nullptr;
    bool complete = adopt(*actor, type, *actor);
    for (const MemberInfo* member = type.members; member && member->type; ++member) {
        auto* component =
            reinterpret_cast<Object*>(reinterpret_cast<uint8_t*>(actor) + member->offset);
        complete &= adopt(*component, *member->type, *actor);
    }
    queued.append(*actor);
    return complete ? actor : nullptr;
}

/// On failure the owner is incomplete, and the caller releases it.
ActorComponent* Kernel::create_component(const ClassInfo& type, Actor& owner) {
    auto* component = static_cast<ActorComponent*>(construct(type));
    return component && adopt(*component, type, owner) ? component : nullptr;
}

void Kernel::release(Actor& actor) {
    for (ActorComponent *component = actor.next_component_, *next; component; component = next) {
        next = component->next_component_;
        free_slot(component->handle_);
        if (!lives_inside(*component, actor)) destruct(*component, *component->class_);
    }
    free_slot(actor.handle_);
    destruct(actor, *actor.class_);
}

} // namespace epok
