// A cooked mesh, as `psxtask-assets` writes it. A test there checks this file against its own.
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

/// A point of a texture, in 65,536ths of its width and height.
struct alignas(4) Uv {
    uint16_t u, v;
};

/// A triangle, counter-clockwise from the front.
struct Face {
    /// The depth that stands for it. The values are the shifts that the inner loop needs.
    enum Key : uint16_t {
        /// Halfway between its nearest and its farthest corner, also when it is subdivided.
        middle = 1,
        /// The farthest corner of each part that is drawn.
        farthest = 16,
    };

    /// Two adjacent faces, (a, b, c) and (d, c, b), may be drawn as one quad. Both are `farthest`,
    /// and take the farthest of all four corners when they are.
    enum Half : uint32_t { first_half = 1, second_half = 2 };

    /// The indices of its vertices, at bits 4, 12 and 24, from where they become addresses soonest,
    /// and its `Half` if it is one.
    uint32_t corners;
    /// A byte of u and a byte of v for each corner, in the chunk's `patch`. The renderer works them
    /// out when that changes.
    mutable uint32_t texels_ab;
    mutable uint16_t texels_c;
    /// What to add to its depth; see `Header::bias_shift`. The low 5 bits are also its `Key`.
    int16_t bias;
    /// Indices among the chunk's `Uv`s.
    uint8_t uvs[3];
    /// Occluders of a mesh that have the same number here, but for 0, lie in the same plane.
    uint8_t plane;

    uint32_t vertex(int corner) const { return corners >> (corner ? 12 * corner : 4) & 0xff; }
    uint32_t texel(int corner) const {
        return corner == 2 ? texels_c : texels_ab >> 16 * corner & 0xffff;
    }
    /// The other half of its quad, or itself.
    const Face& partner() const {
        return corners & first_half ? this[1] : corners & second_half ? this[-1] : *this;
    }
    bool sorts_by_middle() const { return bias & middle; }
};

struct Material {
    enum Flag : uint16_t { unlit = 1, billboard = 2, two_sided = 4 };

    /// An asset's id, or 0.
    uint32_t texture;
    /// An `epok::Blend`.
    uint16_t blend;
    uint16_t flags;

    bool operator==(const Material&) const = default;
};

/// Triangles of one material that lie close together. Chunks of one material are adjacent.
struct Chunk {
    static constexpr uint32_t max_vertices = 64, max_faces = 128;

    /// A billboard turns about its centre.
    Sphere bounds;
    /// Of the box around it, which has the same centre.
    int16_t half_size[3];
    uint16_t longest_edge;
    Material material;
    uint8_t vertex_count, face_count;
    /// How many of its first faces are large enough to be tested against other meshes.
    uint8_t occluder_count;
    uint8_t padding;
    /// Bytes from the mesh's header to the vertices, which the faces and then the `Uv`s follow.
    uint32_t offset;
    /// Where the texture that it was last drawn with lies.
    mutable Patch patch;
};

/// Along the mesh's axes, in its units.
struct Extent {
    int16_t min[3], max[3];
};

/// A set of cells. The bit after the last cell's stands for all that is outside the mesh's box.
struct CellSet {
    uint32_t halves[2];

    bool has(uint32_t cell) const { return halves[cell / 32] >> cell % 32 & 1; }
};

/// A run of chunks that lie close together.
struct Group {
    Sphere bounds;
    /// The cells from within which its faces can be seen.
    CellSet cells;
    uint32_t chunk_count;
};

/// One of the boxes into which walls, floors and ceilings divide a mesh.
struct Cell {
    Extent extent;
    uint16_t first_portal, portal_count;
};

/// A rectangle around all that is open of the side between two cells, seen from one of them.
struct Portal {
    /// Flat along `axis`.
    Extent extent;
    uint8_t target, axis;
    /// 1 or -1: the way along the axis that leads through it.
    int16_t direction;
};

/// What tells which chunks of a large mesh can be seen. The groups, cells and portals follow it.
struct Scenery {
    static constexpr uint32_t max_cells = 63;

    uint32_t group_count, cell_count;

    const Group* groups() const { return reinterpret_cast<const Group*>(this + 1); }
    const Cell* cells() const { return reinterpret_cast<const Cell*>(groups() + group_count); }
    const Portal* portals() const { return reinterpret_cast<const Portal*>(cells() + cell_count); }
};

/// The chunks follow it.
struct Header {
    enum Flag : uint16_t {
        /// It has no height, as a plane has none.
        lies_flat = 1,
        has_occluders = 2,
        /// Some face is not an occluder.
        has_details = 4,
        /// The order of its own faces matters, so it needs a range of depths.
        hides_itself = 8,
        /// A texture would repeat across a face that has none, and so was not cut.
        has_uncut_repeats = 16,
        /// `Scene3D::pose` must move its vertices before it is drawn.
        has_rig = 32,
    };

    uint32_t chunk_count;
    /// The box around it.
    int16_t center[3];
    uint16_t half_size[3];
    /// How far it reaches from its origin.
    uint16_t reach;
    uint16_t largest_chunk_radius;
    /// The range of its faces' biases.
    int16_t min_bias, max_bias;
    uint16_t flags;
    /// A metre is two to this power of the mesh's units.
    uint8_t unit_shift;
    /// A raw metre is two to this power of the units of its biases.
    uint8_t bias_shift;
    /// Bytes from here to its `Scenery`, or 0 if it has too few chunks to need one.
    uint32_t scenery_offset;
    /// Bytes from here to a form of the mesh with fewer triangles, or 0.
    uint32_t simpler_offset;
    /// The raw metres by which that form may differ from the first.
    uint32_t simpler_error;

    template <class T> const T* at(uint32_t offset) const {
        return reinterpret_cast<const T*>(reinterpret_cast<uintptr_t>(this) + offset);
    }

    const Scenery& scenery() const { return *at<Scenery>(scenery_offset); }

    const Chunk* begin() const { return reinterpret_cast<const Chunk*>(this + 1); }
    const Chunk* end() const { return begin() + chunk_count; }

    const Vertex* vertices(const Chunk& chunk) const { return at<Vertex>(chunk.offset); }

    /// A length in the mesh's units, as raw metres.
    int32_t metres(int32_t units) const { return units * 4096 >> unit_shift; }
};

} // namespace epok::mesh
