// A cooked mesh to collide with, and the search of its grid.
#pragma once

#include "epok/assets.hpp"
#include "epok/physics/geometry.hpp"

namespace epok {

/// Triangles, sorted into a grid over the ground. `psxtask_assets::collision` writes it.
struct CollisionMesh {
    /// From `bounds.min`, in steps of `1 << vertex_shift`. Halves of words, as a word loads as
    /// fast.
    struct Vertex {
        uint32_t x_z;
        /// The high half is 1 on an edge that only one triangle has.
        uint32_t y_rim;

        physics::Vec position(uint32_t shift) const {
            return {int32_t((x_z & 0xffff) << shift), int32_t((y_rim & 0xffff) << shift),
                    int32_t(x_z >> 16 << shift)};
        }
    };
    /// Three vertices' indices, then the normal, in halves of words.
    struct Face {
        uint32_t a_b;
        int32_t c_x, y_z;

        physics::Vec normal() const { return {c_x >> 16, int16_t(y_z), y_z >> 16}; }
    };
    /// An entry holds a triangle's index in its high half, and these bits in its low half: which
    /// quarters of the cell and which bands of height it reaches, and whether it is also in the
    /// column or the row before.
    enum Entry : uint32_t {
        across_shift = 0,
        deep_shift = 4,
        band_shift = 8,
        band_count = 6,
        in_previous_column = 1 << 14,
        in_previous_row = 1 << 15,
    };

    /// The most entries that a search hands over at once.
    static constexpr uint32_t batch_size = 16;

    physics::Bounds bounds;
    uint16_t columns, rows;
    uint8_t vertex_shift, quarter_shift, height_shift;
    Relative<Vertex> vertices;
    Relative<Face> faces;
    /// For each cell by row, and one past the last: the index of its first entry.
    Relative<uint32_t> cells;
    Relative<uint32_t> entries;

    using Visit = void (*)(void* user, const uint32_t* first, const uint32_t* end);

    /// Gives `visit` the entries near a box, as ranges. The box's corners are from `bounds.min`.
    void search(const physics::Bounds& box, Visit visit, void* user) const;
};
static_assert(sizeof(CollisionMesh) == 48);

} // namespace epok
