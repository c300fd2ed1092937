#pragma once

#include "epok.hpp"

/// Logs the cycles from each vertical blank's interrupt to the start of that frame's drawing.
class EPOK_CLASS(Placeable) Meter : public epok::Actor3D {
public:
    EPOK_PROPERTY(EditAnywhere) uint32_t timed_frames = 0;

    void begin_play() override;
};
