#include "epok/drivers/graphics3d/meshes.hpp"

#include "epok/assets.hpp"
#include "epok/core/report.hpp"
#include "epok/drivers/graphics3d/light_components.hpp"
#include "epok/drivers/graphics3d/chunk.hpp"
#include "epok/drivers/graphics3d/fog.hpp"
#include "epok/drivers/graphics3d/lights.hpp"
#include "epok/graphics3d/components.hpp"
#include "epok/graphics3d/raw.hpp"
#include "epok/graphics3d/view.hpp"

namespace epok {
namespace mesh {
namespace {

using gte::Control;
using gte::Data;
using raw::product;

static_assert(View::depth_count == Frame::depth_count);

/// A larger mesh is taken to be something that others stand on or in.
constexpr int32_t scenery_radius = Fixed(2).raw();

constinit Refusals missing_assets;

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

/// The part of view space that the picture shows, in raw metres.
struct Frustum {
    int32_t near, far;
    /// The tangents of the half angles.
    int32_t slope_x, slope_y;
    /// No less than their secants.
    int32_t margin_x, margin_y;

    explicit Frustum(const View& view)
        : near(view.near_plane.raw()), far(view.far_plane.raw()),
          slope_x(View::half_width * 4096 / view.focal_length + 1),
          slope_y(View::half_height * 4096 / view.focal_length + 1),
          margin_x(4096 + (slope_x * slope_x >> 13)), margin_y(4096 + (slope_y * slope_y >> 13)) {}

    [[gnu::noinline]] bool touches(int32_t x, int32_t y, int32_t z, int32_t radius) const {
        return z + radius >= near && z - radius <= far &&
               raw::abs(x) <= product(slope_x, z) + product(margin_x, radius) &&
               raw::abs(y) <= product(slope_y, z) + product(margin_y, radius);
    }
};

struct Point {
    int32_t x, y, z;
};

[[gnu::always_inline]] inline Point result() {
    return {gte::read<Data::mac1>(), gte::read<Data::mac2>(), gte::read<Data::mac3>()};
}

/// The sphere's centre, by the transform that the GTE holds.
[[gnu::always_inline]] inline Point transformed(const Sphere& sphere) {
    gte::write_vector(sphere.x, sphere.y, sphere.z);
    gte::run<gte::Command::transform>();
    return result();
}

/// Draws the meshes of one picture.
class Renderer {
public:
    Renderer(Frame& frame, const CameraComponent* camera, const FogComponent* fog)
        : view(View::current()), frustum(view), fog(fog),
          max_warp(camera ? raw::clamp(camera->max_warp, 1, 64) : 4) {
        if (scene3d.lights.first()) scene3d.light_driver->gather(lighting);
        for (int row = 0; row < 3; ++row)
            for (int axis = 0; axis < 3; ++axis)
                camera_axes.rows[row][axis] = view.rotation.basis[row][axis];
        pass.frame = &frame;
        pass.depths = frame.depths();
        pass.focal_length = view.focal_length;
        gte::write<Control::screen_x>(View::half_width << 16, View::half_height << 16,
                                      view.focal_length);
    }

