// The box around a mesh in view, and which side of a triangle it is on.
#pragma once

#include "epok/drivers/graphics3d/renderer.hpp"

namespace epok::mesh {

/// A rectangle of the screen, in steps of 4 pixels, packed so that one subtraction compares two.
class Rectangle {
public:
    /// From pixels, which may lie beyond the screen.
    static Rectangle of(int32_t left, int32_t top, int32_t right, int32_t bottom) {
        const auto steps = [](int32_t x, int32_t y) {
            return raw::clamp(x, 0, gpu::screen_width) >> 2 |
                   raw::clamp(y, 0, gpu::screen_height) >> 2 << 8;
        };
        Rectangle made;
        made.bytes = steps(left, top) | (steps(right, bottom) ^ 0x7f7f) << 16;
        return made;
    }

    /// Around a box of view space that has these half sizes along its axes.
    static Rectangle around(const Point& center, const Point& extent, const View& view);

    /// What `meets` needs of the other rectangle, which a loop can work out once.
    uint32_t probe() const { return ~(bytes << 16 | bytes >> 16); }

    /// The top bit of each byte is set if the two are not apart on one side. Those of the rectangle
    /// around several points are the union of theirs.
    uint32_t sides_met(uint32_t probe) const { return (probe - bytes) & 0x80808080; }

    bool meets(uint32_t probe) const { return sides_met(probe) == 0x80808080; }

private:
    /// Left, top, 127 less right, and 127 less bottom.
    uint32_t bytes;
};

/// A triangle that faces the camera, in the GTE's units for its mesh.
struct Occluder {
    Point corners[3];
    /// Towards the camera. Its parts add up to between 4096 and 8192.
    Point normal;
    int32_t near, far;
    int coarseness;

    /// Works out `normal`, and says whether the corners run counter-clockwise on the screen.
    bool find_normal();
};

enum class Side : uint8_t { in_front, behind, neither };

/// In raw metres.
struct Box {
    /// From view space to the box's own, which has its centre at the origin.
    gte::Matrix axes;
    Point eye;
    int32_t half_size[3];
    /// The distances ahead of the camera that it spans.
    int32_t near, far;
    Rectangle rectangle;

    /// Overwrites the GTE's transform.
    void measure(const Instance& instance, const Renderer& renderer);

    /// Where the box is from the triangle. It is `neither` if they cannot overlap on the screen, or
    /// if the triangle passes through the midst of a box that `is_hollow`. Overwrites the GTE's
    /// transform. `of_plane` receives where it is from the triangle's whole plane.
    Side side_of(const Occluder& occluder, bool is_hollow, Side& of_plane) const;
};

} // namespace epok::mesh
