#include "epok/drivers/graphics3d/viewer.hpp"

#include "epok/core/report.hpp"
#include "epok/drivers/graphics3d/light_components.hpp"
#include "epok/graphics3d/aspect.hpp"

namespace epok::mesh {
namespace {

using gte::Control;
using gte::Data;
using raw::product;

constinit Refusals missing_assets;

/// How many bits a positive number must lose to fit a signed half.
int excess_bits(uint32_t value) {
    int bits = 0;
    for (value >>= 15; value != 0; value >>= 1) ++bits;
    return bits;
}

/// As `View::to_view_space`, but by the GTE, which takes the high and low halves in turn.
[[gnu::always_inline]] inline Point to_view_space(const Vector3& from_eye) {
    const auto [x, y, z] = from_eye;
    const auto high = [](Fixed value) { return (uint32_t(value.raw()) + 0x8000) >> 16; };
    gte::rotate_finely(high(x), high(y), high(z));
    const Point coarse = result();
    gte::rotate_finely(x.raw(), y.raw(), z.raw());
    const Point fine = result();
    return {(coarse.x << 4) + (fine.x >> 12), (coarse.y << 4) + (fine.y >> 12),
            (coarse.z << 4) + (fine.z >> 12)};
}

} // namespace

[[gnu::noinline]] const Asset* find_asset(uint32_t id) {
    if (id == 0) return nullptr;
    const Asset* asset = assets::find(id);
    if (EPOK_DEVELOPMENT && !asset && missing_assets.add())
        platform::print(Severity::Warning, "a mesh component uses an asset that the scene lacks");
    return asset;
}

[[gnu::cold]] Viewer::Viewer() : view(View::current()), frustum(view) {
    if (scene3d.lights.first()) scene3d.light_driver->gather(lighting);
    for (int row = 0; row < 3; ++row)
        for (int axis = 0; axis < 3; ++axis)
            camera_axes.rows[row][axis] = view.rotation.basis[row][axis];
    if (EPOK_PAL)
        for (int16_t& entry : camera_axes.rows[0]) entry = aspect::narrowed(entry);
}

Instance* Viewer::place(const MeshComponent*& next, Instance* out, Instance* end) const {
    gte::write<Control::rotation>(camera_axes);
    const Vector3 eye = view.eye;
    // Neighbours in the list often share a mesh.
    uint32_t id = 0;
    const Header* mesh = nullptr;
    int32_t reach = 0;
    const MeshComponent* component = next;
    for (; component && out != end; component = component->link.next) {
        if (!component->is_enabled() || !component->visible) continue;
        if (component->mesh.key() != id) {
            const Asset* asset = find_asset(id = component->mesh.key());
            mesh = asset ? asset->data<Header>() : nullptr;
            if (mesh) reach = mesh->metres(mesh->reach);
        }
        if (!mesh) continue;

        const Actor& actor = component->owner();
        Vector3 position = actor.transform.position;
        int32_t lengths[3];
        if (actor.has_base()) [[unlikely]] {
            attachments.measure(actor, out->lengths);
            lengths[0] = out->lengths[0], lengths[1] = out->lengths[1],
            lengths[2] = out->lengths[2];
            position = WorldTransform::last_of(actor).matrix.origin;
        } else {
            const auto& [x, y, z] = actor.transform.scale;
            lengths[0] = raw::abs(x.raw()), lengths[1] = raw::abs(y.raw()),
            lengths[2] = raw::abs(z.raw());
        }
        const int32_t scale = raw::max(raw::max(lengths[0], lengths[1]), lengths[2]);

        // A sphere about the origin holds the mesh however it turns, so this needs no sines.
        const int32_t radius = product(scale, reach);
        const auto [x, y, z] = to_view_space(raw::difference(position, eye));
        if (z + radius < frustum.near || z - radius > frustum.far ||
            !frustum.touches(x, y, z, radius))
            continue;
        out->component = component, out->mesh = mesh;
        out->lengths[0] = lengths[0], out->lengths[1] = lengths[1], out->lengths[2] = lengths[2];
        out->scale = scale, out->origin = {x, y, z}, out->radius = radius;
        ++out;
    }
    next = component;
    return out;
}

void Viewer::orient(Instance& instance) {
    const Header& mesh = *instance.mesh;
    const Actor& actor = instance.component->owner();
    instance.to_world = &world_transform(actor);
    int32_t signs = 0;
    for (const Actor* link = &actor; link;
         link = link->has_base() ? link->attached_to() : nullptr) {
        const auto& [x, y, z] = link->transform.scale;
        signs ^= x.raw() ^ y.raw() ^ z.raw();
    }
    instance.flip = signs >> 31;
    const int32_t limit = 2 * (frustum.far + View::depth_margin);
    instance.depths = {4096, -raw::clamp(instance.component->depth_bias.raw(), -limit, limit)};

    // The finest unit of view space at which what can be seen of the mesh fits in 16 bits.
    const auto [x, y, z] = instance.origin;
    int32_t reach = instance.radius + raw::max(raw::max(raw::abs(x), raw::abs(y)), raw::abs(z));
    if (mesh.scenery_offset && !instance.component->billboard) {
        const int32_t horizon = product(frustum.far, raw::max(frustum.slope_x, 4096));
        reach = raw::min(reach, horizon + 2 * instance.scaled(mesh.largest_chunk_radius));
    }
    const uint32_t largest_entry = instance.scaled(4096);
    instance.coarseness = excess_bits(aspect::widened(reach) | largest_entry);
    instance.unit = (largest_entry >> instance.coarseness) + 1;
    turn(instance);
}

[[gnu::noinline]] void Viewer::turn(Instance& instance) {
    const int lost_bits = excess_bits(instance.scale + instance.scale / 256);
    const auto& [x, y, z] = instance.to_world->basis;
    const auto pair = [lost_bits](int32_t low, int32_t high) __attribute__((always_inline)) {
        return uint16_t(low >> lost_bits) | high >> lost_bits << 16;
    };
    gte::write<Control::rotation>(pair(x[0], y[0]), pair(z[0], x[1]), pair(y[1], z[1]));
    gte::write<Control::rotation, 3>(pair(x[2], y[2]));
    gte::write<Control::rotation, 4>(z[2] >> lost_bits);

    const int shift = instance.mesh->unit_shift + instance.coarseness - lost_bits - 1;
    for (int row = 0; row < 3; ++row) {
        const auto& [x, y, z] = camera_axes.rows[row];
        gte::rotate_finely(x, y, z);
        int16_t* const entries = instance.matrix.rows[row];
        entries[0] = ((gte::read<Data::mac1>() >> shift) + 1) >> 1;
        entries[1] = ((gte::read<Data::mac2>() >> shift) + 1) >> 1;
        entries[2] = ((gte::read<Data::mac3>() >> shift) + 1) >> 1;
    }
    if (!instance.component->unlit)
        lighting.aim(instance.lengths, lost_bits, instance.light_directions);
}

} // namespace epok::mesh
