// Places on the screen, in whole pixels.
#pragma once

#include "epok/core/vector.hpp"

namespace epok {

class UIActor;

/// A position or a size in whole pixels.
struct Pixels {
    int32_t x, y;

    static constexpr int32_t round(Fixed value) { return ((value.raw() >> 11) + 1) >> 1; }
    static constexpr Pixels nearest(Vector2 point) { return {round(point.x), round(point.y)}; }

    static constexpr Pixels min(Pixels a, Pixels b) {
        return {a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y};
    }
    static constexpr Pixels max(Pixels a, Pixels b) {
        return {a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y};
    }

    friend constexpr Pixels operator+(Pixels a, Pixels b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Pixels operator-(Pixels a, Pixels b) { return {a.x - b.x, a.y - b.y}; }
};

inline constexpr Pixels screen_size = {320, 240};

struct Area {
    Pixels corner, size;

    bool is_on_screen() const {
        return corner.x < screen_size.x && corner.x + size.x > 0 && size.x > 0 &&
               corner.y < screen_size.y && corner.y + size.y > 0 && size.y > 0;
    }

    /// The area without a margin on every side.
    Area inset(int32_t margin) const {
        return {corner + Pixels{margin, margin}, size - Pixels{2 * margin, 2 * margin}};
    }
};

/// What stacks, anchors and panels make of a UI actor's rect. Each frame works it out anew, and
/// the simulation never reads it.
struct Arrangement {
    /// Added to the rect's position and to its size.
    Pixels shift = {0, 0}, growth = {0, 0};
    /// Between the rect's edge and its contents.
    int32_t padding = 0;
    /// The UI actors that are attached to this one, and the next one on the same base.
    const UIActor *first_child = nullptr, *next = nullptr;

    static Arrangement& of(const UIActor& actor);
};

} // namespace epok