    void draw(const MeshComponent& drawn, const Header& cooked) {
        component = &drawn;
        mesh = &cooked;
        if (!place()) return;
        choose_units();
        turn();
        load_transform();
        static constexpr Sphere own_origin{};
        if (drawn.billboard) face_screen(own_origin);

        const Material* material = nullptr;
        for (const Chunk& chunk : cooked) {
            if (cooked.chunk_count > 1 && !may_see(chunk.bounds)) continue;
            if (!material || *material != chunk.material) use(*(material = &chunk.material));

            const bool turns = chunk.material.flags & Material::billboard && !drawn.billboard;
            if (turns) face_screen(chunk.bounds);
            draw_chunk(pass, chunk, cooked.vertices(chunk));
            if (turns) load_transform();
        }
    }

private:
    /// Puts the mesh in the world, and says whether any of it may be seen.
    bool place() {
        const Actor& actor = component->owner();
        const bool attached = actor.attached_to();
        if (attached) {
            to_world = world_transform(actor);
            const auto& [x, y, z] = to_world.basis;
            for (int axis = 0; axis < 3; ++axis)
                lengths[axis] = raw::length(x[axis], y[axis], z[axis]);
        } else {
            const auto& [x, y, z] = actor.transform.scale;
            lengths[0] = raw::abs(x.raw()), lengths[1] = raw::abs(y.raw()),
            lengths[2] = raw::abs(z.raw());
        }
        scale = raw::max(raw::max(lengths[0], lengths[1]), lengths[2]);

        // A sphere about the origin holds the mesh however it turns, so this needs no sines.
        origin = to_view_space(attached ? to_world.origin : actor.transform.position);
        radius = scaled(mesh->reach);
        if (!frustum.touches(origin.x, origin.y, origin.z, radius)) return false;

        if (!attached) to_world = Affine::from(actor.transform);
        int32_t signs = 0;
        for (const Actor* link = &actor; link; link = link->attached_to()) {
            const auto& [x, y, z] = link->transform.scale;
            signs ^= x.raw() ^ y.raw() ^ z.raw();
        }
        pass.surface.flip = signs >> 31;
        return true;
    }

