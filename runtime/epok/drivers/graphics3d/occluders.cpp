#include "epok/drivers/graphics3d/occluders.hpp"

#include "epok/graphics3d/aspect.hpp"

namespace epok::mesh {

Neighbourhood current;

namespace {

using gte::Data;
using raw::max;
using raw::min;

/// Few faces are sorted more raw metres than this from where they are.
constexpr int32_t usual_bias = Fixed(1.5).raw();

/// Neighbours that a chunk may overlap. A set of them is a bit for each.
struct Nearby {
    static constexpr uint32_t capacity = 8;

    uint32_t count = 0;
    uint32_t probes[capacity];
    Item* items[capacity];
    /// The distances at which a face matters to each, and to any, in the GTE's units.
    int32_t nears[capacity], fars[capacity];
    int32_t nearest = INT32_MAX, farthest = INT32_MIN;

    void add(Item& item, int32_t near, int32_t far) {
        probes[count] = item.box.rectangle.probe();
        nears[count] = near, fars[count] = far;
        items[count++] = &item;
        nearest = min(nearest, near), farthest = max(farthest, far);
    }

    /// The set of those to which something between two distances matters.
    uint32_t between(int32_t near, int32_t far) const {
        uint32_t set = 0;
        for (uint32_t index = 0; index < count; ++index)
            set |= (near <= fars[index] && far >= nears[index]) << index;
        return set;
    }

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

    const Item& item = *current.item;
    const int32_t bias_scale = item.metres_of(1 << 12) >> item.instance->coarseness;
    const int32_t nearest = nearby.nearest, farthest = nearby.farthest;
    const Surface& surface = current.renderer->pass.surface;
    const Vertex* const vertices = item.instance->mesh->vertices(chunk);
    const Face* face = reinterpret_cast<const Face*>(vertices + chunk.vertex_count);
    for (const Face* const end = face + chunk.occluder_count; face != end; ++face) {
        const uint32_t a = points[face->vertex(0)].place_and_z,
                       b = points[face->vertex(1)].place_and_z,
                       c = points[face->vertex(2)].place_and_z;
        if (a & b & c & Projected::outside) continue;
        const int32_t bias = face->bias * bias_scale >> 12;
        const int32_t near = min(min(a >> 16, b >> 16), c >> 16) + min(bias, 0);
        const int32_t far = max(max(a >> 16, b >> 16), c >> 16) + max(bias, 0);
        if (near > farthest || far < nearest) continue;
        uint32_t set = nearby.between(near, far);
        if (set) set &= nearby.overlapped_by(*face, surface);
        if (!set) continue;
        while (deferred != deferred_end && *deferred < face) ++deferred;
        const bool may_be_split = deferred != deferred_end && *deferred == face;
        test_face(*face, vertices, may_be_split, nearby.items, set);
    }
}

/// The box in view space around a chunk's own, in raw metres.
struct ChunkBounds {
    Point center, extent;

    ChunkBounds(const Chunk& chunk, const Instance& instance) {
        const int shift = instance.coarseness;
        const auto [x, y, z] = transformed(chunk.bounds);
        const int32_t radius = (chunk.bounds.radius * instance.unit >> 12) << shift;
        center = {x << shift, y << shift, z << shift}, extent = {radius, radius, radius};
    }

    /// It starts as the box around the chunk's sphere, which is quicker to find.
    void tighten(const Chunk& chunk, const Instance& instance) {
        const auto reach = [&](const int16_t(&row)[3]) {
            int32_t sum = 0;
            for (int axis = 0; axis < 3; ++axis)
                sum += raw::abs(row[axis]) * chunk.half_size[axis] >> 12;
            return sum << instance.coarseness;
        };
        const auto& [across, down, ahead] = instance.matrix.rows;
        extent = {reach(across), reach(down), reach(ahead)};
    }

    /// What overlaps on the screen and is close in depth is close from side to side too.
    bool is_near(const Item& other) const {
        const Instance& instance = *other.instance;
        const int32_t reach = instance.radius + other.leeway + usual_bias;
        return raw::abs(instance.origin.z - center.z) <= extent.z + reach &&
               raw::abs(instance.origin.x - center.x) <= extent.x + reach;
    }
};

} // namespace

void test_occluders(const Chunk& chunk, const FaceLists& lists, const Face* const* deferred_end) {
    const Renderer& renderer = *current.renderer;
    const Item& item = *current.item;
    const Instance& instance = *item.instance;
    // The faces of any other mesh may be far from where they are sorted, or few enough to test all.
    const bool is_level = instance.mesh->chunk_count > 1 && !item.is_moved;
    Item* const* next = current.neighbours;
    Item* const* const last = current.neighbours_end;
    ChunkBounds bounds(chunk, instance);
    uint32_t probe = item.box.rectangle.probe();
    if (is_level) {
        while (next != last && !bounds.is_near(**next)) ++next;
        if (next == last) return;
        bounds.tighten(chunk, instance);
        probe = Rectangle::around(bounds.center, bounds.extent, renderer.view).probe();
    }

    while (next != last) {
        Nearby nearby;
        for (; next != last && nearby.count < Nearby::capacity; ++next) {
            Item& other = **next;
            if (!other.box.rectangle.meets(probe) || (is_level && !bounds.is_near(other))) continue;
            if (!other.is_measured) other.measure(renderer), Renderer::load_transform(instance);
            const int32_t leeway = is_level ? other.leeway : INT32_MAX / 2;
            nearby.add(other,
                       (min(other.box.near, other.first_key) - leeway) >> instance.coarseness,
                       (max(other.box.far, other.last_key) + leeway) >> instance.coarseness);
        }
        if (nearby.count) test_faces(chunk, nearby, lists.deferred, deferred_end);
    }
}

} // namespace epok::mesh
