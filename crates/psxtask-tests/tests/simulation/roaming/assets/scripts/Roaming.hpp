// Actors that act at random, and write what happens where the test can read it.
#pragma once

#include "epok.hpp"

/// Walks, runs, stands and jumps.
class EPOK_CLASS() Roamer : public epok::Body3D {
public:
    EPOK_PROPERTY(EditAnywhere) int32_t number = 0;

    void tick(epok::Fixed) override;

private:
    epok::Vector3 pace_;
};

class EPOK_CLASS() Roamer2D : public epok::Body2D {
public:
    EPOK_PROPERTY(EditAnywhere) int32_t number = 0;

    void tick(epok::Fixed) override;

private:
    epok::Fixed pace_;
};

/// Flies from the middle of the room until it hits the level, and again.
class EPOK_CLASS() Shot : public epok::Actor3D {
public:
    void tick(epok::Fixed) override;
    void trigger_event(epok::ActorRef, epok::TriggerPhase phase) override;

private:
    epok::Vector3 stride_;
};

/// Casts rays and spheres at the level.
class EPOK_CLASS() Caster : public epok::Actor3D {
public:
    void tick(epok::Fixed) override;
};

/// A box of any size, which drifts, jumps, hides and ends, and keeps count of what it overlaps.
class EPOK_CLASS() Blob : public epok::Actor3D {
public:
    EPOK_COMPONENT() epok::BoxCollider box;
    int32_t overlaps = 0;

    void begin_play() override;
    void trigger_event(epok::ActorRef, epok::TriggerPhase phase) override;
};

/// Stirs the blobs, and checks their counts by testing all pairs.
class EPOK_CLASS() Stirrer : public epok::Actor3D {
public:
    void tick(epok::Fixed) override;
};
