#include "epok/drivers/graphics3d/scenery.hpp"

#include "epok/drivers/graphics3d/cells.hpp"
#include "epok/drivers/graphics3d/renderer.hpp"

namespace epok::mesh {
namespace {

using gte::Data;

/// Those of `Renderer::explored`.
CellsInView cells;

/// Searches the cells of the first level that the camera is found to be in. The GTE must hold the
/// instance's transform.
bool is_explored(Renderer& renderer, const Instance& instance) {
    if (!renderer.explored && CellsInView::has_walls(instance) && cells.search(instance, renderer))
        renderer.explored = instance.component;
    return renderer.explored == instance.component;
}

/// Tests parts of a mesh whose transform the GTE holds. It borrows the GTE's light matrix.
class Culler {
public:
    Culler(const Renderer& renderer, const Instance& instance)
        : frustum(renderer.frustum), unit(instance.unit), far(renderer.pass.distances.far) {
        const auto& [across, down, ahead] = instance.matrix.rows;
        for (int axis = 0; axis < 3; ++axis) {
            const int32_t widening = raw::product(frustum.slope_x, ahead[axis]);
            reaches.rows[0][axis] = (raw::abs(across[axis] + widening) >> coarse) + 1;
            reaches.rows[1][axis] = (raw::abs(across[axis] - widening) >> coarse) + 1;
            reaches.rows[2][axis] = (raw::abs(ahead[axis]) >> coarse) + 1;
        }
    }

    void load() const { gte::write<gte::Control::light_directions>(reaches); }

    int32_t radius_of(const Sphere& sphere) const { return (sphere.radius * unit >> 12) + 1; }

    bool keeps(const Sphere& sphere) const {
        transform(sphere);
        const int32_t radius = radius_of(sphere), z = gte::read<Data::mac3>();
        return z + radius >= 0 && z - radius <= far &&
               frustum.touches(gte::read<Data::mac1>(), gte::read<Data::mac2>(), z, radius);
    }

    /// Also finds its centre in view space.
    bool keeps(const Chunk& chunk, Point& center) const {
        transform(chunk.bounds);
        const auto [half_x, half_y, half_z] = chunk.half_size;
        const auto [x, y, z] = center = result();
        gte::write_vector(half_x, half_y, half_z);
        gte::run<gte::Command::rotate_by_lights>();
        const int32_t half_width = raw::product(frustum.slope_x, z);
        const auto [left, right, ahead] = result();
        const auto reach = [](int32_t rough) { return (rough + 2) << coarse; };
        return z - reach(ahead) <= far && z + reach(ahead) >= 0 && -x - half_width <= reach(left) &&
               x - half_width <= reach(right) &&
               frustum.touches_rows(y, z, radius_of(chunk.bounds));
    }

private:
    /// The bits that `reaches` lose, to fit in 16 at the widest view.
    static constexpr int coarse = 2;

    const Frustum frustum;
    const uint32_t unit;
    const int32_t far;
    /// Turns a box's half sizes into how far it reaches towards the left, right and far planes.
    gte::Matrix reaches;
};

/// Chunks wait here, so that the culling and the drawing do not take turns in the cache.
struct Queue {
    static constexpr uint32_t capacity = 64;

    const Chunk* chunks[capacity];
    const Chunk** end = chunks;

    [[gnu::hot, gnu::noinline]] void draw(Renderer& renderer, const Instance& instance) {
        gte::write<gte::Control::light_directions>(instance.light_directions);
        for (const Chunk** chunk = chunks; chunk != end; ++chunk) renderer.draw_chunk(**chunk);
        end = chunks;
    }
};

void draw(Renderer& renderer, const Instance& instance) {
    const Header& mesh = *instance.mesh;
    const Frustum& frustum = renderer.frustum;
    const bool is_inside = is_explored(renderer, instance);
    const auto [x, y, z] = instance.origin;
    const bool is_whole =
        z + instance.radius <= frustum.far && frustum.touches(x, y, z, -instance.radius);
    if (instance.component->billboard || (is_whole && !is_inside)) {
        for (const Chunk& chunk : mesh) renderer.draw_chunk(chunk);
        return;
    }

    const Culler culler(renderer, instance);
    culler.load();
    Queue queue;
    const Scenery& scenery = mesh.scenery();
    const Chunk* end = mesh.begin();
    for (const Group *group = scenery.groups(), *const last = group + scenery.group_count;
         group != last; ++group) {
        const Chunk* chunk = end;
        end += group->chunk_count;
        if (!culler.keeps(group->bounds)) continue;
        Window window{};
        if (is_inside && (window = cells.window_on(group->cells)).is_empty()) continue;
        for (Point center; chunk != end; ++chunk) {
            if (!culler.keeps(*chunk, center)) continue;
            if (is_inside && !window.shows(center, culler.radius_of(chunk->bounds), renderer))
                continue;
            *queue.end++ = chunk;
            if (queue.end != queue.chunks + Queue::capacity) continue;
            queue.draw(renderer, instance);
            culler.load();
        }
    }
    queue.draw(renderer, instance);
}

Instance* remove_hidden(Renderer& renderer, Instance* first, Instance* end) {
    for (Instance* level = first; level != end && !renderer.explored; ++level) {
        if (!CellsInView::has_walls(*level)) continue;
        renderer.orient(*level);
        renderer.load_transform(*level);
        is_explored(renderer, *level);
    }
    if (!renderer.explored) return end;
    Instance* kept = first;
    for (const Instance* instance = first; instance != end; ++instance) {
        const MeshComponent& component = *instance->component;
        // A mesh that is sorted nearer than it is may be meant to show through walls.
        if (&component == renderer.explored || component.depth_bias > 0 ||
            cells.shows(*instance, renderer))
            *kept++ = *instance;
    }
    return kept;
}

VertexLoop* unlit_loop(const MeshComponent& component, const Pass& pass) {
    const bool keeps_colors = !pass.fog && component.color == Vector3{1, 1, 1};
    return keeps_colors ? project_unlit_vertices : project_vertices;
}

} // namespace

constinit const SceneryDriver scenery_driver{draw, remove_hidden, unlit_loop};

} // namespace epok::mesh
