// What generated method bodies are written in: references that may miss, loops that cannot run
// away, and the depth of calls.
#pragma once

#include "epok-config.hh"
#include "epok/core/script_stop.hpp"
#include "epok/core/world.hpp"
#include "epok/drivers/probes.hpp"
#include "epok/script/arithmetic.hpp"

/// A line of the script that the last `#line` directive named.
#define EPOK_LINE(number) (::epok::script::Line{__FILE__, number})

#define EPOK_INLINE [[gnu::always_inline]] inline

namespace epok::script {

// `epok-ir` states the same limits.
inline constexpr uint32_t max_iterations = 65536;
inline constexpr uint32_t max_call_depth = 32;

/// A place in an authored file.
struct Line {
    const char* file;
    uint32_t number;
};

/// Each of these warns once for a line, however often it runs.
[[gnu::cold]] void report_missing_object(Line line);
[[gnu::cold]] void report_bad_index(Line line, int32_t index, uint32_t length);

[[noreturn, gnu::cold]] void stop_runaway_loop(Line line);
[[noreturn, gnu::cold]] void stop_runaway_loop(Site site);
[[noreturn, gnu::cold]] void stop_deep_call(Line line);

/// The object, also if its spawn is still queued, or null.
template <class T> EPOK_INLINE T* resolve(Ref<T> reference) {
    return static_cast<T*>(reference.object_or_queued());
}

/// Whether a resolved reference leads to an object.
EPOK_INLINE bool exists(const Object* object, [[maybe_unused]] Line line) {
    if (__builtin_expect(object != nullptr, true)) return true;
    if (EPOK_DEVELOPMENT) report_missing_object(line);
    return false;
}

/// Resolves a reference that is followed at once.
template <class T> EPOK_INLINE T* find(Ref<T> reference, Line line) {
    T* object = resolve(reference);
    return exists(object, line) ? object : nullptr;
}

/// Whether an index that counts from 1 is in an array.
EPOK_INLINE bool in_range(int32_t index, uint32_t length, [[maybe_unused]] Line line) {
    if (__builtin_expect(uint32_t(index) - 1 < length, true)) return true;
    if (EPOK_DEVELOPMENT) report_bad_index(line, index, length);
    return false;
}

/// A handle as a reference to a class that the compiler has proved it to have.
template <class T> EPOK_INLINE Ref<T> as(Handle handle) { return Ref<T>(handle); }

template <class T> EPOK_INLINE Ref<T> reference(const Object& object) {
    return Ref<T>(object.handle());
}

/// An `EPOK_COMPONENT` member by its index, which works whatever its access.
template <class T> EPOK_INLINE Ref<T> member(const Object& actor, uint32_t index) {
    const auto* bytes = reinterpret_cast<const uint8_t*>(&actor);
    return reference<T>(
        *reinterpret_cast<const T*>(bytes + actor.class_info().members[index].offset));
}

EPOK_INLINE Transform& transform(Actor& actor) { return actor.transform; }
EPOK_INLINE Transform& transform(ActorComponent& component) { return component.owner().transform; }
EPOK_INLINE UIActor& rect(Actor& actor) { return static_cast<UIActor&>(actor); }
EPOK_INLINE UIActor& rect(ActorComponent& component) { return rect(component.owner()); }

/// The part of a transform's vector that a 2D actor uses.
EPOK_INLINE Vector2 planar(const Vector3& vector) { return {vector.x, vector.y}; }
EPOK_INLINE void set_planar(Vector3& vector, Vector2 value) {
    vector.x = value.x;
    vector.y = value.y;
}

/// In development builds, keeps a method on the stack during its last call, so that the report of
/// a crash has its line. The compiler would otherwise jump to the callee.
struct StackFrame {
    EPOK_INLINE ~StackFrame() {
        if (EPOK_DEVELOPMENT) asm volatile("");
    }
};

/// Counts a running method that can be on a cycle of calls.
class CallDepth {
public:
    EPOK_INLINE explicit CallDepth(Line line) : outer_(call_depth) {
        if (outer_ >= max_call_depth) stop_deep_call(line);
        call_depth = outer_ + 1;
    }
    EPOK_INLINE ~CallDepth() { call_depth = outer_; }

private:
    uint32_t outer_;
};

/// Counts the iterations of a `while` loop. However slow they are, the limit stops a loop that runs
/// away, and not the watchdog, whose clock would give each mode a different result.
class Iterations {
public:
    EPOK_INLINE void count(Line line) {
        keep_alive();
        if (left_-- == 0) stop_runaway_loop(line);
    }

private:
    uint32_t left_ = max_iterations;
};

/// The values of a numeric `for`, for a range-based loop. It is its own iterator.
template <int32_t step> class Steps {
public:
    EPOK_INLINE Steps(int32_t start, int32_t limit, Line line) : value_(start), line_(line) {
        if (step > 0 ? start > limit : start < limit) return;
        const uint32_t distance = step > 0 ? uint32_t(limit) - value_ : value_ - uint32_t(limit);
        const uint32_t later = distance / (step > 0 ? uint32_t(step) : 0 - uint32_t(step));
        runs_away_ = later >= max_iterations;
        left_ = runs_away_ ? max_iterations : later + 1;
    }

    EPOK_INLINE Steps begin() const { return *this; }
    EPOK_INLINE decltype(nullptr) end() const { return nullptr; }
    EPOK_INLINE int32_t operator*() const { return int32_t(value_); }
    EPOK_INLINE void operator++() {
        keep_alive();
        value_ += step;
        --left_;
    }
    EPOK_INLINE bool operator!=(decltype(nullptr)) const {
        if (left_ != 0) return true;
        if (runs_away_) stop_runaway_loop(line_);
        return false;
    }

private:
    uint32_t value_;
    uint32_t left_ = 0;
    bool runs_away_ = false;
    Line line_;
};

/// The live actors of a class, for a range-based loop. It is its own iterator.
template <class T> class Actors {
public:
    EPOK_INLINE Actors begin() const { return *this; }
    EPOK_INLINE decltype(nullptr) end() const { return nullptr; }
    EPOK_INLINE Ref<T> operator*() const { return reference<T>(*actor_); }
    EPOK_INLINE void operator++() { actor_ = world::next_actor(class_of<T>(), actor_); }
    EPOK_INLINE bool operator!=(decltype(nullptr)) const { return actor_ != nullptr; }

private:
    Actor* actor_ = world::next_actor(class_of<T>(), nullptr);
};

} // namespace epok::script

#undef EPOK_INLINE
