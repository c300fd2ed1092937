#include "epok/drivers/graphics3d/fog.hpp"

#include "epok/assets.hpp"
#include "epok/drivers/graphics3d/loops.hpp"
#include "epok/graphics3d/components.hpp"
#include "epok/graphics3d/raw.hpp"

namespace epok {
namespace mesh {
namespace {

using gte::Data;

void prepare(Pass& pass, const FogComponent& fog, int coarseness, Blend blend,
             const Asset* texture) {
    Distances& distances = pass.distances;
    distances.fog_start = fog.start_distance.raw() >> coarseness;
    distances.fog_range = raw::max((fog.end_distance.raw() >> coarseness) - distances.fog_start, 1);
    distances.fog_scale = (4096 << 16) / distances.fog_range;

    // What adds or subtracts light must fade to nothing instead.
    uint32_t fade_to = blend <= Blend::Average ? pass.frame->background : 0;
    if (texture) {
        // Haze would cover a texture's holes too, so such a texture is only tinted.
        const bool hazy = blend == Blend::Opaque && !texture->has_holes;
        if (hazy) pass.surface.haze = gpu::cell(fade_to);
        fade_to = hazy ? 0 : fade_to >> 1 & 0x7f7f7f;
    }
    gte::write<gte::Control::far_color>(fade_to << 4 & 0xff0, fade_to >> 4 & 0xff0,
                                        fade_to >> 12 & 0xff0);
}

void remove(const Pass& pass, const Vertex& vertex, Projected& point) {
    if (int32_t(point.place_and_z >> 16) <= pass.distances.fog_start) return;
    gte::write<Data::vxy0>((vertex.z_normal >> 8 & 0xff00) | vertex.z_normal >> 24 << 24);
    gte::write<Data::vz0>(vertex.color_normal >> 24 << 8);
    gte::write<Data::rgbc>(vertex.color_normal << 8 >> 8 | pass.surface.code);
    gte::run<gte::Command::light>();
    gte::store<Data::rgb2>(point.color);
}

void add(const Pass& pass, const Projected* point, const Projected* end, Projected* out) {
    const int32_t start = pass.distances.fog_start;
    for (; point != end; ++point, ++out) {
        const int32_t into = int32_t(point->place_and_z >> 16) - start;
        out->xy = point->xy;
        out->color = point->color;
        out->haze = 0;
        out->place_and_z = point->place_and_z;
        if (into <= 0) continue;
        const int32_t thickness =
            raw::min(into, pass.distances.fog_range) * pass.distances.fog_scale >> 16;
        gte::write<Data::irgb>(pass.surface.haze);
        gte::write<Data::rgbc>(point->color);
        gte::write<Data::ir0>(thickness);
        gte::run<gte::Command::scale_color>();
        gte::store<Data::rgb2>(out->haze);
        gte::run<gte::Command::fade>();
        gte::store<Data::rgb2>(out->color);
    }
}

} // namespace
} // namespace mesh

constinit const FogDriver fog_driver{mesh::prepare, mesh::remove, mesh::add};

} // namespace epok
