#include "epok/core/kernel.hpp"

namespace epok {

/// Runs a placement program, or a prefab's on the actor just `spawned`. False if a pool ran out.
bool Kernel::run_program(const uint32_t* program, Actor* spawned) {
    // Slots rather than pointers halve the stack that a large scene needs.
    auto* const slots = static_cast<uint16_t*>(__builtin_alloca(*program++ * sizeof(uint16_t)));
    uint32_t made = 0;
    const auto number = [&](Object& object) { slots[made++] = object.handle_.slot(); };
    const auto numbered = [&](uint32_t index) { return generated::slots[slots[index]].object; };

    Object* selected = spawned;
    if (spawned) each_object(*spawned, number);
    for (uint16_t placed = 0;;) {
        const uint32_t word = *program++, operand = word >> 8;
        switch (static_cast<scene::Step>(word & 0xff)) {
        case scene::Step::End: return true;
        case scene::Step::Actor:
            selected = create_actor(*generated::classes[operand]);
            if (!selected) return false;
            selected->actor().placement_ = placed++;
            each_object(selected->actor(), number);
            break;
        case scene::Step::Component:
            selected = create_component(*generated::classes[operand], selected->actor());
            if (!selected) return false;
            number(*selected);
            break;
        case scene::Step::Select: selected = numbered(operand); break;
        case scene::Step::Set: {
            const uint32_t size = selected->class_->property(operand).size;
            __builtin_memcpy(selected->property_address(operand), program, size);
            program += (size + 3) / 4;
            break;
        }
        case scene::Step::Refer: {
            const uint32_t link = *program++;
            uint8_t* reference = selected->property_address(operand) + (link >> 16);
            *reinterpret_cast<Handle*>(reference) = numbered(link & 0xffff)->handle_;
            break;
        }
        case scene::Step::Parent: set_parent(selected->actor(), &numbered(operand)->actor()); break;
        case scene::Step::Attach:
            (selected->actor().*generated::attach)(&numbered(operand)->actor());
            break;
        case scene::Step::Bone: selected->actor().bone = {*program, *program}, ++program; break;
        case scene::Step::Deactivate: selected->actor().active_ = false; break;
        case scene::Step::Child: selected->actor().placement_ = operand; break;
        }
    }
}

} // namespace epok
