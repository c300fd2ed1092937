#include "epok/drivers/graphics3d/meshes.hpp"

#include "epok/core/report.hpp"
#include "epok/drivers/graphics3d/chunk.hpp"
#include "epok/drivers/graphics3d/fog.hpp"
#include "epok/drivers/graphics3d/light_components.hpp"
#include "epok/drivers/graphics3d/renderer.hpp"
#include "epok/graphics3d/aspect.hpp"

namespace epok {
namespace mesh {
namespace {

using gte::Control;
using gte::Data;
using raw::product;

static_assert(View::depth_count == Frame::depth_count);

constinit Refusals missing_assets, uncut_meshes;

const Asset* find_asset(uint32_t id) {
    if (id == 0) return nullptr;
    const Asset* asset = assets::find(id);
    if (!asset && missing_assets.add())
        platform::print(Severity::Warning, "a mesh component uses an asset that the scene lacks");
    return asset;
}

uint32_t color_word(const Vector3& color) {
    const auto byte = [](Fixed part) { return raw::clamp(part.raw(), 0, 4095) >> 4; };
    return gpu::rgb(byte(color.x), byte(color.y), byte(color.z));
}

/// How many bits a positive number must lose to fit a signed half.
int excess_bits(uint32_t value) {
    int bits = 0;
    for (value >>= 15; value != 0; value >>= 1) ++bits;
    return bits;
}

void draw_all(Frame& frame) {
    const FogComponent* fog = scene3d.fog();
    const CameraComponent* camera = scene3d.camera();
    if (fog || camera) frame.background = color_word(fog ? fog->color : camera->background);

    Renderer renderer(frame, camera, fog);
    if (scene3d.draw_in_order) return scene3d.draw_in_order(renderer);
    Instance instance;
    for (const MeshComponent& component : scene3d.meshes)
        if (renderer.place(component, instance)) renderer.draw(instance, nullptr);
}

} // namespace

[[gnu::noinline]] bool Frustum::touches(int32_t x, int32_t y, int32_t z, int32_t radius) const {
    return raw::abs(x) <= product(slope_x, z) + product(margin_x, radius) &&
           raw::abs(y) <= product(slope_y, z) + product(margin_y, radius);
}

[[gnu::always_inline]] inline Renderer::Renderer(Frame& frame, const CameraComponent* camera,
                                                 const FogComponent* fog)
    : view(View::current()), frustum(view), fog(fog),
      max_warp(camera ? raw::clamp(camera->max_warp, 1, 64) : 4) {
    if (scene3d.lights.first()) scene3d.light_driver->gather(lighting);
    for (int row = 0; row < 3; ++row)
        for (int axis = 0; axis < 3; ++axis)
            camera_axes.rows[row][axis] = view.rotation.basis[row][axis];
    if (EPOK_PAL)
        for (int16_t& entry : camera_axes.rows[0]) entry = aspect::narrowed(entry);
    pass.frame = &frame;
    pass.depths = frame.depths();
    pass.focal_length = view.focal_length;
    gte::write<Control::screen_x>(View::half_width << 16, View::half_height << 16,
                                  view.focal_length);
}

bool Renderer::place(const MeshComponent& component, Instance& instance) const {
    if (!component.is_enabled() || !component.visible) return false;
    const Asset* asset = find_asset(component.mesh.key());
    if (!asset) return false;
    instance.component = &component;
    instance.mesh = asset->data<Header>();

    const Actor& actor = component.owner();
    const bool attached = actor.attached_to();
    auto& lengths = instance.lengths;
    if (attached) {
        instance.to_world = world_transform(actor);
        const auto& [x, y, z] = instance.to_world.basis;
        for (int axis = 0; axis < 3; ++axis) lengths[axis] = raw::length(x[axis], y[axis], z[axis]);
    } else {
        const auto& [x, y, z] = actor.transform.scale;
        lengths[0] = raw::abs(x.raw()), lengths[1] = raw::abs(y.raw()),
        lengths[2] = raw::abs(z.raw());
    }
    instance.scale = raw::max(raw::max(lengths[0], lengths[1]), lengths[2]);

    // A sphere about the origin holds the mesh however it turns, so this needs no sines.
    const auto [x, y, z] = instance.origin =
        to_view_space(attached ? instance.to_world.origin : actor.transform.position);
    instance.radius = instance.scaled(instance.mesh->reach);
    const int32_t radius = instance.radius;
    if (z + radius < frustum.near || z - radius > frustum.far || !frustum.touches(x, y, z, radius))
        return false;

    if (!attached) instance.to_world = Affine::from(actor.transform);
    int32_t signs = 0;
    for (const Actor* link = &actor; link; link = link->attached_to()) {
        const auto& [x, y, z] = link->transform.scale;
        signs ^= x.raw() ^ y.raw() ^ z.raw();
    }
    instance.flip = signs >> 31;
    const int32_t limit = 2 * (frustum.far + View::depth_margin);
    instance.depths = {4096, -raw::clamp(component.depth_bias.raw(), -limit, limit)};
    return true;
}

void Renderer::draw(const Instance& instance, Observer observer) {
    const Header& mesh = *instance.mesh;
    const MeshComponent& component = *instance.component;
    if (mesh.flags & Header::has_rig && scene3d.pose) scene3d.pose(component, mesh);
    choose_units(instance);
    turn(instance);
    load_transform();
    static constexpr Sphere own_origin{};
    if (component.billboard) face_screen(instance, own_origin);
    if (EPOK_DEVELOPMENT && component.texture && mesh.flags & Header::has_uncut_repeats &&
        uncut_meshes.add())
        platform::print(Severity::Warning, "a component's texture cannot repeat across a mesh that "
                                           "has none: set `repeating = true` in its settings");

    const auto [x, y, z] = instance.origin;
    const bool culls_chunks = mesh.chunk_count > 1 && (z + instance.radius > frustum.far ||
                                                       !frustum.touches(x, y, z, -instance.radius));
    const Material* material = nullptr;
    for (const Chunk *chunk = mesh.begin(), *const end = mesh.end();; ++chunk) {
        if (culls_chunks) chunk = first_visible(chunk, end);
        if (chunk == end) break;
        if (!material || *material != chunk->material)
            use(component, *(material = &chunk->material));

        const bool turns = chunk->material.flags & Material::billboard && !component.billboard;
        if (turns) face_screen(instance, chunk->bounds);
        draw_chunk(pass, *chunk, mesh.vertices(*chunk));
        if (observer && chunk->occluder_count) observer(*chunk);
        if (turns) load_transform();
    }
}

[[gnu::noinline]] void Renderer::load_transform() const {
    gte::write<Control::rotation>(matrix);
    gte::write<Control::translation>(origin.x, origin.y, origin.z);
}

/// As `View::to_view_space`, but by the GTE, which takes the high and low halves in turn.
[[gnu::always_inline]] inline Point Renderer::to_view_space(const Vector3& world) const {
    gte::write<Control::rotation>(camera_axes);
    const auto [x, y, z] = raw::difference(world, view.eye);
    const auto high = [](Fixed value) { return (uint32_t(value.raw()) + 0x8000) >> 16; };
    gte::rotate_finely(high(x), high(y), high(z));
    const Point coarse = result();
    gte::rotate_finely(x.raw(), y.raw(), z.raw());
    const Point fine = result();
    return {(coarse.x << 4) + (fine.x >> 12), (coarse.y << 4) + (fine.y >> 12),
            (coarse.z << 4) + (fine.z >> 12)};
}

[[gnu::noinline]] const Chunk* Renderer::first_visible(const Chunk* chunk, const Chunk* end) const {
    const int32_t largest = largest_chunk;
    const uint32_t span = pass.distances.far + 2 * largest;
    for (; chunk != end; ++chunk) {
        transform(chunk->bounds);
        // This turns most of a large level's chunks away.
        if (uint32_t(gte::read<Data::mac3>() + largest) > span) continue;
        const auto [x, y, z] = result();
        const int32_t radius = (chunk->bounds.radius * unit >> 12) + 1;
        if (z - radius <= pass.distances.far && frustum.touches(x, y, z, radius)) break;
    }
    return chunk;
}

/// Gives the mesh the finest unit of view space at which what can be seen of it fits in 16 bits.
[[gnu::always_inline]] inline void Renderer::choose_units(const Instance& instance) {
    const auto [x, y, z] = instance.origin;
    const int32_t reach =
        instance.radius + raw::max(raw::max(raw::abs(x), raw::abs(y)), raw::abs(z));
    const int32_t horizon = product(frustum.far, raw::max(frustum.slope_x, 4096));
    const int32_t largest = instance.scaled(instance.mesh->largest_chunk_radius);
    const uint32_t farthest = aspect::widened(raw::min(reach, horizon + 2 * largest));
    const uint32_t largest_entry = instance.scaled(4096);
    const int shift = coarseness = excess_bits(farthest | largest_entry);
    origin = {x >> shift, y >> shift, z >> shift};
    largest_chunk = (largest >> shift) + 1;
    unit = (largest_entry >> shift) + 1;

    Distances& distances = pass.distances;
    distances.near = raw::max((2 * frustum.near >> shift) + 1, 2) >> 1;
    distances.far = frustum.far >> shift;
    distances.projectable = raw::max(distances.near, (view.focal_length >> 1) + 1);
    distances.fog_start = INT32_MAX;

    Depths& depths = pass.depth_of;
    depths.z_scale = product(view.depth_scale << shift, instance.depths.scale);
    depths.bias_scale =
        product(depths.z_scale, instance.scale) >> (shift + instance.mesh->bias_shift);
    depths.offset = (instance.depths.offset + View::depth_margin) * view.depth_scale;
    pass.surface.flip = instance.flip;
    pass.fog = fog && instance.component->fogged ? scene3d.fog_driver : nullptr;
}

/// Finds the camera's axes and the lights' directions in the mesh's space.
[[gnu::always_inline]] inline void Renderer::turn(const Instance& instance) {
    const int lost_bits = excess_bits(instance.scale + instance.scale / 256);
    gte::Matrix axes;
    axes.padding = 0;
    for (int axis = 0; axis < 3; ++axis)
        for (int row = 0; row < 3; ++row)
            axes.rows[axis][row] = instance.to_world.basis[row][axis] >> lost_bits;
    gte::write<Control::rotation>(axes);

    const int shift = instance.mesh->unit_shift + coarseness - lost_bits - 1;
    for (int row = 0; row < 3; ++row) {
        const auto& [x, y, z] = camera_axes.rows[row];
        gte::rotate_finely(x, y, z);
        matrix.rows[row][0] = ((gte::read<Data::mac1>() >> shift) + 1) >> 1;
        matrix.rows[row][1] = ((gte::read<Data::mac2>() >> shift) + 1) >> 1;
        matrix.rows[row][2] = ((gte::read<Data::mac3>() >> shift) + 1) >> 1;
    }
    if (instance.component->unlit) return;
    if (lighting.varies) scene3d.light_driver->choose(*instance.mesh, instance.to_world, lighting);
    lighting.aim(instance.lengths, lost_bits);
}

/// Has the GTE turn the mesh to the screen about a point of it, which stays where it is.
[[gnu::noinline]] void Renderer::face_screen(const Instance& instance, const Sphere& pivot) const {
    const Point place = transformed(pivot);
    int32_t entries[3];
    for (int axis = 0; axis < 3; ++axis)
        entries[axis] = product(instance.lengths[axis], instance.mesh->metres(4096)) >> coarseness;
    const auto [x, y, z] = entries;
    const uint32_t across = uint16_t(aspect::narrowed(instance.flip ? -x : x));
    // These words hold the matrix's entries in pairs. View space has +Y down and +Z ahead.
    const bool flat = instance.mesh->flags & Header::lies_flat;
    gte::write<Control::rotation>(across, 0, flat ? z << 16 : uint16_t(-y));
    gte::write<Control::rotation, 3>(flat ? -y << 16 : 0);
    gte::write<Control::rotation, 4>(flat ? 0 : -z);
    gte::write<Control::translation>(0, 0, 0);
    const Point moved = transformed(pivot);
    gte::write<Control::translation>(place.x - moved.x, place.y - moved.y, place.z - moved.z);
}

[[gnu::always_inline]] inline void Renderer::use(const MeshComponent& component,
                                                 const Material& material) {
    const Asset* texture =
        find_asset(component.texture ? component.texture.key() : material.texture);
    const Blend blend = component.blend == Blend::Opaque ? Blend(material.blend) : component.blend;
    lighting.shine(component.color, component.unlit || material.flags & Material::unlit, texture);

    Surface& surface = pass.surface;
    surface.code = texture ? Surface::Textured::code : Surface::Plain::code;
    surface.both_sides = -(component.two_sided || material.flags & Material::two_sided);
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
        const TexturePlacement& place = texture->texture;
        surface.patch = {place.u, place.v, uint8_t(-place.width), uint8_t(-place.height)};
        surface.palette = place.palette << 16;
        surface.page = (place.page | blending) << 16;
    }
    if (pass.fog) pass.fog->prepare(pass, *fog, coarseness, blend, texture);
}

} // namespace mesh

constinit const Driver mesh_driver{.draw = mesh::draw_all};

} // namespace epok
