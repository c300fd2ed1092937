#pragma once

#include "epok/core/actor.hpp"
#include "epok/vm/vm.hpp"

/// Shows scripts the arena, and totals that outlive a scene.
class EPOK_CLASS(Blueprintable) Gauge : public epok::Actor3D {
public:
    EPOK_PROPERTY(EditAnywhere) int32_t growth = 0;
    EPOK_PROPERTY(EditAnywhere) int32_t peak = 0;
    EPOK_PROPERTY(EditAnywhere) int32_t lives = 0;

    EPOK_FUNCTION(BlueprintCallable) void count_life() { ++total_lives; }
    EPOK_FUNCTION(BlueprintCallable) void measure() {
        const int32_t now = epok::vm::arena.used() + epok::vm::arena.peak();
        if (at_first == 0) at_first = now;
        growth = now - at_first;
        peak = epok::vm::arena.peak();
        lives = total_lives;
    }

private:
    static inline int32_t at_first, total_lives;
};
