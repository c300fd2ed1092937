#include "epok/drivers/graphics3d/fog.hpp"

#include "epok/assets.hpp"
#include "epok/drivers/graphics3d/subdivision.hpp"
#include "epok/graphics3d/components.hpp"
#include "epok/graphics3d/raw.hpp"

namespace epok {
namespace mesh {
namespace {

using gte::Data;

void measure(Pass& pass, const FogComponent& fog, int coarseness) {
    Distances& distances = pass.distances;
    distances.fog_start = fog.start_distance.raw() >> coarseness;
    distances.fog_range = raw::max((fog.end_distance.raw() >> coarseness) - distances.fog_start, 1);
    distances.fog_scale = (4096 << 16) / distances.fog_range;
}

void prepare(Pass& pass, Blend blend, const Asset* texture) {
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
    gte::write<Data::vxy0>((vertex.z_normal >> 8 & 0xff00) | vertex.z_normal >> 24 << 24);
    gte::write<Data::vz0>(vertex.color_normal >> 24 << 8);
    gte::write<Data::rgbc>(vertex.color_normal << 8 >> 8 | pass.surface.code);
    gte::run<gte::Command::light>();
    gte::store<Data::rgb2>(point.color);
}

/// Fogs a copy of a point, and gives the haze in front of it.
uint32_t add(const Pass& pass, const Projected& point, Projected& fogged) {
    fogged.copy(point);
    const int32_t into = point.z() - pass.distances.fog_start;
    if (into <= 0) return 0;
    gte::write<Data::irgb>(pass.surface.haze);
    gte::write<Data::rgbc>(point.color);
    gte::write<Data::ir0>(raw::min(into, pass.distances.fog_range) * pass.distances.fog_scale >>
                          16);
    gte::run<gte::Command::scale_color>();
    const uint32_t haze = gte::read<Data::rgb2>() & 0xffffff;
    gte::run<gte::Command::fade>();
    gte::store<Data::rgb2>(fogged.color);
    return haze;
}

uint32_t* write_fogged(uint32_t* tag, uint32_t& entry, const Pass& pass, const Projected& a,
                       const Projected& b, const Projected& c) {
    Projected fogged[3];
    const uint32_t haze_a = add(pass, a, fogged[0]), haze_b = add(pass, b, fogged[1]),
                   haze_c = add(pass, c, fogged[2]);
    // What is linked first is drawn last.
    if (haze_a | haze_b | haze_c) {
        using Haze = Surface::Plain;
        auto& [first, second, third] = reinterpret_cast<Haze*>(tag + 1)->corners;
        first = {Haze::code | gpu::semi_transparent | haze_a, a.xy};
        second = {haze_b, b.xy}, third = {haze_c, c.xy};
        Frame::link(entry, tag, sizeof(Haze) / 4);
        tag += 1 + sizeof(Haze) / 4;
    }
    return write_triangle(tag, entry, pass.surface, fogged[0], fogged[1], fogged[2]);
}

} // namespace
} // namespace mesh

constinit const FogDriver fog_driver{mesh::measure, mesh::prepare, mesh::remove,
                                     mesh::write_fogged};

} // namespace epok
