#include "epok/drivers/graphics3d/cells.hpp"

namespace epok::mesh {
namespace {

using raw::max;
using raw::min;

/// The camera's place in the mesh is only known to within this many raw metres.
constexpr int32_t slack = Fixed(0.1).raw();
/// The pixels by which rounding may move a corner.
constexpr int32_t rounding = 2;
constexpr Window screen{-View::half_width, View::half_width, -View::half_height, View::half_height};
constexpr Window nothing{screen.right, screen.left, screen.bottom, screen.top};

/// The part of the screen that a portal covers.
Window project(const Portal& portal, int32_t focal_length, int32_t far) {
    const auto& [low, high] = portal.extent;
    // Bit 0 of a corner's number chooses the end of one side, and bit 1 that of the other.
    const int x_bit = portal.axis != 0, y_bit = portal.axis == 2 ? 2 : 1;
    Window covered = nothing, sides = {1, -1, 1, -1};
    int behind = 0, beyond = 0;
    for (int corner = 0; corner < 4; ++corner) {
        gte::write_vector(corner & x_bit ? high[0] : low[0], corner & y_bit ? high[1] : low[1],
                          corner & 2 ? high[2] : low[2]);
        gte::run<gte::Command::transform>();
        const auto [x, y, z] = result();
        sides = sides.hull({x, x, y, y});
        beyond += z > far;
        if (z <= 0) {
            ++behind;
            continue;
        }
        const int32_t column = x * focal_length / z, row = y * focal_length / z;
        covered =
            covered.hull({column - rounding, column + rounding, row - rounding, row + rounding});
    }
    if (behind == 4 || beyond == 4) return nothing;
    // An edge that passes the camera leaves the screen on the side of one of its ends.
    if (behind) {
        if (sides.left <= 0) covered.left = screen.left;
        if (sides.right >= 0) covered.right = screen.right;
        if (sides.top <= 0) covered.top = screen.top;
        if (sides.bottom >= 0) covered.bottom = screen.bottom;
    }
    return covered;
}

} // namespace

Window Window::intersection(const Window& other) const {
    return {max(left, other.left), min(right, other.right), max(top, other.top),
            min(bottom, other.bottom)};
}

Window Window::hull(const Window& other) const {
    return {min(left, other.left), max(right, other.right), min(top, other.top),
            max(bottom, other.bottom)};
}

bool Window::shows(const Point& center, int32_t radius, const Viewer& viewer) const {
    const auto [x, y, z] = center;
    const int32_t zoom = viewer.view.focal_length;
    const int32_t across = raw::product(viewer.frustum.margin_x, radius);
    if ((x + across) * zoom < left * z || (x - across) * zoom > right * z) return false;
    const int32_t down = raw::product(viewer.frustum.margin_y, radius);
    return (y + down) * zoom >= top * z && (y - down) * zoom <= bottom * z;
}

bool CellsInView::Region::meets(const Extent& extent) const {
    for (int axis = 0; axis < 3; ++axis)
        if (min[axis] > extent.max[axis] || max[axis] < extent.min[axis]) return false;
    return true;
}

bool CellsInView::Region::is_within(const Header& mesh) const {
    for (int axis = 0; axis < 3; ++axis) {
        const int32_t center = mesh.center[axis], half = mesh.half_size[axis];
        if (min[axis] <= center - half || max[axis] >= center + half) return false;
    }
    return true;
}

bool CellsInView::has_walls(const Instance& instance) {
    const Header& mesh = *instance.mesh;
    if (!mesh.scenery_offset || !mesh.scenery().cell_count) return false;
    const MeshComponent& component = *instance.component;
    const Asset* texture = find_asset(component.texture.key());
    // An attachment can shear it.
    return component.blend == Blend::Opaque && !(texture && texture->has_holes) &&
           !component.billboard && component.depth_bias == 0 && !component.owner().has_base();
}

CellsInView::Region CellsInView::region_around(const Vector3& world, int32_t radius) const {
    const auto [x, y, z] = axes.apply_to_direction(raw::difference(world, axes.origin));
    const int32_t center[] = {x.raw(), y.raw(), z.raw()};
    Region region;
    for (int axis = 0; axis < 3; ++axis) {
        const auto units = [&](int32_t length) {
            if (lengths[axis] != 4096) length = q12::fdiv(length, lengths[axis]);
            return raw::product(length, 1 << mesh->unit_shift);
        };
        region.min[axis] = units(center[axis] - radius);
        region.max[axis] = units(center[axis] + radius);
    }
    return region;
}

void CellsInView::widen(uint32_t cell, const Window& window) {
    if (window.is_empty()) return;
    if (states[cell] == State::unseen) {
        found[found_count++] = cell;
        windows[cell] = nothing;
    }
    const Window wider = windows[cell].hull(window);
    if (wider != windows[cell]) windows[cell] = wider, states[cell] = State::widened;
}

bool CellsInView::search(const Instance& level, const Viewer& viewer) {
    mesh = level.mesh;
    coarseness = level.coarseness;
    axes.origin = level.to_world->origin;
    for (int axis = 0; axis < 3; ++axis) {
        const int32_t length = lengths[axis] = max(level.lengths[axis], 1);
        for (int row = 0; row < 3; ++row)
            axes.basis[axis][row] = q12::fdiv(level.to_world->basis[row][axis], length);
    }
    if (!region_around(viewer.view.eye, 0).is_within(*mesh)) return false;

    const Scenery& scenery = mesh->scenery();
    const uint32_t outside = scenery.cell_count;
    const Region eye = region_around(viewer.view.eye, slack);
    found_count = 0;
    for (uint32_t cell = 0; cell <= outside; ++cell) {
        states[cell] = State::unseen;
        if (cell != outside && eye.meets(scenery.cells()[cell].extent)) widen(cell, screen);
    }

    // A cell is searched again if its window grows. A ray that leaves the box never comes back.
    const int32_t far = viewer.frustum.far >> coarseness;
    for (uint32_t index = 0; index < found_count;) {
        const uint32_t cell = found[index++];
        if (states[cell] != State::widened || cell == outside) continue;
        states[cell] = State::searched;
        index = 0;
        const Cell& source = scenery.cells()[cell];
        const Portal* portal = scenery.portals() + source.first_portal;
        for (const Portal* const end = portal + source.portal_count; portal != end; ++portal) {
            const int axis = portal->axis;
            const int32_t nearest = portal->direction > 0 ? eye.min[axis] : eye.max[axis];
            if ((portal->extent.min[axis] - nearest) * portal->direction < 0) continue;
            const Window covered = project(*portal, viewer.view.focal_length, far);
            widen(portal->target, covered.intersection(windows[cell]));
        }
    }
    return true;
}

Window CellsInView::window_on(const CellSet& cells) const {
    Window window = nothing;
    for (uint32_t index = 0; index < found_count; ++index)
        if (cells.has(found[index])) window = window.hull(windows[found[index]]);
    return window;
}

bool CellsInView::shows(const Instance& other, const Viewer& viewer) const {
    const int32_t radius = (other.radius >> coarseness) + 1;
    // Anything so large is in view, and would overflow.
    if (radius >> 15) return true;
    const auto [x, y, z] = other.origin;
    const Point center{x >> coarseness, y >> coarseness, z >> coarseness};
    const Region region = region_around(world_position(other.component->owner()), other.radius);
    const Scenery& scenery = mesh->scenery();
    for (uint32_t index = 0; index < found_count; ++index) {
        const uint32_t cell = found[index];
        const bool is_there = cell == scenery.cell_count
                                  ? !region.is_within(*mesh)
                                  : region.meets(scenery.cells()[cell].extent);
        if (is_there && windows[cell].shows(center, radius, viewer)) return true;
    }
    return false;
}

} // namespace epok::mesh
