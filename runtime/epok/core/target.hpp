// For functions that take either a component or its actor, such as `epok.play_audio`.
#pragma once

#include "epok/core/actor.hpp"
#include "epok/core/operands.hpp"

namespace epok {

/// `target` itself if it is of this class, or else its actor's first such component. With none, it
/// gives null, and a development build warns that `function` did nothing.
Object* find_target(ObjectRef target, const ClassInfo& type, const char* function, Site site);

template <class T> T* find_target(ObjectRef target, const char* function, Site site) {
    return static_cast<T*>(find_target(target, class_of<T>(), function, site));
}

} // namespace epok
