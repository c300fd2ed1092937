// A tile map as an obstacle.
#pragma once

#include "epok/physics/collider.hpp"

namespace epok {

struct TileMap;

/// The solid and one-way tiles of the actor's tile map, as ground and walls.
class EPOK_CLASS(Owners = World2D, Cardinality = Single,
                 Requires = epok::TileMapComponent) TileCollider : public Collider {
public:
    TileCollider() : Collider(true, true) {}

    void place() override;
    void obstruct(physics::Sweep& sweep) override;
    void support(physics::Footing& footing) override;
    physics::Room room_around(const physics::Bounds& box) const override;
#if EPOK_DEVELOPMENT
    void outline(physics::Outline& outline) override;
#endif

private:
    template <class Visit>
    void each_tile(const physics::Bounds& box, int32_t feet, const Visit& visit) const;

    const TileMap* map_ = nullptr;
};

} // namespace epok
