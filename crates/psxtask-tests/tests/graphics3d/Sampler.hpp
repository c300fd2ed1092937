#pragma once

#include "epok.hpp"
#include "epok/core/world.hpp"
#include "epok/drivers/animation/skinning.hpp"
#include "epok/drivers/graphics3d/format.hpp"

/// For each sampler: its count of vertices, then their millimetres at rest and in its pose.
extern "C" {
inline int32_t samples[12][1 + 2 * 3 * 700];
}

/// Records its mesh's vertices as the renderer would be given them.
class EPOK_CLASS(Placeable) Sampler : public epok::Actor3D {
public:
    /// How long its clip has played when it does.
    EPOK_PROPERTY(EditAnywhere) uint32_t ticks = 0;

    void begin_play() override { record(0); }

    void tick(epok::Fixed) override {
        if (epok::world::state.ticks != ticks + 1) return;
        epok::animation::pose_mesh(*component<epok::MeshComponent>(), mesh());
        record(3);
    }

private:
    const epok::mesh::Header& mesh() const {
        return *epok::assets::find_data<epok::mesh::Header>(component<epok::MeshComponent>()->mesh);
    }

    void record(int first) {
        int32_t* const own = samples[placement()];
        own[0] = 0;
        for (const epok::mesh::Chunk& chunk : mesh()) {
            for (int index = 0; index < chunk.vertex_count && own[0] < 700; ++index, ++own[0]) {
                const epok::mesh::Vertex& vertex = mesh().vertices(chunk)[index];
                const int16_t place[] = {int16_t(vertex.xy), int16_t(vertex.xy >> 16),
                                         int16_t(vertex.z_normal)};
                for (int axis = 0; axis < 3; ++axis)
                    own[1 + 6 * own[0] + first + axis] = place[axis] * 1000 >> mesh().unit_shift;
            }
        }
    }
};
