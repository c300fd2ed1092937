#pragma once

#include "epok/drivers/graphics3d/loops.hpp"

namespace epok::mesh {

/// Draws faces of the current chunk with care: cut off at the near plane and at the GPU's limits,
/// and split until their texture follows perspective. It overwrites the projected vertices.
void draw_split(Pass& pass, const Face* const* first, const Face* const* end,
                const Vertex* vertices, uint32_t vertex_count);

/// As `draw_split`, but it only cuts them off. It is for a game that has nothing to show the drift:
/// no texture, no fog, and just one mesh, which is built in.
void draw_whole(Pass& pass, const Face* const* first, const Face* const* end,
                const Vertex* vertices, uint32_t vertex_count);

/// Writes the packet of a triangle whose corners hold their texels, links it to an entry of the
/// ordering table, and gives its end.
[[gnu::always_inline]] inline uint32_t* write_triangle(uint32_t* tag, uint32_t& entry,
                                                       const Surface& surface, const Projected& a,
                                                       const Projected& b, const Projected& c) {
    uint32_t* out = tag + 1;
    if (surface.is_textured()) {
        const auto put = [&out](const Projected& corner, uint32_t attribute) {
            *out++ = corner.color, *out++ = corner.xy;
            *out++ = (corner.texel >> 7 & 0xff) | (corner.texel >> 15 & 0xff00) | attribute;
        };
        put(a, surface.palette), put(b, surface.page), put(c, 0);
    } else {
        const auto put = [&out](const Projected& corner) {
            *out++ = corner.color, *out++ = corner.xy;
        };
        *out++ = surface.page;
        put(a), put(b), put(c);
    }
    Frame::link(entry, tag, out - tag - 1);
    return out;
}

} // namespace epok::mesh

namespace epok::generated {
/// `mesh::draw_split` or `mesh::draw_whole`.
extern decltype(mesh::draw_split)* const draw_deferred;
} // namespace epok::generated
