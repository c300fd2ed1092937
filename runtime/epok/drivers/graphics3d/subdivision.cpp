// The GPU spreads a texture evenly between corners, where perspective would not, so edges that
// recede are divided. Whether and where depends on the edge alone, so its two triangles agree.
#include "epok/drivers/graphics3d/subdivision.hpp"

#include "epok/drivers/graphics3d/clipping.hpp"
#include "epok/drivers/graphics3d/fog.hpp"
#include "epok/graphics3d/raw.hpp"

namespace epok::mesh {
namespace {

/// The pieces wait here, and go through the inner loop together. Each brings at least one point.
struct Batch {
    static constexpr uint32_t capacity = 256;
    /// It is drawn between faces once it is half full, and amid a face before the room that the
    /// deepest splitting needs runs out.
    static constexpr uint32_t between_faces = 128, amid_a_face = 192;

    Pass* pass;
    int32_t far, max_warp;
    /// The parts of a face that sorts by its middle all take that face's depth, as the cooker
    /// expects. They carry it as their bias, so the two kinds of face cannot share a batch.
    bool sorts_by_middle;
    int16_t bias;
    Projected* next_point;
    Face* next_face;
    /// How many of `fogged` are up to date.
    uint32_t fogged_count;
    Projected points[capacity], fogged[capacity];
    Face faces[capacity];
};
Batch batch;

/// Draws the batch, and keeps only the points before `first_unused`.
[[gnu::hot, gnu::noinline]] void draw_batch(Projected* first_unused) {
    Pass& pass = *batch.pass;
    if (pass.fog)
        pass.fog->add(pass, batch.points + batch.fogged_count, batch.next_point,
                      batch.fogged + batch.fogged_count);
    const uint32_t count = batch.next_face - batch.faces;
    pass.room = pass.frame->reserve(count * Surface::max_words, count);
    if (pass.room) {
        const Projected* points = pass.fog ? batch.fogged : batch.points;
        const auto [z_scale, bias_scale, offset] = pass.depth_of;
        if (batch.sorts_by_middle) pass.depth_of = {0, 1 << 16, 0};
        write_faces(pass, batch.faces, batch.next_face, points, nullptr);
        pass.depth_of = {z_scale, bias_scale, offset};
        pass.frame->commit(pass.room);
    }
    batch.next_face = batch.faces;
    batch.next_point = first_unused;
    batch.fogged_count = first_unused - batch.points;
}

/// An edge's length on the screen if it must be split, and otherwise 0.
[[gnu::hot, gnu::noinline]] int32_t urge_to_split(const Projected& a, const Projected& b) {
    const int32_t span = raw::abs(a.fine_z() - b.fine_z()), sum = a.fine_z() + b.fine_z();
    // It must go away from the camera by more than a sixteenth of its distance.
    if (span * 33 <= sum) return 0;
    const int32_t pixels = raw::abs(a.x() - b.x()) + raw::abs(a.y() - b.y());
    // The texture at its middle is adrift by half of pixels * span / sum.
    return pixels * span > 2 * batch.max_warp * sum ? pixels : 0;
}

/// Finds the point halfway along an edge in space, where texels are whole and so keep still. On a
/// steep edge that is beside the far end, so it halves again towards the near one.
void divide(const Projected& a, const Projected& b, Projected& middle) {
    const bool ordered = a.place_and_z < b.place_and_z;
    const Projected &near = ordered ? a : b, &far = ordered ? b : a;
    uint32_t color = far.color, texel = far.texel, z = far.fine_z();
    // The part of `z` that is the near end's.
    uint32_t weight = 0;
    do {
        color = (near.color & color) + (((near.color ^ color) & 0xfefefe) >> 1);
        texel = (near.texel + texel) >> 1 & 0x7fff7fff;
        z = (near.fine_z() + z) >> 1;
        weight = (weight >> 1) + (near.fine_z() << 11);
    } while (z > 3u * near.fine_z());

    const int32_t share = weight / z;
    const auto mix = [share](int32_t from, int32_t to) {
        return from + (((to - from) * share + 2048) >> 12);
    };
    middle.put(mix(far.x(), near.x()), mix(far.y(), near.y()), z, batch.far);
    middle.color = color;
    middle.texel = texel;
}

void add_face(const Projected* a, const Projected* b, const Projected* c) {
    const auto offset = [](const Projected* point) { return (point - batch.points) << 4; };
    const auto bytes = [](uint32_t texel) { return (texel >> 7 & 0xff) | (texel >> 15 & 0xff00); };
    Face& face = *batch.next_face++;
    face.corners = offset(a) | offset(b) << 8 | offset(c) << 20;
    face.texels_ab = bytes(a->texel) | bytes(b->texel) << 16;
    face.texels_c = bytes(c->texel);
    face.bias = batch.bias;
}

/// Divides the longest edge that warps, until none does. `ab`, `bc` and `ca` are the edges' urges.
[[gnu::hot, gnu::noinline]] void split(const Projected* a, const Projected* b, const Projected* c,
                                       int32_t ab, int32_t bc, int32_t ca) {
    while (!(a->place_and_z & b->place_and_z & c->place_and_z & Projected::outside)) {
        if ((ab | bc | ca) == 0 || batch.next_point == batch.points + Batch::capacity)
            return add_face(a, b, c);
        const auto rotate = [](auto& first, auto& second, auto& third) {
            const auto was_first = first;
            first = second, second = third, third = was_first;
        };
        while (ab < bc || ab < ca) rotate(a, b, c), rotate(ab, bc, ca);

        Projected* middle = batch.next_point++;
        divide(*a, *b, *middle);
        const int32_t across = urge_to_split(*middle, *c);
        split(a, middle, c, urge_to_split(*a, *middle), across, ca);
        if (batch.next_point > batch.points + Batch::amid_a_face) draw_batch(middle + 1);
        a = middle, ab = urge_to_split(*middle, *b), ca = across;
    }
}

/// Projected vertices would not do, since those behind the camera have lost their distance.
[[gnu::cold, gnu::noinline]] int32_t middle_depth(const Depths& depths, const Face& face,
                                                  const Vertex* vertices) {
    int32_t nearest = INT32_MAX, farthest = INT32_MIN;
    for (int corner = 0; corner < 3; ++corner) {
        transform(vertices[face.vertex(corner)]);
        const int32_t z = gte::read<gte::Data::mac3>();
        nearest = raw::min(nearest, z), farthest = raw::max(farthest, z);
    }
    const int32_t middle = (nearest + farthest) >> 1;
    return (middle * depths.z_scale + face.bias * depths.bias_scale + depths.offset) >> 16;
}

void add(const Pass& pass, const Face& face, const Vertex* vertices) {
    batch.sorts_by_middle = face.sorts_by_middle();
    batch.bias = batch.sorts_by_middle ? middle_depth(pass.depth_of, face, vertices) : face.bias;
    Projected* const corners = batch.next_point;
    uint32_t places = 0;
    for (int corner = 0; corner < 3; ++corner) {
        Projected& point = corners[corner];
        point.copy(projected_vertices()[face.vertex(corner)]);
        const uint32_t texel = face.texel(corner);
        point.texel = (texel & 0xff) << 7 | (texel & 0xff00) << 15 | 0x00400040;
        if (pass.fog) pass.fog->remove(pass, vertices[face.vertex(corner)], point);
        places |= point.place_and_z;
    }
    const int count = places & Projected::needs_clipping ? clip(pass, face, vertices, corners) : 3;
    batch.next_point += count;
    for (const Projected *a = corners, *b = a + 1, *c = a + 2; c < corners + count; ++b, ++c) {
        split(a, b, c, urge_to_split(*a, *b), urge_to_split(*b, *c), urge_to_split(*c, *a));
        if (batch.next_point > batch.points + Batch::amid_a_face) draw_batch(corners + count);
    }
}

} // namespace

[[gnu::hot]] void draw_subdivided(Pass& pass, const Face* const* face, const Face* const* end,
                                  const Vertex* vertices) {
    batch.far = pass.distances.far;
    batch.max_warp = pass.surface.max_warp;
    batch.pass = &pass;
    batch.next_point = batch.points;
    batch.next_face = batch.faces;
    while (face != end) {
        add(pass, **face++, vertices);
        if (face == end || batch.next_point > batch.points + Batch::between_faces ||
            (*face)->sorts_by_middle() != batch.sorts_by_middle)
            draw_batch(batch.points);
    }
}

} // namespace epok::mesh