    /// As `View::to_view_space`, but by the GTE, which takes the high and low halves in turn.
    Point to_view_space(const Vector3& world) const {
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

    /// A length in the mesh's units, as raw metres in the world.
    int32_t scaled(int32_t units) const { return product(scale, mesh->metres(units)); }

    bool may_see(const Sphere& sphere) const {
        const auto [x, y, z] = transformed(sphere);
        // This turns most of a large level's chunks away.
        if (z < -largest_chunk || z > pass.distances.far + largest_chunk) return false;
        return frustum.touches(x << coarseness, y << coarseness, z << coarseness,
                               scaled(sphere.radius));
    }

    /// The GTE has 16 bits for positions and for the matrix, so each mesh gets the finest unit of
    /// view space at which what can be seen of it fits.
    void choose_units() {
        const int32_t reach =
            radius + raw::max(raw::max(raw::abs(origin.x), raw::abs(origin.y)), raw::abs(origin.z));
        const int32_t horizon = product(frustum.far, raw::max(frustum.slope_x, 4096));
        largest_chunk = scaled(mesh->largest_chunk_radius);
        const uint32_t farthest = raw::min(reach, horizon + 2 * largest_chunk);
        const uint32_t largest_entry = scaled(4096);
        const int shift = coarseness = excess_bits(farthest | largest_entry);
        origin = {origin.x >> shift, origin.y >> shift, origin.z >> shift};
        largest_chunk = (largest_chunk >> shift) + 1;

        Distances& distances = pass.distances;
        distances.near = raw::max((2 * frustum.near >> shift) + 1, 2) >> 1;
        distances.far = frustum.far >> shift;
        distances.projectable = raw::max(distances.near, (view.focal_length >> 1) + 1);
        distances.depth_scale = view.depth_scale << shift;
        distances.depth_bias = product(component->depth_bias.raw(), view.depth_scale) >> 4;
        // Sorting scenery by the farthest corner keeps a floor behind whatever stands on it.
        distances.sort_shift = radius > scenery_radius ? 16 : 1;
        distances.fog_start = INT32_MAX;
        pass.fog = fog && component->fogged ? scene3d.fog_driver : nullptr;
    }

    /// Finds the camera's axes and the lights' directions in the mesh's space.
    void turn() {
        const int lost_bits = excess_bits(scale + scale / 256);
        gte::Matrix axes;
        axes.padding = 0;
        for (int axis = 0; axis < 3; ++axis)
            for (int row = 0; row < 3; ++row)
                axes.rows[axis][row] = to_world.basis[row][axis] >> lost_bits;
        gte::write<Control::rotation>(axes);

        const int shift = mesh->unit_shift + coarseness - lost_bits - 1;
        for (int row = 0; row < 3; ++row) {
            const auto& [x, y, z] = camera_axes.rows[row];
            gte::rotate_finely(x, y, z);
            matrix.rows[row][0] = ((gte::read<Data::mac1>() >> shift) + 1) >> 1;
            matrix.rows[row][1] = ((gte::read<Data::mac2>() >> shift) + 1) >> 1;
            matrix.rows[row][2] = ((gte::read<Data::mac3>() >> shift) + 1) >> 1;
        }
        if (component->unlit) return;
        if (lighting.varies) scene3d.light_driver->choose(*mesh, to_world, lighting);
        lighting.aim(lengths, lost_bits);
    }

    /// Has the GTE turn the mesh to the screen about a point of it, which stays where it is.
    [[gnu::noinline]] void face_screen(const Sphere& pivot) const {
        const Point place = transformed(pivot);
        int32_t entries[3];
        for (int axis = 0; axis < 3; ++axis)
            entries[axis] = product(lengths[axis], mesh->metres(4096)) >> coarseness;
        const auto [x, y, z] = entries;
        const uint32_t across = uint16_t(pass.surface.flip ? -x : x);
        // These words hold the matrix's entries in pairs. View space has +Y down and +Z ahead.
        const bool flat = mesh->lies_flat;
        gte::write<Control::rotation>(across, 0, flat ? z << 16 : uint16_t(-y));
        gte::write<Control::rotation, 3>(flat ? -y << 16 : 0);
        gte::write<Control::rotation, 4>(flat ? 0 : -z);
        gte::write<Control::translation>(0, 0, 0);
        const Point moved = transformed(pivot);
        gte::write<Control::translation>(place.x - moved.x, place.y - moved.y, place.z - moved.z);
    }

    [[gnu::noinline]] void load_transform() const {
        gte::write<Control::rotation>(matrix);
        gte::write<Control::translation>(origin.x, origin.y, origin.z);
    }

    void use(const Material& material) {
        const Asset* texture =
            find_asset(component->texture ? component->texture.key() : material.texture);
        const Blend blend =
            component->blend == Blend::Opaque ? Blend(material.blend) : component->blend;
        lighting.shine(component->color, component->unlit || material.flags & Material::unlit,
                       texture);

        Surface& surface = pass.surface;
        surface.code = texture ? Surface::Textured::code : Surface::Plain::code;
        surface.both_sides = -(component->two_sided || material.flags & Material::two_sided);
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

    const View view;
    const Frustum frustum;
    gte::Matrix camera_axes{};
    Lighting lighting;
    const FogComponent* const fog;
    const int32_t max_warp;
    Pass pass;

    // The mesh being drawn.
    const MeshComponent* component;
    const Header* mesh;
    Affine to_world;
    /// Its scale along each axis, and the greatest of them.
    int32_t lengths[3], scale;
    /// The most that it reaches from its origin.
    int32_t radius;
    /// How many bits raw metres lose on their way into the GTE.
    int coarseness;
    /// The radius of its largest chunk, in the GTE's units.
    int32_t largest_chunk;
    /// From its units to view space, as the GTE takes it.
    gte::Matrix matrix;
    Point origin;
};

void draw_all(Frame& frame) {
    const FogComponent* fog = scene3d.fog();
    const CameraComponent* camera = scene3d.camera();
    if (fog || camera) frame.background = color_word(fog ? fog->color : camera->background);

    Renderer renderer(frame, camera, fog);
    for (const MeshComponent& component : scene3d.meshes) {
        if (!component.is_enabled() || !component.visible) continue;
        if (const Asset* asset = find_asset(component.mesh.key()))
            renderer.draw(component, *asset->data<Header>());
    }
}

} // namespace
} // namespace mesh

constinit const Driver mesh_driver{.draw = mesh::draw_all};

} // namespace epok
