#pragma once

#include "epok/core/actor.hpp"

/// Times the ticks of its scene, prints the result, and goes on to the next scene.
class EPOK_CLASS() Meter : public epok::Actor3D {
public:
    /// How many ticks are left out while things settle, and how many are then timed.
    EPOK_PROPERTY(EditAnywhere) uint32_t settling_ticks = 0;
    EPOK_PROPERTY(EditAnywhere) uint32_t timed_ticks = 0;

    void on_register() override;
};
