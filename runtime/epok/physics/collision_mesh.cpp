#include "epok/physics/collision_mesh.hpp"

namespace epok {

using namespace physics;

namespace {

/// The bits of a cell's quarters from this one on, and those up to it.
uint32_t quarters_from(int32_t quarter) { return 15 << (quarter & 3) & 15; }
uint32_t quarters_to(int32_t quarter) { return (2 << (quarter & 3)) - 1; }

} // namespace

void CollisionMesh::search(const Bounds& box, Visit visit, void* user) const {
    const int32_t low = greater(box.min.y, 0),
                  high = lesser(box.max.y, bounds.max.y - bounds.min.y);
    if (low > high) return;
    const uint32_t bands = ((2 << (high >> height_shift)) - (1 << (low >> height_shift)))
                           << band_shift;
    const int32_t width = columns, shift = quarter_shift;
    const int32_t left = greater(box.min.x >> shift, 0), back = greater(box.min.z >> shift, 0);
    const int32_t right = lesser(box.max.x >> shift, 4 * width - 1);
    const int32_t front = lesser(box.max.z >> shift, 4 * rows - 1);
    if (((right - left) | (front - back)) < 0) return;

    uint32_t batch[batch_size];
    uint32_t* found = batch;
    const uint32_t* const first = entries.get();
    const uint32_t* row = &cells[(back >> 2) * width + (left >> 2)];
    uint32_t deep = quarters_from(back) << deep_shift, seen = 0;
    for (int32_t rows_left = (front >> 2) - (back >> 2); rows_left >= 0; --rows_left) {
        if (rows_left == 0) deep &= quarters_to(front) << deep_shift;
        const uint32_t *const last = row + ((right >> 2) - (left >> 2)), *at = first + *row;
        uint32_t across = quarters_from(left) << across_shift;
        for (const uint32_t* cell = row; cell <= last;) {
            if (cell == last) across &= quarters_to(right) << across_shift;
            for (const uint32_t* const end = first + *++cell; at != end;) {
                const uint32_t entry = *at++;
                if (!(entry & across) || !(entry & deep) || (entry & seen) || !(entry & bands))
                    continue;
                *found++ = entry;
                if (found == batch + batch_size) [[unlikely]]
                    visit(user, batch, found), found = batch;
            }
            across = 15 << across_shift, seen |= in_previous_column;
        }
        row += width, deep = 15 << deep_shift, seen = in_previous_row;
    }
    if (found != batch) visit(user, batch, found);
}

} // namespace epok
