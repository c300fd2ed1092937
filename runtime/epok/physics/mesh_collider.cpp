#include "epok/physics/mesh_collider.hpp"

#include "epok/physics/collision_mesh.hpp"
#include "epok/physics/ray.hpp"

namespace epok {

using namespace physics;

namespace {

[[gnu::noinline]] Bounds transformed(const Bounds& box, const Affine& affine) {
    const Vec size = box.max - box.min, half = {size.x / 2, size.y / 2, size.z / 2};
    Affine absolute = affine;
    for (auto& row : absolute.basis)
        for (int32_t& entry : row) entry = magnitude(entry);
    const Vec center = Vec::of(affine.apply_to_point((box.min + half).vector3()));
    // The margin covers the matrices' rounding, which grows with the distance.
    const int32_t margin = 16 + center.absolute().largest() / 256;
    return Bounds::swept(center, center,
                         Vec::of(absolute.apply_to_direction(half.vector3())) + margin);
}

/// Of a rotation and a scale: each column, divided by its squared length, becomes a row.
Affine inverse(const Affine& affine) {
    Affine result{};
    for (int axis = 0; axis < 3; ++axis) {
        const Vec column = {affine.basis[0][axis], affine.basis[1][axis], affine.basis[2][axis]};
        if (column.is_zero()) continue;
        const Vec direction = direction_of(column);
        const int32_t length = greater(along(column, direction), 1);
        for (int part = 0; part < 3; ++part)
            result.basis[axis][part] = direction[part] * (q12::one * q12::one / unit) / length;
    }
    return result;
}

/// Zero for a triangle with no area.
Vec normal_of(const Vec (&corners)[3]) {
    const Vec a = corners[1] - corners[0], b = corners[2] - corners[0];
    int64_t x = int64_t{a.y} * b.z - int64_t{a.z} * b.y,
            y = int64_t{a.z} * b.x - int64_t{a.x} * b.z,
            z = int64_t{a.x} * b.y - int64_t{a.y} * b.x;
    const auto is_large = [](int64_t n) { return n > 1 << 24 || n < -(1 << 24); };
    while (is_large(x) || is_large(y) || is_large(z)) x /= 256, y /= 256, z /= 256;
    const Vec cross = {int32_t(x), int32_t(y), int32_t(z)};
    return cross.is_zero() ? cross : direction_of(cross);
}

} // namespace

/// Hands over the triangles near a box of the world, a few at a time. Finding, reading and using
/// them in turn leaves each loop enough registers.
class MeshCollider::Nearby {
public:
    using Visit = void (*)(const Nearby& nearby, const Triangle* first, const Triangle* end);

    /// The corners will be given from `from`.
    Nearby(MeshCollider& collider, const Vec& from, void* user, Visit visit)
        : collider(collider), user(user), from_(from), visit_(visit) {}

    void search(const Bounds& world);

    MeshCollider& collider;
    void* const user;
    /// Whether one of the triangles has a corner on the mesh's rim.
    bool has_rim = false;
    /// Whether there may be more triangles than those handed over.
    bool has_filled_batch = false;

private:
    void read(const uint32_t* entry, const uint32_t* end);

