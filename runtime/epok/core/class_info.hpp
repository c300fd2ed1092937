// What the console knows of a class. The build generates one table for each.
#pragma once

#include <stdint.h>

#include "epok/core/reflect.hpp"

namespace epok {

class Object;
struct ClassInfo;
namespace runs {
struct Info;
struct Run;
} // namespace runs

/// Where a value of the property layout lives in its object.
struct PropertyInfo {
    uint16_t offset;
    uint16_t size;
};

/// Where an `EPOK_COMPONENT` member lives in its actor.
struct MemberInfo {
    const ClassInfo* type;
    uint32_t offset;
};

/// A method with no parameters, which data can call by its name.
struct EventInfo {
    /// `console_id(0, name)`, or 0 at the end of a table.
    uint32_t id;
    void (*invoke)(Object& object);
};

/// A number or a vector of the property layout, which a tween can find by its name.
struct NumberInfo {
    /// `console_id(0, name)`, or 0 at the end of a table.
    uint32_t id;
    uint32_t index;
};

/// The memory of a class's instances.
struct Pool {
    uint8_t* unused;
    uint8_t* end;
    /// Storage that destroyed instances gave back, chained through its first word.
    void* freed;
};

struct ClassInfo {
    const ClassInfo* parent;
    /// Null for a class that no scene or spawn makes.
    Object* (*construct)(void* storage);
    /// Null also where the destructor does nothing.
    void (*destruct)(Object& object);
    Pool* pool;
    /// The class's own part of the property layout, which starts at `first_property`.
    const PropertyInfo* properties;
    /// All component members, inherited ones first, up to an entry with no type.
    const MemberInfo* members;
    const char* name;
    /// What a `ClassRef` to this class holds.
    uint32_t id;
    uint16_t size;
    uint16_t first_property;
    /// Whether the class or an ancestor overrides `tick`. Others cost a tick nothing.
    bool ticks;
    /// Likewise for `trigger_event`.
    bool hears_triggers;

    bool is_a(const ClassInfo& base) const {
        for (const ClassInfo* type = this; type; type = type->parent)
            if (type == &base) return true;
        return false;
    }

    /// The entry at this index of the whole layout, inherited values included.
    const PropertyInfo& property(uint32_t index) const {
        const ClassInfo* type = this;
        while (index < type->first_property) type = type->parent;
        return type->properties[index - type->first_property];
    }
};

template <class T> struct Reflect {
    static const ClassInfo info;
    static const PropertyInfo properties[];
    static const MemberInfo members[];
    static const EventInfo events[];
    static const NumberInfo numbers[];
    static const runs::Info run_table[];
};

/// The table of a reflected class, which may be an incomplete type.
template <class T> constexpr const ClassInfo& class_of() { return Reflect<T>::info; }

namespace generated {
/// The classes that can have instances, up to a null entry. Scenes number them in this order.
extern const ClassInfo* const classes[];

/// The events that a class itself declares. They are apart from its table, so that they are linked
/// only into games that call methods by name.
struct ClassEvents {
    const ClassInfo* type;
    const EventInfo* events;
};
/// Up to an entry with no type.
extern const ClassEvents class_events[];

/// Likewise for the numbers that it declares.
struct ClassNumbers {
    const ClassInfo* type;
    const NumberInfo* numbers;
};
extern const ClassNumbers class_numbers[];

/// Likewise for its async methods.
struct ClassRuns {
    const ClassInfo* type;
    const runs::Info* runs;
};
extern const ClassRuns class_runs[];

/// What async methods keep for each of `slots`.
struct SlotRuns {
    /// Of the object's runs that have ever started.
    runs::Run* first;
    /// An actor's place in the order of play, from 1, once a loop that waits has met it.
    uint32_t order;
};
extern SlotRuns slot_runs[];
} // namespace generated

} // namespace epok
