#pragma once

#include "epok.hpp"

enum class Gear : int8_t { Reverse = -1, Low = 1, High = 2 };

struct Report {
    bool ready;
    Gear gear;
    epok::Vector3 where;
    epok::Array<int32_t, 3> laps;
};

/// Every shape of value that crosses between C++ and a script.
class EPOK_CLASS(Blueprintable) Rig : public epok::Actor3D {
public:
    EPOK_PROPERTY(EditAnywhere) Gear gear = Gear::Low;
    EPOK_PROPERTY(EditAnywhere) Report last = {};
    EPOK_PROPERTY(EditAnywhere) int32_t seen = 0;

    EPOK_FUNCTION(BlueprintCallable) void inspect() {
        last = amend({true, Gear::Reverse, {1, 2, 3}, {{10, 20, 30}}});
        seen = weigh(2);
    }
    EPOK_FUNCTION(BlueprintCallable) void crash() { __builtin_trap(); }
    EPOK_FUNCTION(BlueprintCallable) void tick_again() {
        tick(0);
        ++seen;
    }

protected:
    EPOK_FUNCTION(BlueprintEvent) virtual Report amend(const Report& report) { return report; }
    EPOK_FUNCTION(BlueprintEvent) virtual int32_t weigh(int32_t load) const { return load + 1; }
};

/// Hides some of its parent's members with others that scripts never see.
class EPOK_CLASS(Blueprintable) CoveredRig : public Rig {
public:
    int32_t gear = 0;
    int32_t transform = 0;

    void inspect(int32_t) {}
};
