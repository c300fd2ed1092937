#include "epok/drivers/graphics3d/light_components.hpp"

#include "epok/core/report.hpp"
#include "epok/core/space.hpp"
#include "epok/drivers/graphics3d/format.hpp"
#include "epok/drivers/graphics3d/lights.hpp"
#include "epok/graphics3d/components.hpp"
#include "epok/graphics3d/raw.hpp"

namespace epok {
namespace {

using mesh::Beam;
using mesh::Lighting;

struct Source {
    /// A point light has its position where a beam has its direction.
    Beam beam;
    /// 0 for a directional light.
    int32_t range;
};

constexpr int max_sources = 16;
Source sources[max_sources];
int source_count;
constinit Refusals ignored_lights;

void set(int32_t (&raw)[3], const Vector3& vector) {
    raw[0] = vector.x.raw(), raw[1] = vector.y.raw(), raw[2] = vector.z.raw();
}

int32_t strength(const Beam& beam) { return beam.color[0] + beam.color[1] + beam.color[2]; }

/// Makes a vector a unit long, and gives the length that it had.
int32_t normalize(int32_t (&vector)[3]) {
    const int32_t length = raw::length(vector[0], vector[1], vector[2]);
    int shift = 0;
    while (length >> shift >> 18) ++shift;
    for (int32_t& part : vector) part = length ? (part >> shift) * 4096 / (length >> shift) : 0;
    return length;
}

void place(const LightComponent& light, Source& source) {
    const Actor& actor = light.owner();
    if (light.kind == LightKind::Point) {
        set(source.beam.towards_light, world_position(actor));
        source.range = raw::max(light.range.raw(), 1);
    } else {
        const Vector3 back = world_transform(actor).apply_to_direction({0, 0, 1});
        set(source.beam.towards_light, back);
        normalize(source.beam.towards_light);
    }
}

void offer(const Beam& beam, Lighting& lighting) {
    if (lighting.beam_count < 3) {
        lighting.beams[lighting.beam_count++] = beam;
        return;
    }
    Beam* weakest = lighting.beams;
    for (Beam& other : lighting.beams)
        if (strength(other) < strength(*weakest)) weakest = &other;
    if (strength(*weakest) < strength(beam)) *weakest = beam;
}

void gather(Lighting& lighting) {
    source_count = lighting.beam_count = 0;
    bool has_ambient = false;
    for (const LightComponent& light : scene3d.lights) {
        if (!light.is_enabled()) continue;
        Source source{};
        auto& color = source.beam.color;
        set(color, light.color);
        for (int32_t& part : color)
            part = raw::clamp(raw::product(part, light.intensity.raw()), 0, Lighting::brightest);

        if (light.kind == LightKind::Ambient) {
            for (int part = 0; part < 3; ++part) {
                const int32_t so_far = has_ambient ? lighting.ambient[part] : 0;
                lighting.ambient[part] = raw::min(so_far + color[part], Lighting::brightest);
            }
            has_ambient = true;
        } else if (source_count < max_sources) {
            place(light, source);
            sources[source_count++] = source;
            if (source.range == 0)
                offer(source.beam, lighting);
            else
                lighting.varies = true;
        } else if (ignored_lights.add()) {
            platform::print(Severity::Warning, "more than 16 lights: the rest were ignored");
        }
    }
}

/// What arrives at a point from a point light, if anything does.
bool beam_from(const Source& lamp, const Vector3& point, Beam& beam) {
    set(beam.towards_light, point);
    for (int axis = 0; axis < 3; ++axis) {
        int32_t& offset = beam.towards_light[axis];
        offset = lamp.beam.towards_light[axis] - offset;
        if (raw::abs(offset) >= lamp.range) return false;
    }
    const int32_t left = lamp.range - normalize(beam.towards_light);
    if (left <= 0) return false;
    const int32_t share = q12::fdiv(left, lamp.range);
    for (int part = 0; part < 3; ++part) beam.color[part] = lamp.beam.color[part] * share >> 12;
    return true;
}

void choose(const mesh::Header& mesh, const Affine& to_world, Lighting& lighting) {
    const auto metres = [&mesh](int axis) { return raw::fixed(mesh.metres(mesh.center[axis])); };
    const Vector3 point = to_world.apply_to_point({metres(0), metres(1), metres(2)});
    lighting.beam_count = 0;
    for (const Source* source = sources; source != sources + source_count; ++source) {
        if (source->range == 0)
            offer(source->beam, lighting);
        else if (Beam beam; beam_from(*source, point, beam))
            offer(beam, lighting);
    }
}

} // namespace

constinit const LightDriver light_driver{gather, choose};

} // namespace epok
