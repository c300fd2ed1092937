#include "epok/drivers/graphics3d/chunk.hpp"

#include "epok/drivers/graphics3d/subdivision.hpp"

namespace epok::mesh {
namespace {

/// Turns the faces' texture coordinates into texels. Most meshes need it once.
void map_texels(const Patch& patch, const Face* face, const Face* end) {
    const uint32_t width = 256 - patch.spare_width, height = 256 - patch.spare_height;
    const uint32_t origin = gpu::uv(patch.u, patch.v) * 0x10001;
    const auto two_texels = [=](uint32_t uvs) {
        constexpr uint32_t lows = 0x00ff00ff;
        return ((width * (uvs & lows) >> 8 & lows) | (height * (uvs >> 8 & lows) & ~lows)) + origin;
    };
    for (; face != end; ++face) {
        face->texels_ab = two_texels(face->uv_ab);
        face->texels_c = two_texels(face->uv_c);
    }
}

} // namespace

void draw_chunk(Pass& pass, const Chunk& chunk, const Vertex* vertices) {
    const uint32_t face_count = chunk.face_count;
    pass.room = pass.frame->reserve(face_count * Surface::max_words, face_count);
    if (!pass.room) return;

    const Vertex* const vertices_end = vertices + chunk.vertex_count;
    const auto* faces = reinterpret_cast<const Face*>(vertices_end);
    if (pass.surface.is_textured() && chunk.patch.bits() != pass.surface.patch.bits()) {
        chunk.patch = pass.surface.patch;
        map_texels(chunk.patch, faces, faces + face_count);
    }

    project_vertices(pass, vertices, vertices_end);
    const Face* deferred[Chunk::max_faces];
    const Face** const end =
        write_faces(pass, faces, faces + face_count, projected_vertices(), deferred);
    pass.frame->commit(pass.room);
    if (end != deferred) draw_subdivided(pass, deferred, end, vertices);
}

} // namespace epok::mesh
