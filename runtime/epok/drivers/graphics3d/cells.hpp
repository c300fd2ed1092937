// What can be seen from inside a mesh that has rooms.
//
// The cooker divides such a mesh into boxes, its cells, along its walls, floors and ceilings. What
// is open between two cells is a portal. From the camera's cell, each portal in view narrows the
// part of the screen through which the next cell shows. Nothing that can be seen is left out.
#pragma once

#include "epok/drivers/graphics3d/viewer.hpp"

namespace epok::mesh {

/// A rectangle of the screen, in pixels from its middle.
struct Window {
    int32_t left, right, top, bottom;

    bool is_empty() const { return left >= right || top >= bottom; }
    Window intersection(const Window& other) const;
    Window hull(const Window& other) const;
    bool operator==(const Window&) const = default;

    /// Whether a sphere may show in it. The lengths must be in the GTE's units.
    bool shows(const Point& center, int32_t radius, const Viewer& viewer) const;
};

/// The cells of one instance that are in view.
class CellsInView {
public:
    /// Whether the walls of a placed instance may hide anything.
    static bool has_walls(const Instance& instance);

    /// The GTE must hold the instance's transform. False if the camera is not within its box.
    bool search(const Instance& level, const Viewer& viewer);

    /// Where any of these cells shows.
    Window window_on(const CellSet& cells) const;

    /// Whether any of another instance may show.
    bool shows(const Instance& other, const Viewer& viewer) const;

private:
    /// A box in the mesh's units.
    struct Region {
        int32_t min[3], max[3];

        bool meets(const Extent& extent) const;
        bool is_within(const Header& mesh) const;
    };

    Region region_around(const Vector3& world, int32_t radius) const;
    void widen(uint32_t cell, const Window& window);

    const Header* mesh;
    /// The rows are the mesh's axes in the world, each a unit long; the origin is its own.
    Affine axes;
    int32_t lengths[3];
    int coarseness;

    /// In the order in which they were found. The outside is one of them.
    uint8_t found[Scenery::max_cells + 1];
    uint32_t found_count;
    enum class State : uint8_t { unseen, widened, searched } states[Scenery::max_cells + 1];
    Window windows[Scenery::max_cells + 1];
};

} // namespace epok::mesh
