#pragma once

#include "epok.hpp"

/// Measures the 2D drawing of each frame of its scene, for the host to read. It also pans the
/// camera that it carries.
class EPOK_CLASS(Placeable) Meter : public epok::Actor2D {
public:
    /// Pixels a tick.
    EPOK_PROPERTY(EditAnywhere) epok::Fixed speed = 0;

    void begin_play() override;
    void tick(epok::Fixed) override { transform.position.x += speed; }
};
