#pragma once

#include "epok.hpp"

/// Measures each frame of its scene, for the host to read.
class EPOK_CLASS(Placeable) Meter : public epok::Actor3D {
public:
    /// Draws the scene's last mesh a second way in the first frame, and times that too.
    EPOK_PROPERTY(EditAnywhere) bool baseline = false;

    void begin_play() override;
};