    const Vec& from_;
    const Visit visit_;
};

[[gnu::always_inline]] inline void MeshCollider::Nearby::read(const uint32_t* entry,
                                                              const uint32_t* end) {
    const CollisionMesh& data = *collider.data_;
    const CollisionMesh::Face* const faces = data.faces.get();
    const CollisionMesh::Vertex* const vertices = data.vertices.get();
    const uint32_t shift = data.vertex_shift;
    const Vec origin = collider.is_only_moved_ ? data.bounds.min + collider.placed.center - from_
                                               : data.bounds.min;
    has_filled_batch |= end - entry == CollisionMesh::batch_size;
    uint32_t rims = 0;
    const auto corner = [&](uint32_t index) {
        const CollisionMesh::Vertex vertex = vertices[index];
        rims |= vertex.y_rim;
        return origin + vertex.position(shift);
    };

    Triangle triangles[CollisionMesh::batch_size];
    Triangle* last = triangles;
    for (; entry != end; ++entry) {
        const CollisionMesh::Face face = faces[*entry >> 16];
        *last++ = {{corner(face.a_b & 0xffff), corner(face.a_b >> 16), corner(face.c_x & 0xffff)},
                   face.normal()};
    }
    has_rim |= rims >> 16;
    if (!collider.is_only_moved_) last = collider.turn(triangles, last, from_);
    visit_(*this, triangles, last);
}

void MeshCollider::Nearby::search(const Bounds& world) {
    const CollisionMesh& data = *collider.data_;
    Bounds box = {world.min - collider.placed.center, world.max - collider.placed.center};
    if (!collider.is_only_moved_) [[unlikely]]
        box = transformed(Bounds(box), collider.to_mesh_);
    const auto visit = [](void* self, const uint32_t* first, const uint32_t* end) {
        static_cast<Nearby*>(self)->read(first, end);
    };
    data.search({box.min - data.bounds.min, box.max - data.bounds.min}, visit, this);
}

void MeshCollider::place() {
    const Actor& actor = owner();
    const CollisionMesh* const before = data_;
    const bool was_only_moved = is_only_moved_;
    data_ = assets::find_data<CollisionMesh>(mesh);
    is_only_moved_ = actor.transform.rotation == Vector3{} &&
                     actor.transform.scale == Vector3{1, 1, 1} && !actor.attached_to();
    if (data_ != before || !is_only_moved_ || !was_only_moved ||
        Vec::of(actor.transform.position) != placed.center)
        ++placed.changes;
    if (!data_) return place_terrain({}, {});
    if (is_only_moved_) {
        const Vec origin = Vec::of(actor.transform.position);
        return place_terrain(origin, {data_->bounds.min + origin, data_->bounds.max + origin});
    }
    const WorldTransform& world = WorldTransform::of(actor);
    if (world.revision == revision_ && data_ == before && !was_only_moved)
        return place_terrain(Vec::of(to_world_.origin), placed.bounds);
    revision_ = world.revision;
    to_world_ = world.matrix;
    to_mesh_ = inverse(to_world_);
    place_terrain(Vec::of(to_world_.origin), transformed(data_->bounds, to_world_));
}

/// Takes triangles from the mesh's space to the world's, and gives the end of those with an area.
Triangle* MeshCollider::turn(Triangle* first, Triangle* end, const Vec& from) const {
    Triangle* kept = first;
    for (; first != end; ++first) {
        for (int corner = 0; corner < 3; ++corner)
            kept->corners[corner] =
                Vec::of(to_world_.apply_to_point(first->corners[corner].vector3())) - from;
        kept->normal = normal_of(kept->corners);
        kept += !kept->normal.is_zero();
    }
    return kept;
}

void MeshCollider::obstruct(Sweep& sweep) {
    if (!data_) return;
    if (is_only_moved_ && sweep.is_ray()) return trace_ray(sweep, *this, *data_, placed.center);
    obstruct_shape(sweep);
}

[[gnu::noinline]] void MeshCollider::obstruct_shape(Sweep& sweep) {
    Nearby nearby(*this, sweep.start, &sweep,
                  [](const Nearby& near, const Triangle* first, const Triangle* end) {
                      static_cast<Sweep*>(near.user)->against_triangles(near.collider, first, end);
                  });
    // The grid has no cells above one another, unless the mesh is turned.
    const Vec size = sweep.motion.absolute();
    const int32_t length = is_only_moved_ ? greater(size.x, size.z) : size.largest();
    sweep.march(greater(4 << data_->quarter_shift, 2 * q12::one), length,
                [&](const Bounds& box) { nearby.search(box); });
}

void MeshCollider::support(Footing& footing) {
    if (!data_) return;
    footing.is_smooth &= is_only_moved_;
    Nearby(*this, footing.center, &footing,
           [](const Nearby& near, const Triangle* first, const Triangle* end) {
               Footing& footing = *static_cast<Footing*>(near.user);
               footing.is_smooth &= !near.has_rim;
               footing.on_triangles(near.collider, first, end, !near.has_filled_batch);
           })
        .search(footing.bounds);
}

#if EPOK_DEVELOPMENT
void MeshCollider::outline(Outline& outline) {
    if (!data_) return;
    const Vec origin{};
    Nearby(*this, origin, &outline,
           [](const Nearby& near, const Triangle* at, const Triangle* end) {
               for (; at != end; ++at) static_cast<Outline*>(near.user)->add(*at);
           })
        .search(outline.region);
}
#endif

} // namespace epok
