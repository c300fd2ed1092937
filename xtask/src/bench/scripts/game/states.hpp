// What each workload works on. Its script and its baselines all derive from the same class, so the
// benchmark can check that they end in the same state.
#pragma once

#include "epok.hpp"

#define STATE EPOK_PROPERTY(EditAnywhere)

class EPOK_CLASS(Blueprintable) EmptyState : public epok::Actor3D {};

class EPOK_CLASS(Blueprintable) BouncingState : public epok::Actor3D {
public:
    STATE epok::Fixed height = 2.0;
    STATE epok::Fixed speed = 0.0;
    STATE epok::Fixed gravity = -9.8;
    STATE epok::Fixed bounce = 0.8;
    STATE int32_t ticks = 0;
};

class EPOK_CLASS(Blueprintable) SpringState : public epok::Actor3D {
public:
    STATE epok::Fixed x = 0.0;
    STATE epok::Fixed y = 0.0;
    STATE epok::Fixed speed_x = 0.0;
    STATE epok::Fixed speed_y = 1.0;
    STATE epok::Fixed goal_x = 3.0;
    STATE epok::Fixed goal_y = -2.0;
    STATE epok::Fixed stiffness = 9.0;
    STATE epok::Fixed damping = 1.5;
    STATE epok::Fixed energy = 0.0;
};

class EPOK_CLASS(Blueprintable) GaugeState : public epok::Actor3D {
public:
    STATE epok::Fixed elapsed = 0.0;
    STATE epok::Fixed duration = 2.5;
    STATE epok::Fixed distance = 40.0;
    STATE epok::Fixed progress = 0.0;
    STATE epok::Fixed pace = 0.0;
    STATE int32_t score = 0;
    STATE int32_t players = 3;
    STATE int32_t tens = 0;
    STATE int32_t share = 0;
};

class EPOK_CLASS(Blueprintable) FighterState : public epok::Actor3D {
public:
    STATE epok::Fixed health = 0.5;

    EPOK_FUNCTION(BlueprintCallable) void wound(epok::Fixed amount);
    EPOK_FUNCTION(BlueprintCallable) void heal(epok::Fixed amount);
    EPOK_FUNCTION(BlueprintPure) bool is_alive() const;
};

class EPOK_CLASS(Blueprintable) MoverState : public epok::Actor3D {
public:
    STATE epok::Fixed spin = 90.0;
    STATE epok::Fixed speed = 3.0;
};

class EPOK_CLASS(Blueprintable) SentryState : public epok::Actor3D {
public:
    STATE int32_t state = 0;
    STATE epok::Fixed timer = 0.25;
    STATE int32_t alert = 0;
    STATE int32_t ammo = 12;
};

class EPOK_CLASS(Blueprintable) EnemyState : public epok::Actor3D {
public:
    STATE epok::Fixed speed = 1.5;
    STATE epok::Fixed rage = 0.0;
    STATE epok::Fixed travelled = 0.0;
};

class EPOK_CLASS(Blueprintable) MissileState : public epok::Actor3D {
public:
    STATE epok::Vector3 velocity = {0.0, 1.0, 0.0};
    STATE epok::Vector3 goal = {4.0, 2.0, -6.0};
    STATE epok::Fixed agility = 1.5;
};

class EPOK_CLASS(Blueprintable) WeaponsState : public epok::Actor3D {
public:
    STATE epok::Array<epok::Fixed, 8> cooldowns = {};
    STATE epok::Array<int32_t, 8> shots = {};
    STATE int32_t selected = 1;
};

class EPOK_CLASS(Blueprintable) HunterState : public epok::Actor3D {
public:
    STATE epok::Ref<FighterState> prey;
    STATE epok::Fixed gap = 0.0;
    STATE epok::Fixed seen = 0.0;
};

class EPOK_CLASS(Blueprintable) SorterState : public epok::Actor3D {
public:
    STATE epok::Array<int32_t, 32> scores = {};
    STATE int32_t seed = 1;
};

class EPOK_CLASS(Blueprintable) SeekerState : public epok::Actor3D {
public:
    static constexpr int32_t side = 12;

    SeekerState() {
        for (int32_t cell = 0; cell < side * side; ++cell) {
            const int32_t x = cell % side, y = cell / side;
            walls[cell] = x % (side - 1) == 0 || y % (side - 1) == 0 || (x % 3 == 0 && (x + y) % 5);
        }
    }

    STATE epok::Array<bool, 144> walls;
    STATE int32_t total = 0;
};

class EPOK_CLASS(Blueprintable) RopeState : public epok::Actor3D {
public:
    RopeState() {
        for (int32_t knot = 0; knot < 12; ++knot) knots[knot] = {knot, 0, epok::Fixed(knot) / 2};
    }

    STATE epok::Array<epok::Vector3, 12> knots;
    STATE epok::Array<epok::Vector3, 12> speeds = {};
    STATE epok::Vector3 gravity = {0.0, -9.8, 0.0};
    STATE epok::Fixed stiffness = 40.0;
    STATE epok::Fixed drag = 0.99;
};

/// Takes one measurement a tick, and prints it.
class EPOK_CLASS() Stopwatch : public epok::Actor3D {
public:
    void tick(epok::Fixed) override;
};
