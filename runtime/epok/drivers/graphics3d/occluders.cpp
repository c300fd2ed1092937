#include "epok/drivers/graphics3d/occluders.hpp"

#include "epok/graphics3d/aspect.hpp"

namespace epok::mesh {

Neighbourhood current;

namespace {

using gte::Data;
using raw::max;
using raw::min;

/// A triangle that is more raw metres than this from a mesh, in depth, is not compared with it.
constexpr int32_t max_move = Fixed(2).raw();

/// Neighbours that a chunk may overlap. A set of them is a bit for each.
struct Nearby {
    static constexpr uint32_t capacity = 8;

    uint32_t count = 0;
    uint32_t probes[capacity];
    Item* items[capacity];

    /// `Rectangle::sides_met` for each, in its bit of every byte.
    uint32_t sides_met(Rectangle rectangle) const {
        uint32_t sides = 0;
        for (uint32_t index = 0; index < count; ++index)
            sides |= rectangle.sides_met(probes[index]) >> (7 - index);
        return sides;
    }

    /// The set of those that a face may cover on the screen. It is empty if the face is not drawn.
    uint32_t overlapped_by(const Face& face, const Surface& surface) const;
};

/// An edge that passes the camera leaves the screen on the side of one of its ends.
[[gnu::noinline]] Rectangle around_clipped(const Projected& a, const Projected& b,
                                           const Projected& c) {
    const int32_t left = min(min(a.x(), b.x()), c.x()), right = max(max(a.x(), b.x()), c.x());
    const int32_t top = min(min(a.y(), b.y()), c.y()), bottom = max(max(a.y(), b.y()), c.y());
    return Rectangle::of(left < View::half_width ? 0 : left, top < View::half_height ? 0 : top,
                         right >= View::half_width ? gpu::screen_width : right,
                         bottom >= View::half_height ? gpu::screen_height : bottom);
}

[[gnu::noinline]] void find_sides(const Nearby& nearby, Projected& point) {
    point.sides_met = nearby.sides_met(Rectangle::of(point.x(), point.y(), point.x(), point.y()));
}

uint32_t Nearby::overlapped_by(const Face& face, const Surface& surface) const {
    Projected* const points = projected_vertices();
    Projected &a = points[face.vertex(0)], &b = points[face.vertex(1)], &c = points[face.vertex(2)];
    if (a.place_and_z & b.place_and_z & c.place_and_z & Projected::outside) return 0;
    const auto all_four = [](uint32_t sides) {
        return sides & sides >> 8 & sides >> 16 & sides >> 24;
    };
    if ((a.place_and_z | b.place_and_z | c.place_and_z) & Projected::needs_clipping)
        return all_four(sides_met(around_clipped(a, b, c)));

    if (!a.sides_met) find_sides(*this, a);
    if (!b.sides_met) find_sides(*this, b);
    if (!c.sides_met) find_sides(*this, c);
    const uint32_t set = all_four(a.sides_met | b.sides_met | c.sides_met);
    if (!set) return 0;
    gte::write<Data::sxy0>(a.xy);
    gte::write<Data::sxy1>(b.xy);
    gte::write<Data::sxy2>(c.xy);
    gte::run<gte::Command::winding>();
    return ((gte::read<Data::mac0>() ^ surface.flip) | surface.both_sides) < 0 ? set : 0;
}

[[gnu::noinline]] void find_corners(const Face& face, const Vertex* vertices, Occluder& occluder) {
#pragma GCC unroll 1
    for (int corner = 0; corner < 3; ++corner) {
        transform(vertices[face.vertex(corner)]);
        occluder.corners[corner] = result();
        occluder.corners[corner].x = aspect::widened(occluder.corners[corner].x);
    }
    const auto& [a, b, c] = occluder.corners;
    occluder.near = min(min(a.z, b.z), c.z), occluder.far = max(max(a.z, b.z), c.z);
    occluder.coarseness = current.item->instance->coarseness;
}

/// Whether a face with these keys may make a mesh move, given the side of its plane that the mesh
/// is on, if that is known. Only then is it worth finding out whether they really overlap. What
/// hides a mesh always may, since a floor can pull the mesh a long way nearer.
bool may_move(const Item& mesh, Side side, int32_t first_key, int32_t last_key) {
    if (side == Side::in_front) return first_key < min(mesh.before, mesh.last_key + current.gap);
    if (side == Side::behind) return last_key > mesh.after;
    return first_key < mesh.before || last_key > mesh.after;
}

/// Narrows the windows of a set of neighbours that a face overlaps.
[[gnu::noinline]] void test_face(const Face& face, const Vertex* vertices, bool may_be_split,
                                 Item* const* other, uint32_t set) {
    const Item& item = *current.item;
    const int shift = item.instance->coarseness;
    const Projected* const points = projected_vertices();
    const int32_t a = points[face.vertex(0)].z(), b = points[face.vertex(1)].z(),
                  c = points[face.vertex(2)].z();
    int32_t near = min(min(a, b), c) << shift, far = max(max(a, b), c) << shift;
    Occluder occluder;
    // A corner behind the camera has lost its distance.
    const bool has_corners = near == 0;
    if (has_corners) find_corners(face, vertices, occluder), near = occluder.near << shift;

    const int32_t bias = item.metres_of(face.bias);
    const auto key_at = [&](int32_t distance) { return item.instance->depths(distance + bias); };
    const bool is_whole = face.sorts_by_middle();
    const int32_t own_key = key_at(is_whole ? (near + far) >> 1 : far);
    const int32_t partner_far = points[face.partner().vertex(0)].z() << shift;
    const int32_t last_key = partner_far > far ? key_at(partner_far) : own_key;

    bool has_normal = false;
    for (; set; set >>= 1, ++other) {
        if (!(set & 1)) continue;
        Item& mesh = **other;
        // A piece that is behind the mesh has a corner that is farther than the mesh's near end.
        const int32_t first_key =
            may_be_split && !is_whole ? key_at(max(near, mesh.box.near)) : own_key;
        const uint32_t slot = face.plane % sizeof mesh.planes;
        Side side =
            face.plane && mesh.planes[slot] == face.plane ? mesh.sides[slot] : Side::neither;
        if (near >= mesh.box.far && first_key >= mesh.box.far) {
            side = side == Side::behind ? Side::neither : Side::in_front;
        } else if (far <= mesh.box.near && side == Side::in_front) {
            side = Side::neither;
        } else if (may_move(mesh, side, first_key, last_key)) {
            if (!has_normal) {
                if (!has_corners) find_corners(face, vertices, occluder);
                const Surface& surface = current.renderer->pass.surface;
                if (occluder.find_normal() == bool(surface.flip) && !surface.both_sides) return;
                has_normal = true;
            }
            side = mesh.box.side_of(occluder, mesh.has(Header::hides_itself), mesh.sides[slot]);
            mesh.planes[slot] = face.plane;
        }
        if (side == Side::in_front) mesh.keep_before(first_key, last_key);
        if (side == Side::behind) mesh.keep_after(last_key, item);
    }
    if (has_normal) Renderer::load_transform(*item.instance);
}

void test_faces(const Chunk& chunk, const Nearby& nearby, const Face* const* deferred,
                const Face* const* deferred_end) {
    Projected* const points = projected_vertices();
    for (Projected* point = points + chunk.vertex_count; point != points;) (--point)->sides_met = 0;

    const Surface& surface = current.renderer->pass.surface;
    const Vertex* const vertices = current.item->instance->mesh->vertices(chunk);
    const Face* face = reinterpret_cast<const Face*>(vertices + chunk.vertex_count);
    for (const Face* const end = face + chunk.occluder_count; face != end; ++face) {
        const uint32_t set = nearby.overlapped_by(*face, surface);
        if (!set) continue;
        while (deferred != deferred_end && *deferred < face) ++deferred;
        const bool may_be_split = deferred != deferred_end && *deferred == face;
        test_face(*face, vertices, may_be_split, nearby.items, set);
    }
}

} // namespace

void test_occluders(const Chunk& chunk, const Face* const* deferred, const Face* const* end) {
    const Renderer& renderer = *current.renderer;
    const Instance& instance = *current.item->instance;
    uint32_t probe = current.item->box.rectangle.probe();
    int32_t near = INT32_MIN, far = INT32_MAX;
    if (instance.mesh->chunk_count > 1) {
        const int shift = instance.coarseness;
        const auto [x, y, z] = transformed(chunk.bounds);
        const auto reach = [&](const int16_t(&row)[3]) {
            const auto along = [&](int axis) {
                return raw::abs(row[axis]) * chunk.half_size[axis] >> 12;
            };
            return (along(0) + along(1) + along(2)) << shift;
        };
        const auto& [across, down, ahead] = instance.matrix.rows;
        const Point center{x << shift, y << shift, z << shift};
        const Point extent{reach(across), reach(down), reach(ahead)};
        probe = Rectangle::around(center, extent, renderer.view).probe();
        near = center.z - extent.z - max_move, far = center.z + extent.z + max_move;
    }

    for (Item* const* next = current.neighbours; next != current.neighbours_end;) {
        Nearby nearby;
        for (; next != current.neighbours_end && nearby.count < Nearby::capacity; ++next) {
            Item& other = **next;
            const Box& box = other.box;
            if (!box.rectangle.meets(probe) || box.far <= near || box.near >= far) continue;
            if (!other.is_measured) other.measure(renderer), Renderer::load_transform(instance);
            nearby.probes[nearby.count] = box.rectangle.probe();
            nearby.items[nearby.count++] = &other;
        }
        if (nearby.count) test_faces(chunk, nearby, deferred, end);
    }
}

} // namespace epok::mesh
