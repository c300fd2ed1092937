// The quickest way across a tile map: inside a rectangle that is known to be open.
#pragma once

#include "epok/physics/geometry.hpp"

namespace epok::physics {

struct Room {
    int32_t left = 0, right = 0, top = 0, bottom = 0;
    /// Whether all of its bottom is ground.
    bool has_floor = false;

    bool is_empty() const { return left == right; }

    [[gnu::always_inline]] bool holds(const Bounds& box) const {
        return box.min.x >= left && box.max.x <= right && box.min.y >= top && box.max.y <= bottom;
    }
};

} // namespace epok::physics
