// What the collider overlay of a development build draws.
#pragma once

#include "epok-config.hh"
#include "epok/physics/geometry.hpp"

namespace epok::physics {

/// Takes the parts of a level mesh or a tile map.
class Outline {
public:
    /// The part of the world that is wanted.
    Bounds region;

    virtual void add(const Shape& shape, const Vec& center) = 0;
    virtual void add(const Triangle& triangle) = 0;
};

/// A recent ray or cast, as far as it went.
struct Ray {
    Vec from, to;
    int32_t radius;
    uint32_t tick;
    bool is_2d, hit, is_set;
};

extern Array<Ray, 64> recent_rays;

/// Lets a host show the overlay. Only for a development build, like `note_ray`.
void enable_overlay();
void note_ray(const Vec& from, const Vec& to, int32_t radius, bool is_2d, bool hit);

} // namespace epok::physics
