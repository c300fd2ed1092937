#include "epok/drivers/graphics3d/renderer.hpp"

#include "epok/core/report.hpp"
#include "epok/drivers/graphics3d/fog.hpp"
#include "epok/drivers/graphics3d/light_components.hpp"
#include "epok/drivers/graphics3d/meshes.hpp"
#include "epok/drivers/graphics3d/subdivision.hpp"
#include "epok/graphics3d/aspect.hpp"

namespace epok::mesh {
namespace {

using gte::Control;
using raw::product;

constinit Refusals uncut_meshes;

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

/// Whether a material is drawn in the same way on both.
[[gnu::always_inline]] inline bool look_alike(const MeshComponent& a, const MeshComponent& b) {
    return a.texture.key() == b.texture.key() && a.color.x == b.color.x && a.color.y == b.color.y &&
           a.color.z == b.color.z && a.blend == b.blend && a.unlit == b.unlit &&
           a.two_sided == b.two_sided && a.fogged == b.fogged;
}

} // namespace

[[gnu::cold]] Renderer::Renderer(Frame& frame, const CameraComponent* camera,
                                 const FogComponent* fog)
    : fog(fog), max_warp(camera ? raw::clamp(camera->max_warp, 1, 64) : 4) {
    pass.frame = &frame;
    pass.depths = frame.depths();
    pass.focal_length = view.focal_length;
    gte::write<Control::screen_x>(View::half_width << 16, View::half_height << 16,
                                  view.focal_length);

    // On the screen, an edge of length l at distance z drifts by at most (l / z)^2 * `worst` / 4.
    const int32_t worst = View::half_width + View::half_height + view.focal_length * 3 / 4;
    const uint32_t square = 16 * worst / max_warp;
    uint32_t root = 48;
    for (int step = 0; step < 3; ++step) root = (root + square / root) / 2;
    warp_distance = root + 1;
}

[[gnu::hot]] void Renderer::draw(Instance& next, Observer next_observer) {
    const Header& mesh = *next.mesh;
    const MeshComponent& owner = *next.component;
    if (mesh.flags & Header::has_rig && scene3d.pose) scene3d.pose(owner, mesh);
    if (lighting.varies) {
        scene3d.light_driver->choose(mesh, *next.to_world, lighting);
        turn(next);
        material = nullptr;
    }
    if (!component || !look_alike(*component, owner)) material = nullptr;
    if (!material || next.coarseness != coarseness) use_units(next.coarseness, owner.fogged);
    instance = &next, component = &owner, observer = next_observer;

    Depths& depths = pass.depth_of;
    depths.z_scale = product(view.depth_scale << next.coarseness, next.depths.scale);
    depths.bias_scale = product(depths.z_scale, next.scale) >> (next.coarseness + mesh.bias_shift);
    depths.offset = (next.depths.offset + View::depth_margin) * view.depth_scale;
    pass.surface.flip = next.flip;

    gte::write<Control::light_directions>(next.light_directions);
    load_transform(next);
    static constexpr Sphere own_origin{};
    if (owner.billboard) face_screen(own_origin);
    if (mesh.scenery_offset) return generated::scenery_driver->draw(*this, next);
    for (const Chunk& chunk : mesh) draw_chunk(chunk);
}

[[gnu::hot, gnu::noinline]] void Renderer::draw_chunk(const Chunk& chunk) {
    const uint32_t face_count = chunk.face_count, vertex_count = chunk.vertex_count;
    pass.room = pass.frame->reserve(face_count * Surface::max_words, face_count);
    if (!pass.room) return;
    if (!material || *material != chunk.material) use(chunk.material);
    const bool turns = chunk.material.flags & Material::billboard && !component->billboard;
    if (turns) face_screen(chunk.bounds);

    const Vertex* const vertices = instance->mesh->vertices(chunk);
    const auto* faces = reinterpret_cast<const Face*>(vertices + vertex_count);
    int32_t unwarped = (chunk.longest_edge * instance->unit >> 12) * warp_distance >> 3;
    if (!pass.surface.is_textured()) {
        unwarped = unwarped * 3 >> 3;
    } else if (chunk.patch.bits() != pass.surface.patch.bits()) {
        chunk.patch = pass.surface.patch;
        map_texels(chunk.patch, faces, faces + face_count);
    }
    pass.distances.unwarped = raw::max(unwarped, pass.distances.projectable);

    project(pass, vertices, vertices + vertex_count);
    FaceLists lists;
    const Face** const end = write_faces(pass, faces, faces + face_count, lists);
    if (observer && chunk.occluder_count) observer(chunk, lists, end);
    if (end != lists.deferred)
        generated::draw_deferred(pass, lists.deferred, end, vertices, vertex_count);
    pass.frame->commit(pass.room);
    if (turns) load_transform(*instance);
}

[[gnu::hot, gnu::noinline]] void Renderer::load_transform(const Instance& instance) {
    const auto [x, y, z] = instance.origin;
    const int shift = instance.coarseness;
    gte::write<Control::rotation>(instance.matrix);
    gte::write<Control::translation>(x >> shift, y >> shift, z >> shift);
}

[[gnu::cold, gnu::noinline]] void Renderer::use_units(int shift, bool is_fogged) {
    coarseness = shift;
    Distances& distances = pass.distances;
    distances.near = raw::max((2 * frustum.near >> shift) + 1, 2) >> 1;
    distances.far = frustum.far >> shift;
    distances.projectable = raw::max(distances.near, (view.focal_length >> 1) + 1);
    distances.fog_start = INT32_MAX;
    pass.fog = fog && is_fogged ? scene3d.fog_driver : nullptr;
    if (pass.fog) pass.fog->measure(pass, *fog, shift);
}

/// Has the GTE turn the mesh to the screen about a point of it, which stays where it is.
[[gnu::cold, gnu::noinline]] void Renderer::face_screen(const Sphere& pivot) const {
    const Point place = transformed(pivot);
    int32_t entries[3];
    for (int axis = 0; axis < 3; ++axis)
        entries[axis] =
            product(instance->lengths[axis], instance->mesh->metres(4096)) >> coarseness;
    const auto [x, y, z] = entries;
    const uint32_t across = uint16_t(aspect::narrowed(instance->flip ? -x : x));
    // These words hold the matrix's entries in pairs. View space has +Y down and +Z ahead.
    const bool flat = instance->mesh->flags & Header::lies_flat;
    gte::write<Control::rotation>(across, 0, flat ? z << 16 : uint16_t(-y));
    gte::write<Control::rotation, 3>(flat ? -y << 16 : 0);
    gte::write<Control::rotation, 4>(flat ? 0 : -z);
    gte::write<Control::translation>(0, 0, 0);
    const Point moved = transformed(pivot);
    gte::write<Control::translation>(place.x - moved.x, place.y - moved.y, place.z - moved.z);
}

[[gnu::cold, gnu::noinline]] void Renderer::use(const Material& next) {
    material = &next;
    const Asset* texture = find_asset(component->texture ? component->texture.key() : next.texture);
    const Blend blend = component->blend == Blend::Opaque ? Blend(next.blend) : component->blend;
    const bool is_unlit = component->unlit || next.flags & Material::unlit;
    lighting.shine(component->color, is_unlit, texture);
    project = project_vertices;
    if (generated::scenery_driver && is_unlit && texture)
        project = generated::scenery_driver->unlit_loop(*component, pass);

    Surface& surface = pass.surface;
    surface.code = texture ? Surface::Textured::code : Surface::Plain::code;
    surface.both_sides = -(component->two_sided || next.flags & Material::two_sided);
    // An opaque triangle ignores its own blending, which leaves that free for its haze.
    uint32_t blending = gpu::blending(gpu::Blend::add);
    if (blend != Blend::Opaque) {
        surface.code |= gpu::semi_transparent;
        blending = gpu::blending(gpu::Blend((uint32_t(blend) - 1) % 4));
    }

    // Only colours and fog drift on a plain triangle, which shows much less.
    surface.max_warp = texture ? max_warp : 8 * max_warp;
    surface.haze = 0;
    surface.page = gpu::draw_mode(blending);
    if (texture) {
        if (EPOK_DEVELOPMENT && component->texture &&
            instance->mesh->flags & Header::has_uncut_repeats && uncut_meshes.add())
            platform::print(Severity::Warning,
                            "a component's texture cannot repeat across a mesh that has none: set "
                            "`repeating = true` in its settings");
        const TexturePlacement& place = texture->texture;
        surface.patch = {place.u, place.v, uint8_t(-place.width), uint8_t(-place.height)};
        surface.palette = place.palette << 16;
        surface.page = (place.page | blending) << 16;
    }
    if (pass.fog) pass.fog->prepare(pass, blend, texture);
}

} // namespace epok::mesh
