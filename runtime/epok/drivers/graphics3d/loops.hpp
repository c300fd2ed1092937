// The renderer's two inner loops, and the data that they read. `loops.S` shares these layouts.
#pragma once

#include "epok/drivers/frame.hpp"
#include "epok/drivers/graphics3d/format.hpp"
#include "nugget/gte.hpp"

namespace epok {
struct FogDriver;
}

namespace epok::mesh {

namespace gpu = nugget::gpu;
namespace gte = nugget::gte;

/// How far a corner may lie off the screen and still keep its triangle within the GPU's limits.
inline constexpr int32_t guard_x = 320, guard_y = 120;

/// A vertex on the screen.
struct Projected {
    enum Place : uint32_t {
        too_far = 1 << 0,
        below = 1 << 1,
        above = 1 << 2,
        right = 1 << 3,
        left = 1 << 4,
        too_near = 1 << 5,
        /// A triangle whose corners share one of those is not drawn.
        outside = (1 << 6) - 1,
        /// Past the guard, or nearer than the GTE can divide by. `xy` is only on the right side.
        needs_clipping = 1 << 6,
        /// So near that the chunk's edges may need splitting.
        may_warp = 1 << 7,
    };

    uint32_t xy;
    uint32_t color;
    union {
        /// The colour of the fog in front of it. The top byte means nothing.
        uint32_t haze;
        /// While it is being clipped and split: 15 bits each of u and v, 7 of them a fraction.
        uint32_t texel;
        /// While its faces are tested against other meshes: see `occluders.cpp`.
        uint32_t sides_met;
    };
    /// Its `Place`, and in the top half its distance ahead. The bits between may hold a fraction.
    uint32_t place_and_z;

    /// How many bits of that fraction are used.
    static constexpr int fine_bits = 3;

    /// Word by word, where compiling for size would call `memcpy`.
    void copy(const Projected& other) {
        xy = other.xy, color = other.color, haze = other.haze, place_and_z = other.place_and_z;
    }

    int32_t x() const { return int16_t(xy); }
    int32_t y() const { return int32_t(xy) >> 16; }
    int32_t z() const { return place_and_z >> 16; }
    int32_t fine_z() const { return place_and_z >> (16 - fine_bits); }

    /// Puts it at a pixel within the guard.
    [[gnu::noinline]] void put(int32_t x, int32_t y, int32_t fine_z, int32_t far) {
        xy = gpu::xy(x, y);
        place_and_z = fine_z << (16 - fine_bits) | (fine_z >> fine_bits > far) * too_far |
                      (x < 0) * left | (x > gpu::screen_width) * right | (y < 0) * above |
                      (y > gpu::screen_height) * below;
    }
};

/// The current chunk's vertices are in the scratchpad, the only memory that reads at full speed.
inline Projected* projected_vertices() { return reinterpret_cast<Projected*>(0x1f800000); }
static_assert(sizeof(Projected) * Chunk::max_vertices == 1024);

/// Distances ahead of the camera, in the units that the GTE gives for the current mesh.
struct Distances {
    int32_t near, far;
    /// The least that the GTE projects, and not less than `near`.
    int32_t projectable;
    /// No edge of the current chunk warps from here on. It is not less than `projectable`.
    int32_t unwarped;
    /// Past `fog_start`, and for `fog_range`, fog grows by `fog_scale` to 4096 << 16.
    int32_t fog_start, fog_range, fog_scale;
};

/// A face's depth in the frame is `z * z_scale + bias * bias_scale + offset >> 16`.
struct Depths {
    int32_t z_scale, bias_scale, offset;
};

/// How the triangles of the current material are drawn.
struct Surface {
    using Plain = gpu::ShadedPolygon<3>;
    using Textured = gpu::ShadedTexturedPolygon<3>;

    /// The most words that one triangle takes: two packets, each with its tag.
    static constexpr uint32_t max_words = 2 + (sizeof(Textured) + sizeof(Plain)) / 4;

    /// The GPU command, which the GTE carries along in each colour's top byte.
    uint32_t code;
    /// In the top half, where texture coordinate words carry them. With no texture, `page` is a
    /// whole `draw_mode` instead.
    uint32_t palette, page;
    /// A texture can only be darkened towards fog, so a second triangle adds the fog's own colour.
    /// This is that colour in 15 bits, or 0 if there is no need.
    uint32_t haze;
    /// With `winding ^ flip | both_sides` negative, a triangle is drawn.
    int32_t flip, both_sides;
    /// The pixels by which a triangle's surface may drift from true perspective.
    int32_t max_warp;
    /// Where the texture is in its page.
    Patch patch;

    bool is_textured() const { return code & (Textured::code ^ Plain::code); }
};

/// All that drawing a chunk needs beside the GTE's registers.
struct Pass {
    /// The frame's ordering table, and the room reserved in it, which the loops move on.
    uint32_t *depths, *room;
    Distances distances;
    Depths depth_of;
    Surface surface;
    Frame* frame;
    /// Null for a mesh that is not fogged.
    const FogDriver* fog;
    int32_t focal_length;
};
static_assert(sizeof(Distances) == 28 && sizeof(Depths) == 12 && sizeof(Surface) == 32 &&
              Frame::depth_count == 2048 && Chunk::max_faces == 128);

/// What became of a chunk's faces, in their order.
struct FaceLists {
    /// Those that need clipping or may need splitting.
    const Face* deferred[Chunk::max_faces];
    /// The address after each one that was drawn, but not in a quad, and then null.
    const Face* after_drawn[Chunk::max_faces + 1];
};

/// Has the GTE work out where a vertex is in view space.
[[gnu::always_inline]] inline void transform(const Vertex& vertex) {
    gte::write<gte::Data::vxy0>(vertex.xy);
    gte::write<gte::Data::vz0>(vertex.z_normal);
    gte::run<gte::Command::transform>();
}

/// Projects, lights and fogs one or more vertices into `projected_vertices()`.
void project_vertices(const Pass& pass, const Vertex* first,
                      const Vertex* end) asm("epok_project_vertices");

/// As `project_vertices`, but with no light and no fog, so each keeps its own colour.
void project_unlit_vertices(const Pass& pass, const Vertex* first,
                            const Vertex* end) asm("epok_project_unlit_vertices");

/// Draws those of the faces that can be seen and need no care. Gives the end of `lists.deferred`.
const Face** write_faces(Pass& pass, const Face* first, const Face* end,
                         FaceLists& lists) asm("epok_write_faces");

} // namespace epok::mesh
