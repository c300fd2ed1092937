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
    static constexpr uint32_t batch_size = 8;

    physics::Bounds bounds;
    uint16_t columns, rows;
    uint8_t vertex_shift, quarter_shift, height_shift;
    Relative<Vertex> vertices;
    Relative<Face> faces;
    /// For each cell by row, and one past the last: the index of its first entry.
    Relative<uint32_t> cells;
    Relative<uint32_t> entries;

    /// Gives `visit` the entries near a box, as ranges. The box's corners are from `bounds.min`,
    /// and within the mesh's bounds.
    template <class Visit>
    void search(const physics::Vec& low, const physics::Vec& high, const Visit& visit) const;

private:
    /// Bits `first` to `last` of a field that is `width` wide.
    static uint32_t bits_between(int32_t first, int32_t last, int32_t width) {
        return (2u << physics::lesser(last, width - 1)) - (1u << physics::greater(first, 0));
    }
};
static_assert(sizeof(CollisionMesh) == 48);

template <class Visit>
[[gnu::always_inline]] inline void
CollisionMesh::search(const physics::Vec& low, const physics::Vec& high, const Visit& visit) const {
    const int32_t left = low.x >> quarter_shift, right = high.x >> quarter_shift;
    const int32_t back = low.z >> quarter_shift, front = high.z >> quarter_shift;
    const uint32_t bands = bits_between(low.y >> height_shift, high.y >> height_shift, band_count)
                           << band_shift;

    uint32_t batch[batch_size];
    uint32_t* found = batch;
    for (int32_t row = back >> 2; row <= front >> 2; ++row) {
        const uint32_t deep = bits_between(back - 4 * row, front - 4 * row, 4) << deep_shift;
        uint32_t seen = row > back >> 2 ? uint32_t{in_previous_row} : 0;
        const uint32_t* cell = &cells[row * columns + (left >> 2)];
        const uint32_t *const first = entries.get(), *at = first + *cell;
        for (int32_t start = left & ~3; start <= right; start += 4) {
            const uint32_t across = bits_between(left - start, right - start, 4) << across_shift;
            for (const uint32_t* end = first + *++cell; at != end; ++at) {
                const uint32_t entry = *at;
                if (!(entry & across) || !(entry & deep) || (entry & seen) || !(entry & bands))
                    continue;
                *found++ = entry;
                if (found == batch + batch_size) [[unlikely]]
                    visit(batch, found), found = batch;
            }
            seen |= in_previous_column;
        }
    }
    if (found != batch) visit(batch, found);
}

} // namespace epok
