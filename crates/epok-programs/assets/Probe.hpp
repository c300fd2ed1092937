#pragma once

#include "epok/core/actor.hpp"
#include "epok/core/operands.hpp"

/// The base of generated programs. Its methods read and change what the scripts hold, so that any
/// difference in a value or in the order of evaluation ends up in `trace`.
class EPOK_CLASS(Blueprintable) Probe : public epok::Actor3D {
public:
    EPOK_PROPERTY(EditAnywhere) uint32_t trace = 0;
    EPOK_PROPERTY(EditAnywhere) int32_t counter = 0;

    EPOK_FUNCTION(BlueprintCallable) void note_uint(uint32_t value);
    EPOK_FUNCTION(BlueprintCallable) void note_int(int32_t value) { note_uint(value); }
    EPOK_FUNCTION(BlueprintCallable) void note_bool(bool value) { note_uint(value); }
    EPOK_FUNCTION(BlueprintCallable) void note_fixed(epok::Fixed value) { note_uint(value.raw()); }
    EPOK_FUNCTION(BlueprintCallable) void note_vector(epok::Vector3 value) {
        note_fixed(value.x);
        note_fixed(value.y);
        note_fixed(value.z);
    }
    EPOK_FUNCTION(BlueprintCallable) void note_text(epok::Text value) {
        for (const char* at = value.chars; *at; ++at) note_uint(static_cast<uint8_t>(*at));
    }

    EPOK_FUNCTION(BlueprintPure) int32_t peek() const { return counter; }
    EPOK_FUNCTION(BlueprintCallable) int32_t bump(int32_t value) {
        transform.position.x = epok::Fixed(counter, epok::Fixed::RAW);
        return counter ^= value;
    }

    EPOK_FUNCTION(BlueprintCallable) int32_t relay(int32_t value) { return poke(value); }
    EPOK_FUNCTION(BlueprintEvent) virtual int32_t poke(int32_t value) { return value; }
};

[[gnu::noinline]] inline void Probe::note_uint(uint32_t value) {
    trace = (trace ^ value) * 16777619u + counter;
}
