#include "epok/drivers/graphics3d/chunk.hpp"

#include "epok/drivers/graphics3d/subdivision.hpp"

namespace epok::mesh {
namespace {

/// Turns the faces' texture coordinates into texels. Most meshes need it once.
[[gnu::noinline]] void map_texels(const Patch patch, const Face* face, const Face* end) {
    const uint32_t width = 256 - patch.spare_width, height = 256 - patch.spare_height;
    const auto* uvs = reinterpret_cast<const Uv*>(end);
    for (; face != end; ++face) {
        auto* out = reinterpret_cast<uint8_t*>(&face->texels_ab);
        for (const uint8_t index : face->uvs) {
            const Uv uv = uvs[index];
            *out++ = patch.u + (uv.u * width >> 16);
            *out++ = patch.v + (uv.v * height >> 16);
        }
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
