// What the conformance scripts check with. A failure is logged with its line, and counted.
#pragma once

#include <cstdint>

#include "epok.hpp"

enum class Mood : uint8_t { Idle, Alert = 200 };

class EPOK_CLASS(Blueprintable) Check : public epok::Actor3D {
public:
    EPOK_FUNCTION(BlueprintCallable) void holds(epok::Site site, bool truth);
    EPOK_FUNCTION(BlueprintCallable) void same(epok::Site site, int32_t found, int32_t expected);
    EPOK_FUNCTION(BlueprintCallable)
    void same_unsigned(epok::Site site, uint32_t found, uint32_t expected);
    EPOK_FUNCTION(BlueprintCallable)
    void same_raw(epok::Site site, epok::Fixed found, int32_t expected);

    /// Values that no compiler can fold.
    EPOK_FUNCTION(BlueprintCallable) int32_t i(int32_t value);
    EPOK_FUNCTION(BlueprintCallable) uint32_t u(uint32_t value);
    EPOK_FUNCTION(BlueprintCallable) epok::Fixed raw(int32_t value);

    /// Appends a digit to the trace that all objects share, and returns it.
    EPOK_FUNCTION(BlueprintCallable) int32_t note(int32_t digit);
    /// Checks the digits noted since the last such check.
    EPOK_FUNCTION(BlueprintCallable) void noted(epok::Site site, int32_t digits);
    /// Marks the end of a script's checks.
    EPOK_FUNCTION(BlueprintCallable) void finish();
};

class EPOK_CLASS(Blueprintable) CheckPart : public epok::ActorComponent {
public:
    EPOK_FUNCTION(BlueprintCallable) void note(int32_t digit);
};

/// A native class that calls its own events, for scripts to override.
class EPOK_CLASS(Blueprintable) Native : public Check {
public:
    EPOK_PROPERTY(EditAnywhere) int32_t health = 100;
    EPOK_PROPERTY(EditAnywhere) Mood mood = Mood::Alert;

    EPOK_FUNCTION(BlueprintEvent) virtual int32_t describe(int32_t base) { return base * 10 + 1; }
    EPOK_FUNCTION(BlueprintCallable) int32_t describe_natively();
    EPOK_FUNCTION(BlueprintCallable) void wound(int32_t amount) { health -= amount; }
};

/// Shows the totals in the state dump.
class EPOK_CLASS() Verdict : public epok::Actor3D {
public:
    EPOK_PROPERTY() std::int32_t passed = 0;
    EPOK_PROPERTY() int32_t failed = 0;
    EPOK_PROPERTY() int32_t finished = 0;

    void tick(epok::Fixed) override;
};
