#include "epok/drivers/graphics3d/clipping.hpp"

#include "epok/graphics3d/raw.hpp"

namespace epok::mesh {
namespace {

using gte::Data;

constexpr int fine_bits = Projected::fine_bits;
/// The pixels from the middle of the screen to the guard.
constexpr int32_t reach_x = gpu::screen_width / 2 + guard_x;
constexpr int32_t reach_y = gpu::screen_height / 2 + guard_y;
constexpr int plane_count = 5;
/// Each plane adds two points, unless rounding has dented the polygon.
constexpr int max_points = 3 + 2 * plane_count;

/// A corner in view space.
struct Point {
    /// How far inside each plane it is, in a measure of that plane's own. The planes are the near
    /// one, then the guard's left, right, top and bottom.
    int32_t clearances[plane_count];
    Projected seen;
};

void measure(const Pass& pass, const int32_t (&place)[3], Point& point) {
    const int32_t zoom = pass.focal_length << fine_bits;
    const int32_t x = place[0] * zoom, y = place[1] * zoom, z = place[2] << fine_bits;
    auto& [near, left, right, top, bottom] = point.clearances;
    near = z - (pass.distances.near << fine_bits);
    left = reach_x * z + x, right = reach_x * z - x;
    top = reach_y * z + y, bottom = reach_y * z - y;
}

/// Has the sign of the winding that the triangle would have on a screen with no edges.
int32_t winding(const int32_t (&places)[3][3]) {
    const auto& [a, b, c] = places;
    int64_t volume = 0;
    for (int x = 0, y = 1, z = 2; x < 3; y = z, z = x++)
        volume += int64_t{a[x]} * (b[y] * c[z] - b[z] * c[y]);
    return volume >> 32;
}

/// Where an edge leaves a plane. Going from the inside, both of its triangles find the same point.
void cross(const Point& inside, const Point& outside, int plane, Point& crossing) {
    uint32_t clearance = inside.clearances[plane], span = clearance - outside.clearances[plane];
    for (; span >> 20; span >>= 1) clearance >>= 1;
    // 24 fraction bits, 12 at a time.
    const int32_t part = (clearance << 12) / span << 12 | ((clearance << 12) % span << 12) / span;
    const auto mix = [part](int32_t from, int32_t to) {
        return from + int32_t(int64_t{to - from} * part >> 24);
    };
    const auto mix_fields = [&](uint32_t from, uint32_t to, uint32_t first_field, int bits) {
        uint32_t mixed = 0;
        for (uint32_t field = first_field; field != 0; field <<= bits)
            mixed |= mix(from & field, to & field) & field;
        return mixed;
    };
    for (int each = 0; each < plane_count; ++each)
        crossing.clearances[each] = mix(inside.clearances[each], outside.clearances[each]);
    crossing.seen.color = mix_fields(inside.seen.color, outside.seen.color, 0xff, 8);
    crossing.seen.texel = mix_fields(inside.seen.texel, outside.seen.texel, 0x7fff, 16);
    crossing.seen.place_and_z = Projected::needs_clipping;
}

void project(const Pass& pass, Point& point) {
    const auto& [near, left, right, top, bottom] = point.clearances;
    const int32_t z = raw::max(near + (pass.distances.near << fine_bits), 1);
    // From the guard's edge nothing is negative, so this rounds down as the GTE does.
    point.seen.put(raw::clamp(left / z, 0, 2 * reach_x) - guard_x,
                   raw::clamp(top / z, 0, 2 * reach_y) - guard_y, z, pass.distances.far);
}

} // namespace

int clip(const Pass& pass, const Face& face, const Vertex* vertices, Projected* corners) {
    int32_t places[3][3];
    for (int corner = 0; corner < 3; ++corner) {
        transform(vertices[face.vertex(corner)]);
        auto& [x, y, z] = places[corner];
        x = gte::read<Data::mac1>(), y = gte::read<Data::mac2>(), z = gte::read<Data::mac3>();
    }
    if (((winding(places) ^ pass.surface.flip) | pass.surface.both_sides) >= 0) return 0;

    Point points[max_points];
    Point* lists[2][max_points];
    Point **polygon = lists[0], **kept = lists[1];
    int count = 0;
    for (; count < 3; ++count) {
        measure(pass, places[count], points[count]);
        points[count].seen.copy(corners[count]);
        polygon[count] = &points[count];
    }

    Point* spare = points + count;
    for (int plane = 0; plane < plane_count; ++plane) {
        const auto clearance = [&](int corner) { return points[corner].clearances[plane]; };
        if ((clearance(0) | clearance(1) | clearance(2)) >= 0) continue;
        int kept_count = 0;
        Point* from = polygon[count - 1];
        for (int index = 0; index < count; from = polygon[index++]) {
            Point* to = polygon[index];
            const bool leaves = to->clearances[plane] < 0;
            if (leaves != (from->clearances[plane] < 0) && spare != points + max_points) {
                cross(leaves ? *from : *to, leaves ? *to : *from, plane, *spare);
                kept[kept_count++] = spare++;
            }
            if (!leaves) kept[kept_count++] = to;
        }
        if (kept_count < 3) return 0;
        Point** const old = polygon;
        polygon = kept, kept = old, count = kept_count;
    }

    count = raw::min(count, max_clipped_corners);
    for (int index = 0; index < count; ++index) {
        Point& point = *polygon[index];
        if (point.seen.place_and_z & Projected::needs_clipping) project(pass, point);
        corners[index].copy(point.seen);
    }
    return count;
}

} // namespace epok::mesh
