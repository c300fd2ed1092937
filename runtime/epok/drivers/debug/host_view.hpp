// What a host needs in order to read the world straight from RAM.
#pragma once

#include <stddef.h>

#include "epok/core/kernel.hpp"

// Objects have one non-virtual chain of bases, for which `offsetof` is well defined.
#pragma GCC diagnostic ignored "-Winvalid-offsetof"

namespace epok {

/// Where the actors are, and the offsets by which a host walks them.
struct HostView {
    const Kernel::Actors* actors = &Kernel::in_play;

    uint32_t object_class = offsetof(Object, class_);
    uint32_t object_handle = offsetof(Object, handle_);
    uint32_t next_component = offsetof(Object, next_component_);
    uint32_t next_actor = offsetof(Actor, world_link_.next);
    uint32_t active = offsetof(Actor, active_);
    uint32_t placement = offsetof(Actor, placement_);
    uint32_t parent = offsetof(Actor, parent_);
    uint32_t attached = offsetof(Actor, attached_);

    uint32_t class_parent = offsetof(ClassInfo, parent);
    uint32_t class_id = offsetof(ClassInfo, id);
    uint32_t class_properties = offsetof(ClassInfo, properties);
    uint32_t class_first_property = offsetof(ClassInfo, first_property);
};

} // namespace epok
