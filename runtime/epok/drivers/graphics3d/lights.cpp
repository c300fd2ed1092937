#include "epok/drivers/graphics3d/lights.hpp"

#include "epok/graphics3d/raw.hpp"

namespace epok::mesh {

namespace gte = nugget::gte;

void Lighting::aim(const int32_t (&lengths)[3], int lost_bits, gte::Matrix& directions) const {
    // A normal of length 1 reaches the GTE as 127 * 256, so a direction's must be 4096 * 16 / 127.
    const auto divisor = [&](int axis) { return ((lengths[axis] >> lost_bits) * 127 >> 4) | 1; };
    const int32_t x = divisor(0), y = divisor(1), z = divisor(2);
    for (int index = 0; index < beam_count; ++index) {
        const auto& towards = beams[index].towards_light;
        gte::rotate_finely(towards[0], towards[1], towards[2]);
        directions.rows[index][0] = gte::read<gte::Data::mac1>() / x;
        directions.rows[index][1] = gte::read<gte::Data::mac2>() / y;
        directions.rows[index][2] = gte::read<gte::Data::mac3>() / z;
    }
}

void Lighting::shine(const Vector3& tint, bool unlit, bool textured) const {
    const Fixed parts[] = {tint.x, tint.y, tint.z};
    const int count = unlit ? 0 : beam_count;
    gte::Matrix colors{};
    int32_t even[3];
    for (int part = 0; part < 3; ++part) {
        // Vertices hold 128 for 1, as the GPU wants with a texture. Without one it wants 255.
        const int32_t gain = raw::clamp(parts[part].raw(), 0, 4 * 4096) << !textured;
        even[part] = unlit ? gain : gain * ambient[part] >> 12;
        for (int index = 0; index < count; ++index)
            colors.rows[part][index] = raw::min(gain * beams[index].color[part] >> 12, brightest);
    }
    gte::write<gte::Control::light_colors>(colors);
    gte::write<gte::Control::ambient>(even[0], even[1], even[2]);
}

} // namespace epok::mesh
