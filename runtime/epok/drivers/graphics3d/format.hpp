// A cooked mesh, as `psxtask-assets` writes it.
#pragma once

#include <stdint.h>

namespace epok::mesh {

/// In the mesh's units.
struct alignas(4) Sphere {
    int16_t x, y, z;
    uint16_t radius;
};

/// Three words, packed so that each reaches its GTE register with few instructions.
struct Vertex {
    /// 16 bits each of x and y.
    uint32_t xy;
    /// 16 bits of z, then 8 each of the normal's x and y, where 127 is 1.
    uint32_t z_normal;
    /// 8 bits each of red, green and blue, where 128 is 1, then the normal's z.
    uint32_t color_normal;
};

/// A texture's place in its page: its top left texel, and 256 less its width and its height.
struct alignas(4) Patch {
    uint8_t u, v, spare_width, spare_height;

    uint32_t bits() const { return __builtin_bit_cast(uint32_t, *this); }
};

/// A triangle, counter-clockwise from the front. Each corner has a byte of u and a byte of v.
struct Face {
    /// The indices of its vertices, at bits 4, 12 and 24, from where they become addresses soonest.
    uint32_t corners;
    /// The texels of the chunk's `patch`. The renderer works them out when that changes.
    mutable uint32_t texels_ab;
    mutable uint16_t texels_c;
    /// In 256ths of the texture.
    uint16_t uv_c;
    uint32_t uv_ab;

    uint32_t vertex(int corner) const { return corners >> (corner ? 12 * corner : 4) & 0xff; }
    uint32_t texel(int corner) const {
        return corner == 2 ? texels_c : texels_ab >> 16 * corner & 0xffff;
    }
};

struct Material {
    enum Flag : uint16_t { unlit = 1, billboard = 2, two_sided = 4 };

    /// An asset's id, or 0.
    uint32_t texture;
    /// An `epok::Blend`.
    uint16_t blend;
    uint16_t flags;

    bool operator==(const Material& other) const {
        return __builtin_bit_cast(uint64_t, *this) == __builtin_bit_cast(uint64_t, other);
    }
};

/// Triangles of one material that lie close together. Chunks of one material are adjacent.
struct Chunk {
    static constexpr uint32_t max_vertices = 64, max_faces = 128;

    /// A billboard turns about its centre.
    Sphere bounds;
    Material material;
    uint16_t vertex_count, face_count;
    /// Bytes from the mesh's header to the vertices, which the faces follow.
    uint32_t offset;
    /// Where the texture that it was last drawn with lies.
    mutable Patch patch;
};

/// The chunks follow it.
struct Header {
    /// The middle of its bounds, and how far it reaches from its origin.
    int16_t center[3];
    uint16_t reach;
    uint32_t chunk_count;
    uint16_t largest_chunk_radius;
    /// A metre is two to this power of the mesh's units.
    uint8_t unit_shift;
    /// Whether the mesh has no height, as a plane has none.
    bool lies_flat;

    const Chunk* begin() const { return reinterpret_cast<const Chunk*>(this + 1); }
    const Chunk* end() const { return begin() + chunk_count; }

    const Vertex* vertices(const Chunk& chunk) const {
        return reinterpret_cast<const Vertex*>(reinterpret_cast<uintptr_t>(this) + chunk.offset);
    }

    /// A length in the mesh's units, as raw metres.
    int32_t metres(int32_t units) const { return units * 4096 >> unit_shift; }
};

static_assert(sizeof(Vertex) == 12 && sizeof(Face) == 16);
static_assert(sizeof(Chunk) == 28 && sizeof(Header) == 16);

} // namespace epok::mesh
