#include "epok/drivers/graphics3d/particles.hpp"

#include "epok/drivers/brush.hpp"
#include "epok/graphics3d/aspect.hpp"
#include "epok/graphics3d/raw.hpp"
#include "epok/graphics3d/view.hpp"
#include "epok/particles/pool.hpp"
#include "nugget/gte.hpp"

namespace epok {

namespace gpu = nugget::gpu;
namespace gte = nugget::gte;
using particles::Emitter;
using particles::Particle;

namespace {

/// The GPU skips anything taller.
constexpr int32_t longest_side = 511;

class Painter {
public:
    explicit Painter(Frame& frame) : frame_(frame), view_corner_(canvas::view().corner) {}

    void paint(const Particle& particle) {
        const Emitter& emitter = *particle.emitter;
        // From 0 to 255 over its life.
        const int32_t life = particle.age * 256 / particle.lifetime;
        const int32_t size = mix(emitter.size[0].raw(), emitter.size[1].raw(), life);
        Area area;
        if (!place(particle, Fixed(size, Fixed::RAW), area)) return;

        const auto& [born, dead] = emitter.color;
        const Blend blend = Blend(emitter.blend);
        const uint32_t color = Brush::code_bits(blend) |
                               gpu::rgb(mix(born[0], dead[0], life), mix(born[1], dead[1], life),
                                        mix(born[2], dead[2], life));
        if (emitter.texture == 0)
            add_square(area, color, blend);
        else
            add_image(area, color, blend, emitter, life);
    }

private:
    static int32_t mix(int32_t from, int32_t to, int32_t life) {
        return from + ((to - from) * life >> 8);
    }

    /// Finds the particle's square and its depth. False if it cannot be seen.
    bool place(const Particle& particle, Fixed size, Area& area) {
        Pixels middle;
        int32_t pixels;
        flat_ = particle.playback->flat;
        if (flat_) {
            middle = Pixels::nearest({particle.position.x, particle.position.y}) - view_corner_;
            pixels = Pixels::round(size);
        } else if (!project(particle.position, size, middle, pixels)) {
            return false;
        }
        const int32_t side = pixels < 1 ? 1 : pixels > longest_side ? longest_side : pixels;
        const int32_t width = flat_ ? side : raw::max(aspect::narrowed(side), 1);
        area = {middle - Pixels{width / 2, side / 2}, {width, side}};
        return area.is_on_screen();
    }

    /// Like `View::project`, in a fraction of the time, and with the side of a square.
    bool project(const Vector3& position, Fixed size, Pixels& middle, int32_t& pixels) {
        if (!has_view_) load_view();
        const Vector3 way = raw::difference(position, view_.eye);
        const int32_t x = way.x.raw(), y = way.y.raw(), z = way.z.raw();
        // The GTE takes 16 bits, so distant particles lose their lowest.
        int32_t lost = 0;
        for (int32_t bits = ((x ^ x >> 31) | (y ^ y >> 31) | (z ^ z >> 31)) >> 15; bits; bits >>= 1)
            ++lost;
        gte::write_vector(x >> lost, y >> lost, z >> lost);
        gte::run<gte::Command::rotate_finely>();
        const int32_t ahead = gte::read<gte::Data::mac3>() >> 12;
        if (ahead <= view_.near_plane.raw() >> lost || ahead >= view_.far_plane.raw() >> lost)
            return false;

        const auto in_pixels = [&](int32_t length) { return length * view_.focal_length / ahead; };
        middle = {View::half_width +
                      aspect::narrowed(in_pixels(gte::read<gte::Data::mac1>() >> 12)),
                  View::half_height + in_pixels(gte::read<gte::Data::mac2>() >> 12)};
        pixels = (in_pixels(raw::clamp(2 * size.raw() >> lost, 0, 1 << 20)) + 1) / 2;
        depth_ = view_.depth_at(ahead << lost);
        return true;
    }

    [[gnu::noinline]] void load_view() {
        view_ = View::current();
        has_view_ = true;
        gte::Matrix rotation = {};
        for (int row = 0; row < 3; ++row)
            for (int column = 0; column < 3; ++column)
                rotation.rows[row][column] = view_.rotation.basis[row][column];
        gte::write<gte::Control::rotation>(rotation);
    }

    template <class Packet> Packet& add() {
        return flat_ ? frame_.add_to_layer<Packet>(layers::particles)
                     : frame_.add_at_depth<Packet>(depth_);
    }

    void add_square(const Area& area, uint32_t color, Blend blend) {
        add<WithMode<gpu::Rectangle>>() = {
            gpu::draw_mode(Brush::page_bits(blend)),
            {gpu::Rectangle::code | color, gpu::xy(area.corner.x, area.corner.y),
             gpu::xy(area.size.x, area.size.y)},
        };
    }

    void add_image(const Area& area, uint32_t color, Blend blend, const Emitter& emitter,
                   int32_t life) {
        if (!sheet_ || sheet_->id != emitter.texture) sheet_ = assets::find(emitter.texture);
        const TexturePlacement& texture = sheet_->texture;
        uint32_t left = texture.u, width = texture.width;
        if (emitter.frames > 1 && width >= emitter.frames) {
            width /= emitter.frames;
            left += (life * emitter.frames >> 8) * width;
        }
        const uint32_t right = far_edge(left, width, area.size.x);
        const uint32_t bottom = far_edge(texture.v, texture.height, area.size.y);
        const uint32_t page = texture.page | Brush::page_bits(blend);
        const Pixels from = area.corner, to = area.corner + area.size;
        using Quad = gpu::TexturedPolygon<4>;
        add<WithMode<Quad>>() = {
            // Meshes are dithered, and the mode outlasts this primitive.
            gpu::draw_mode(page, !flat_),
            {Quad::code | color,
             {{gpu::xy(from.x, from.y), gpu::uv(left, texture.v, texture.palette)},
              {gpu::xy(to.x, from.y), gpu::uv(right, texture.v, page)},
              {gpu::xy(from.x, to.y), gpu::uv(left, bottom)},
              {gpu::xy(to.x, to.y), gpu::uv(right, bottom)}}},
        };
    }

    /// The texel coordinate of a side's far end. Only a magnified image samples that end, so any
    /// other may run up to its neighbour, and keeps its last texel.
    static uint32_t far_edge(uint32_t first, uint32_t texels, uint32_t pixels) {
        const uint32_t beyond = first + texels;
        return pixels > texels || beyond > 255 ? beyond - 1 : beyond;
    }

    Frame& frame_;
    const Pixels view_corner_;
    View view_;
    bool has_view_ = false;
    const Asset* sheet_ = nullptr;
    /// Of the particle being painted.
    bool flat_ = false;
    uint32_t depth_ = 0;
};

void draw(Frame& frame) {
    if (particles::pool.count == 0) return;
    Painter painter(frame);
    for (const Particle& particle : particles::pool) painter.paint(particle);
}

} // namespace

constinit const Driver particle_driver = {.draw = draw};

} // namespace epok
