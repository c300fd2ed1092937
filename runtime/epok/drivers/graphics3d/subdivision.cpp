// The GPU spreads a texture evenly between corners, where perspective would not, so edges that
// recede are divided. Whether and where depends on the edge alone, so its two triangles agree.
#include "epok/drivers/graphics3d/subdivision.hpp"

#include "epok/drivers/graphics3d/clipping.hpp"
#include "epok/drivers/graphics3d/fog.hpp"
#include "epok/graphics3d/raw.hpp"

namespace epok::mesh {
namespace {

/// One division on the way from a face to the piece in hand.
struct Division {
    Projected middle;
    /// The half that has yet to be drawn is (`middle`, `b`, `c`). `b` is null once it is begun.
    const Projected *b, *c;
    int16_t ab, bc, ca;
};

/// All that splitting reads more than once. It takes the scratchpad over from the chunk's vertices.
struct Workspace {
    Surface surface;
    Pass* pass;
    /// Null unless the fog reaches the face.
    const FogDriver* fog;
    int32_t far;
    /// A piece's depth in the frame is `z * z_scale + offset >> 16`.
    int32_t z_scale, offset;
    uint32_t *depths, *room;
    const uint32_t* last_room;
    Projected corners[max_clipped_corners];
    /// Enough for a triangle from the near plane to the far one, at the least `max_warp`.
    Division divisions[26];
};
static_assert(sizeof(Workspace) <= sizeof(Projected) * Chunk::max_vertices);

Workspace& work() { return *reinterpret_cast<Workspace*>(projected_vertices()); }

/// An edge's length on the screen if it must be split, and otherwise 0.
[[gnu::noinline]] int32_t urge_to_split(const Projected& a, const Projected& b) {
    const int32_t span = raw::abs(a.fine_z() - b.fine_z()), sum = a.fine_z() + b.fine_z();
    // It must go away from the camera by more than a sixteenth of its distance.
    if (span * 33 <= sum) return 0;
    const int32_t pixels = raw::abs(a.x() - b.x()) + raw::abs(a.y() - b.y());
    // The texture at its middle is adrift by half of pixels * span / sum.
    return pixels * span > 2 * work().surface.max_warp * sum ? pixels : 0;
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
    middle.put(mix(far.x(), near.x()), mix(far.y(), near.y()), z, work().far);
    middle.color = color;
    middle.texel = texel;
}

[[gnu::always_inline]] inline void draw_piece(const Projected& a, const Projected& b,
                                              const Projected& c) {
    Workspace& state = work();
    if (state.room > state.last_room) [[unlikely]]
        return state.pass->frame->drop(1);
    const int32_t z = raw::max(raw::max(a.z(), b.z()), c.z());
    const int32_t depth = (z * state.z_scale + state.offset) >> 16;
    uint32_t& entry = state.depths[raw::clamp(depth, 0, Frame::depth_count - 1)];
    state.room = state.fog ? state.fog->write_triangle(state.room, entry, *state.pass, a, b, c)
                           : write_triangle(state.room, entry, state.surface, a, b, c);
}

/// Divides the longest edge that warps, until none does. `ab`, `bc` and `ca` are the edges' urges.
[[gnu::noinline]] void split(const Projected* a, const Projected* b, const Projected* c) {
    int32_t ab = urge_to_split(*a, *b), bc = urge_to_split(*b, *c), ca = urge_to_split(*c, *a);
    Division* const first = work().divisions;
    for (Division* next = first;;) {
        if (!(a->place_and_z & b->place_and_z & c->place_and_z & Projected::outside)) {
            if ((ab | bc | ca) != 0 &&
                next != first + sizeof(Workspace::divisions) / sizeof *next) {
                const auto rotate = [](auto& first, auto& second, auto& third) {
                    const auto was_first = first;
                    first = second, second = third, third = was_first;
                };
                while (ab < bc || ab < ca) rotate(a, b, c), rotate(ab, bc, ca);

                Division& division = *next++;
                divide(*a, *b, division.middle);
                division.b = b, division.c = c, division.bc = bc;
                division.ab = urge_to_split(division.middle, *b);
                b = &division.middle;
                ab = urge_to_split(*a, *b);
                division.ca = bc = urge_to_split(*b, *c);
                continue;
            }
            draw_piece(*a, *b, *c);
        }
        for (;; --next) {
            if (next == first) return;
            if (next[-1].b) break;
        }
        Division& division = next[-1];
        a = &division.middle, b = division.b, c = division.c;
        ab = division.ab, bc = division.bc, ca = division.ca;
        division.b = nullptr;
    }
}

/// Projected vertices would not do, since those behind the camera have lost their distance.
[[gnu::cold, gnu::noinline]] int32_t middle_distance(const Face& face, const Vertex* vertices) {
    int32_t nearest = INT32_MAX, farthest = INT32_MIN;
#pragma GCC unroll 1
    for (int corner = 0; corner < 3; ++corner) {
        transform(vertices[face.vertex(corner)]);
        const int32_t z = gte::read<gte::Data::mac3>();
        nearest = raw::min(nearest, z), farthest = raw::max(farthest, z);
    }
    return (nearest + farthest) >> 1;
}

void draw_face(const Pass& pass, const Face& face, const Vertex* vertices,
               const Projected* projected) {
    Workspace& state = work();
    Projected* const corners = state.corners;
    uint32_t places = 0;
    state.fog = nullptr;
#pragma GCC unroll 1
    for (int corner = 0; corner < 3; ++corner) {
        const uint32_t index = face.vertex(corner), texel = face.texel(corner);
        const uint32_t xy = projected[index].xy, color = projected[index].color;
        Projected& point = corners[corner];
        places |= point.place_and_z = projected[index].place_and_z;
        point.xy = xy, point.color = color;
        point.texel = (texel & 0xff) << 7 | (texel & 0xff00) << 15 | 0x00400040;
        if (point.z() > pass.distances.fog_start)
            (state.fog = pass.fog)->remove(pass, vertices[index], point);
    }
    const int count = places & Projected::needs_clipping ? clip(pass, face, vertices, corners) : 3;

    state.z_scale = pass.depth_of.z_scale;
    state.offset = face.bias * pass.depth_of.bias_scale + pass.depth_of.offset;
    // The parts of a face that sorts by its middle all take its depth, as the cooker expects.
    if (face.sorts_by_middle()) {
        state.offset += middle_distance(face, vertices) * state.z_scale;
        state.z_scale = 0;
    }
    for (const Projected* c = corners + 2; c < corners + count; ++c) split(corners, c - 1, c);
}

} // namespace

void draw_split(Pass& pass, const Face* const* face, const Face* const* end, const Vertex* vertices,
                uint32_t vertex_count) {
    Projected projected[Chunk::max_vertices];
    for (uint32_t index = 0; index < vertex_count; ++index)
        projected[index].copy(projected_vertices()[index]);

    Workspace& state = work();
    state.surface.code = pass.surface.code, state.surface.max_warp = pass.surface.max_warp;
    state.surface.palette = pass.surface.palette, state.surface.page = pass.surface.page;
    state.pass = &pass;
    state.far = pass.distances.far;
    state.depths = pass.depths, state.room = pass.room;
    state.last_room = pass.frame->limit() - Surface::max_words;
    for (; face != end; ++face) draw_face(pass, **face, vertices, projected);
    pass.room = state.room;
}

[[gnu::cold]] void draw_whole(Pass& pass, const Face* const* face, const Face* const* end,
                              const Vertex* vertices, uint32_t) {
    for (; face != end; ++face) {
        Projected corners[max_clipped_corners];
#pragma GCC unroll 1
        for (int corner = 0; corner < 3; ++corner)
            corners[corner].copy(projected_vertices()[(*face)->vertex(corner)]);
        const Projected* const last = corners + clip(pass, **face, vertices, corners);
        for (const Projected* c = corners + 2; c < last; ++c) {
            if (pass.room + Surface::max_words > pass.frame->limit()) return pass.frame->drop(1);
            const int32_t z = raw::max(raw::max(corners->z(), c[-1].z()), c->z());
            const Depths& depth_of = pass.depth_of;
            const int32_t depth =
                (z * depth_of.z_scale + (*face)->bias * depth_of.bias_scale + depth_of.offset) >>
                16;
            uint32_t& entry = pass.depths[raw::clamp(depth, 0, Frame::depth_count - 1)];
            Surface plain{};
            plain.page = pass.surface.page;
            pass.room = write_triangle(pass.room, entry, plain, *corners, c[-1], *c);
        }
    }
}

} // namespace epok::mesh
