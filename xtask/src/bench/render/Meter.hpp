#pragma once

#include "epok.hpp"

/// Measures each frame of its scene, for the host to read.
class EPOK_CLASS(Placeable) Meter : public epok::Actor3D {
public:
    /// Measures the particles in place of the meshes.
    EPOK_PROPERTY(EditAnywhere) bool particles = false;

    void begin_play() override;
};
