#include "epok/drivers/graphics3d/box.hpp"

#include "epok/graphics3d/aspect.hpp"

namespace epok::mesh {
namespace {

using gte::Control;
using raw::abs;
using raw::product;

/// Things that overlap by less than this many raw metres only touch.
constexpr int32_t contact = Fixed(0.01).raw();
/// A box that is less than twice this thick, such as a door's, lies on a wall that it is set into.
constexpr int32_t thin = Fixed(0.15).raw();

Point transformed(const Point& point) {
    gte::write_vector(point.x, point.y, point.z);
    gte::run<gte::Command::transform>();
    return result();
}

/// The box's three axes in view space, each a unit long.
void find_axes(const Instance& instance, const Renderer& renderer, gte::Matrix& axes) {
    if (instance.component->billboard) {
        const bool flat = instance.mesh->flags & Header::lies_flat;
        axes = {};
        axes.rows[0][0] = instance.flip ? -4096 : 4096;
        axes.rows[1][flat ? 2 : 1] = -4096;
        axes.rows[2][flat ? 1 : 2] = flat ? 4096 : -4096;
        return;
    }
    gte::write<Control::rotation>(renderer.camera_axes);
    for (int axis = 0; axis < 3; ++axis) {
        const auto& [x, y, z] = instance.to_world->basis;
        const int64_t inverse = (1 << 30) / (instance.lengths[axis] | 1);
        gte::rotate_finely(x[axis] * inverse >> 18, y[axis] * inverse >> 18,
                           z[axis] * inverse >> 18);
        const Point turned = result();
        axes.rows[axis][0] = aspect::widened(turned.x >> 12);
        axes.rows[axis][1] = turned.y >> 12;
        axes.rows[axis][2] = turned.z >> 12;
    }
}

} // namespace

Rectangle Rectangle::around(const Point& center, const Point& extent, const View& view) {
    const auto zoom_at = [&](int32_t z) {
        return (view.focal_length << 20) / raw::max(z, view.near_plane.raw());
    };
    const int32_t near = zoom_at(center.z - extent.z), far = zoom_at(center.z + extent.z);
    // The farthest from the middle of the screen that anything at most `offset` from it can be.
    const auto reach = [=](int32_t offset) {
        return int32_t(int64_t{offset} * (offset > 0 ? near : far) >> 20);
    };
    return of(View::half_width - reach(extent.x - center.x),
              View::half_height - reach(extent.y - center.y),
              View::half_width + reach(extent.x + center.x),
              View::half_height + reach(extent.y + center.y));
}

bool Occluder::find_normal() {
    const auto& [a, b, c] = corners;
    int32_t ux = b.x - a.x, uy = b.y - a.y, uz = b.z - a.z;
    int32_t vx = c.x - a.x, vy = c.y - a.y, vz = c.z - a.z;
    for (int32_t bits = abs(ux) | abs(uy) | abs(uz) | abs(vx) | abs(vy) | abs(vz); bits >> 14;
         bits >>= 1)
        ux >>= 1, uy >>= 1, uz >>= 1, vx >>= 1, vy >>= 1, vz >>= 1;
    const int32_t x = uy * vz - uz * vy, y = uz * vx - ux * vz, z = ux * vy - uy * vx;

    // The GTE counts leading zeros.
    gte::write<gte::Data::lzcs>(abs(x) + abs(y) + abs(z));
    asm volatile("nop; nop");
    const int shift = (gte::read<gte::Data::lzcr>() - 1) & 31;
    normal = {x << shift >> 18, y << shift >> 18, z << shift >> 18};
    const bool faces_camera = normal.x * a.x + normal.y * a.y + normal.z * a.z < 0;
    if (!faces_camera) normal = {-normal.x, -normal.y, -normal.z};
    return faces_camera;
}

void Box::measure(const Instance& instance, const Renderer& renderer) {
    const Header& mesh = *instance.mesh;
    find_axes(instance, renderer, axes);
    Point center{aspect::widened(instance.origin.x), instance.origin.y, instance.origin.z};
    Point extent{};
    for (int axis = 0; axis < 3; ++axis) {
        const int32_t length = instance.lengths[axis];
        const int32_t offset = product(length, mesh.metres(mesh.center[axis]));
        const int32_t half = half_size[axis] = product(length, mesh.metres(mesh.half_size[axis]));
        const auto [x, y, z] = axes.rows[axis];
        center.x += product(x, offset), extent.x += product(abs(x), half);
        center.y += product(y, offset), extent.y += product(abs(y), half);
        center.z += product(z, offset), extent.z += product(abs(z), half);
    }
    const auto eye_along = [&](const int16_t(&axis)[3]) {
        return -(product(axis[0], center.x) + product(axis[1], center.y) +
                 product(axis[2], center.z));
    };
    eye = {eye_along(axes.rows[0]), eye_along(axes.rows[1]), eye_along(axes.rows[2])};
    near = raw::max(center.z - extent.z, 0), far = center.z + extent.z;
    center.x = aspect::narrowed(center.x), extent.x = aspect::narrowed(extent.x);
    rectangle = Rectangle::around(center, extent, renderer.view);
}

// A plane that has the box on one side and the triangle on the other decides it: the one on the
// camera's side is in front. Two such planes that disagree show that they do not overlap at all.
Side Box::side_of(const Occluder& occluder, bool is_hollow, Side& of_plane) const {
    const int shift = occluder.coarseness;
    const Point viewer{eye.x >> shift, eye.y >> shift, eye.z >> shift};
    const Point half{half_size[0] >> shift, half_size[1] >> shift, half_size[2] >> shift};
    const int32_t slack = (contact >> shift) + 2;
    gte::write<Control::rotation>(axes);
    gte::write<Control::translation>(viewer.x, viewer.y, viewer.z);
    const Point a = transformed(occluder.corners[0]), b = transformed(occluder.corners[1]),
                c = transformed(occluder.corners[2]);
    gte::rotate_finely(occluder.normal.x, occluder.normal.y, occluder.normal.z);

    bool in_front = far <= occluder.near << shift, behind = near >= occluder.far << shift;
    const auto compare = [&](int32_t a, int32_t b, int32_t c, int32_t half, int32_t viewer) {
        const int32_t low = raw::min(raw::min(a, b), c), high = raw::max(raw::max(a, b), c);
        const int32_t side = raw::max(half - slack, slack);
        if (low >= side) in_front |= viewer <= low, behind |= viewer >= side;
        if (high <= -side) in_front |= viewer >= high, behind |= viewer <= -side;
    };
    compare(a.x, b.x, c.x, half.x, viewer.x);
    compare(a.y, b.y, c.y, half.y, viewer.y);
    compare(a.z, b.z, c.z, half.z, viewer.z);

    // How far the centre is above the triangle's plane, and how far the box reaches towards it.
    const Point fine = result();
    const Point normal{fine.x >> 12, fine.y >> 12, fine.z >> 12};
    const int32_t height =
        -(product(normal.x, a.x) + product(normal.y, a.y) + product(normal.z, a.z));
    const int32_t reach = product(abs(normal.x), half.x) + product(abs(normal.y), half.y) +
                          product(abs(normal.z), half.z);
    of_plane = Side::neither;
    if (height >= reach - slack)
        in_front = true, of_plane = Side::in_front;
    else if (height <= slack - reach)
        behind = true, of_plane = Side::behind;
    if (in_front || behind)
        return in_front == behind ? Side::neither : in_front ? Side::in_front : Side::behind;

    // They pass through each other. Better that a buried part shows than that the rest does not.
    if (is_hollow && reach > thin >> shift && 5 * abs(height) < 3 * reach) return Side::neither;
    return 4 * height > -reach ? Side::in_front : Side::behind;
}

} // namespace epok::mesh
