#include "epok/drivers/graphics3d/ordering.hpp"

#include "epok/drivers/graphics3d/box.hpp"
#include "epok/graphics3d/aspect.hpp"

namespace epok::mesh {
namespace {

using gte::Data;
using raw::max;
using raw::min;
using raw::product;

/// Further meshes in view are sorted by depth alone.
constexpr int max_meshes = 128;
/// The raw metres of depth that a mesh keeps when it is moved. A plain shape needs only enough for
/// smaller meshes to tell its near end from its far one.
constexpr int32_t min_span = Fixed(1.5).raw(), min_plain_span = Fixed(0.25).raw();
/// A mesh that hides parts of itself keeps this much even if it then shows through a neighbour,
/// unless that has a radius above the second.
constexpr int32_t min_own_span = Fixed(0.5).raw(), scenery_radius = Fixed(2.5).raw();
/// Below these radii in pixels, the occluders of a mesh are not tested. Depth alone is nearly right
/// for a convex shape that is about as thick as it is long, so that must be much larger.
constexpr int32_t min_pixels = 8, min_stout_pixels = 40;
/// A triangle that is more raw metres than this from a mesh, in depth, is not compared with it.
constexpr int32_t max_move = Fixed(2).raw();
constexpr int32_t unbounded = INT32_MAX / 2;

/// A mesh in view. Distances are raw metres ahead of the camera.
struct Item {
    Instance instance;
    /// Its `near`, `far` and `rectangle` are those of the instance's sphere until it `is_measured`.
    Box box;
    /// The range in which the cooker has put its faces.
    int32_t first_key, last_key;
    /// It must be sorted between these.
    int32_t after, before;
    /// The part of `after` that is due to scenery.
    int32_t after_scenery;
    bool is_measured;
    bool is_moved;
    bool is_stout;
    /// Whether it has been compared with the smaller meshes.
    bool is_compared;

    bool has(Header::Flag flag) const { return instance.mesh->flags & flag; }

    int32_t metres_of(int32_t bias) const {
        return product(instance.scale, bias) >> instance.mesh->bias_shift;
    }

    void find_keys() {
        first_key = box.near + metres_of(instance.mesh->min_bias);
        last_key = box.far + metres_of(instance.mesh->max_bias);
    }

    void keep_before(int32_t distance) { before = min(before, distance); }
    void keep_after(int32_t distance, const Item& hider) {
        after = max(after, distance);
        if (hider.instance.radius > scenery_radius) after_scenery = max(after_scenery, distance);
    }
};

/// What the sorting and the search for overlaps read, kept together.
struct Entry {
    Rectangle rectangle;
    int32_t size;
    Item* item;
};

Item items[max_meshes + 1];
Entry entries[max_meshes];

/// The mesh being drawn, and the smaller ones that its occluders may overlap.
struct {
    Renderer* renderer;
    const Item* item;
    Item* neighbours[max_meshes];
    Item** neighbours_end;
} current;

void measure(Item& item) {
    if (item.is_measured) return;
    item.is_measured = true;
    item.box.measure(item.instance, *current.renderer);
    item.find_keys();
}

bool fits(const Item& item, int32_t gap) {
    const DepthMap& depths = item.instance.depths;
    return depths(item.last_key) <= item.before - gap && depths(item.first_key) >= item.after + gap;
}

/// Moves a mesh's depths into its window. If that is empty, it stays before what it hides, since
/// showing through a wall is better than sinking into the floor.
void move(Item& item, int32_t gap) {
    const int32_t before = item.before - gap, after = item.after + gap;
    DepthMap& depths = item.instance.depths;
    const int32_t first = item.first_key, last = item.last_key;
    int32_t near = depths(first), far = depths(last);
    const bool is_plain = !item.has(Header::hides_itself) && !item.has(Header::has_details);
    const int32_t span = min(far - near, is_plain ? min_plain_span : min_span);
    if (far > before) far = before, near = min(near, far - span);
    if (near < after) near = after, far = min(max(far, near + span), before);
    if (item.has(Header::hides_itself))
        near = min(near, max(far - min_own_span, item.after_scenery + gap));
    near = min(near, far);
    depths.scale = ((far - near) << 6) / ((max(last - first, 0) >> 6) + 1);
    depths.offset = near - product(first, depths.scale);
    item.is_moved = true;
}

/// Whether the sphere of one mesh is clear of that of another.
bool are_apart(const Instance& a, const Instance& b) {
    const auto square = [](int64_t length) { return length * length; };
    return square(aspect::widened(a.origin.x - b.origin.x)) + square(a.origin.y - b.origin.y) +
               square(a.origin.z - b.origin.z) >
           square(a.radius + b.radius);
}

/// Orders a smaller mesh against the whole of `item`, or else makes it a neighbour.
[[gnu::noinline]] void compare(const Item& item, bool has_occluders, Item& other) {
    if (other.box.far < item.box.near) {
        const int32_t key = item.instance.depths(item.first_key);
        if (!has_occluders || key >= other.box.far) return other.keep_before(key);
    } else if (other.box.near > item.box.far) {
        const int32_t key = item.instance.depths(item.last_key);
        if (!has_occluders || key <= other.box.near) return other.keep_after(key, item);
    } else if (item.is_moved) {
        // Its small faces are ordered by depth alone, so what is among them must move with them.
        if (item.has(Header::has_details) || !has_occluders) {
            const int32_t own_bias = other.instance.component->depth_bias.raw();
            other.instance.depths = item.instance.depths;
            other.instance.depths.offset -= own_bias;
            other.is_moved = true;
        }
    } else if (!has_occluders || are_apart(item.instance, other.instance)) {
        return;
    }
    if (has_occluders) *current.neighbours_end++ = &other;
}

[[gnu::noinline]] void fit(const Entry* entry, int32_t gap) {
    Item& item = *entry->item;
    measure(item);
    if (fits(item, gap)) return;
    const uint32_t probe = item.box.rectangle.probe();
    for (const Entry* larger = entries; larger != entry; ++larger)
        if (larger->rectangle.meets(probe) && !larger->item->is_compared)
            compare(*larger->item, false, item);
    move(item, gap);
}

/// The part of the screen that a face may cover. False if it is not drawn, or cannot be seen.
bool find_rectangle(const Face& face, const Surface& surface, Rectangle& rectangle) {
    const Projected* const points = projected_vertices();
    const Projected &a = points[face.vertex(0)], &b = points[face.vertex(1)],
                    &c = points[face.vertex(2)];
    if (a.place_and_z & b.place_and_z & c.place_and_z & Projected::outside) return false;
    const bool is_clipped =
        (a.place_and_z | b.place_and_z | c.place_and_z) & Projected::needs_clipping;
    if (!is_clipped) {
        gte::write<Data::sxy0>(a.xy);
        gte::write<Data::sxy1>(b.xy);
        gte::write<Data::sxy2>(c.xy);
        gte::run<gte::Command::winding>();
        if (((gte::read<Data::mac0>() ^ surface.flip) | surface.both_sides) >= 0) return false;
    }
    int32_t left = min(min(a.x(), b.x()), c.x()), right = max(max(a.x(), b.x()), c.x());
    int32_t top = min(min(a.y(), b.y()), c.y()), bottom = max(max(a.y(), b.y()), c.y());
    // An edge that passes the camera leaves the screen on the side of one of its ends.
    if (is_clipped) {
        if (left < View::half_width) left = 0;
        if (right >= View::half_width) right = gpu::screen_width;
        if (top < View::half_height) top = 0;
        if (bottom >= View::half_height) bottom = gpu::screen_height;
    }
    rectangle = Rectangle::of(left, top, right, bottom);
    return true;
}

/// Narrows the windows of the meshes that a face overlaps, from `other` on.
[[gnu::noinline]] void test_face(const Face& face, const Vertex* vertices, uint32_t probe,
                                 Item* const* other, Item* const* end) {
    const Renderer& renderer = *current.renderer;
    const Item& item = *current.item;
    const int shift = renderer.coarseness;
    Occluder occluder;
    occluder.coarseness = shift;
    for (int corner = 0; corner < 3; ++corner) {
        transform(vertices[face.vertex(corner)]);
        occluder.corners[corner] = result();
        occluder.corners[corner].x = aspect::widened(occluder.corners[corner].x);
    }
    const auto& [a, b, c] = occluder.corners;
    occluder.near = min(min(a.z, b.z), c.z), occluder.far = max(max(a.z, b.z), c.z);
    const int32_t near = occluder.near << shift, far = occluder.far << shift;
    const DepthMap depths = item.instance.depths;
    const int32_t bias = item.metres_of(face.bias);
    const bool is_whole = face.sorts_by_middle();
    const int32_t last_key = depths((is_whole ? (near + far) >> 1 : far) + bias);

    bool has_normal = false, has_tested = false;
    for (; other != end; ++other) {
        Item& mesh = **other;
        if (!mesh.box.rectangle.meets(probe)) continue;
        // A part that is behind the mesh has a corner that is farther than the mesh's near end.
        const auto first_key = [&] {
            return is_whole ? last_key : depths(max(near, mesh.box.near) + bias);
        };
        if (near >= mesh.box.far && first_key() >= mesh.box.far) {
            mesh.keep_before(first_key());
        } else if (far <= mesh.box.near && last_key <= mesh.box.near) {
            mesh.keep_after(last_key, item);
        } else if (first_key() < mesh.before || last_key > mesh.after) {
            if (!has_normal) {
                const Surface& surface = renderer.pass.surface;
                if (occluder.find_normal() == bool(surface.flip) && !surface.both_sides) return;
                has_normal = true;
            }
            has_tested = true;
            measure(mesh);
            if (!mesh.box.rectangle.meets(probe)) continue;
            const Side side = mesh.box.side_of(occluder, mesh.has(Header::hides_itself));
            if (side == Side::in_front) mesh.keep_before(first_key());
            if (side == Side::behind) mesh.keep_after(last_key, item);
        }
    }
    if (has_tested) renderer.load_transform();
}

void test_occluders(const Chunk& chunk) {
    const Renderer& renderer = *current.renderer;
    const Item& item = *current.item;
    const Header& mesh = *item.instance.mesh;

    Item *nearby[max_meshes], **first = current.neighbours, **end = current.neighbours_end;
    if (mesh.chunk_count > 1) {
        const int shift = renderer.coarseness;
        const auto [x, y, z] = transformed(chunk.bounds);
        const int32_t radius = item.instance.scaled(chunk.bounds.radius), ahead = z << shift;
        const uint32_t probe = Rectangle::around({x << shift, y << shift, ahead},
                                                 {radius, radius, radius}, renderer.view)
                                   .probe();
        const int32_t near = ahead - radius - max_move, far = ahead + radius + max_move;
        Item** kept = nearby;
        for (; first != end; ++first) {
            const Box& box = (*first)->box;
            if (box.rectangle.meets(probe) && box.far > near && box.near < far) *kept++ = *first;
        }
        first = nearby, end = kept;
        if (first == end) return;
    }

    const Vertex* const vertices = mesh.vertices(chunk);
    const Face* face = reinterpret_cast<const Face*>(vertices + chunk.vertex_count);
    for (const Face* const faces_end = face + chunk.occluder_count; face != faces_end; ++face) {
        Rectangle rectangle;
        if (!find_rectangle(*face, renderer.pass.surface, rectangle)) continue;
        const uint32_t probe = rectangle.probe();
        Item** other = first;
        while (other != end && !(*other)->box.rectangle.meets(probe)) ++other;
        if (other != end) test_face(*face, vertices, probe, other, end);
    }
}

bool tests_occluders(const Item& item, const View& view) {
    const Instance& instance = item.instance;
    if (!item.has(Header::has_occluders) || instance.component->billboard) return false;
    const int32_t pixels = item.is_stout ? min_stout_pixels : min_pixels;
    return item.is_moved ||
           int64_t{instance.radius} * view.focal_length > int64_t{instance.origin.z} * pixels;
}

/// Adds a mesh that has been placed to the entries before `end`, which run from large to small.
void insert(Item& item, const View& view, Entry* end) {
    const Instance& instance = item.instance;
    const int32_t radius = instance.radius;
    item.box.near = instance.origin.z - radius, item.box.far = instance.origin.z + radius;
    item.box.rectangle = Rectangle::around(instance.origin, {radius, radius, radius}, view);
    item.after = item.after_scenery = -unbounded, item.before = unbounded;
    item.is_measured = item.is_moved = false;
    item.find_keys();

    const Header& mesh = *instance.mesh;
    int32_t size = 0, thinnest = INT32_MAX;
    for (int axis = 0; axis < 3; ++axis) {
        const int32_t half = product(instance.lengths[axis], mesh.metres(mesh.half_size[axis]));
        size += half, thinnest = min(thinnest, half);
    }
    item.is_stout = !item.has(Header::hides_itself) && 4 * thinnest > size;
    for (; end != entries && end[-1].size < size; --end) end[0] = end[-1];
    *end = {item.box.rectangle, size, &item};
}

} // namespace

void draw_in_order(Renderer& renderer) {
    int count = 0;
    for (const MeshComponent& component : scene3d.meshes) {
        Instance& instance = items[count].instance;
        if (!renderer.place(component, instance)) continue;
        if (count < max_meshes)
            ++count;
        else
            renderer.draw(instance, nullptr);
    }
    for (int index = 0; index < count; ++index)
        insert(items[index], renderer.view, entries + index);

    current.renderer = &renderer;
    // Two distances this far apart never share a depth, whatever the rounding.
    const int32_t gap = (3 << 15) / renderer.view.depth_scale;
    for (const Entry *entry = entries, *const end = entries + count; entry != end; ++entry) {
        Item& item = *entry->item;
        // A mesh that asks to be sorted nearer or farther may pass what it would not otherwise.
        const Fixed depth_bias = item.instance.component->depth_bias;
        if (depth_bias > 0) item.after = item.after_scenery = -unbounded;
        if (depth_bias < 0) item.before = unbounded;
        if (!fits(item, gap)) fit(entry, gap);

        const Instance& instance = item.instance;
        const bool has_occluders = tests_occluders(item, renderer.view);
        current.item = &item;
        current.neighbours_end = current.neighbours;
        // Otherwise depth alone is right, unless the smaller mesh has to move.
        item.is_compared = has_occluders || item.is_moved;
        if (item.is_compared) {
            if (instance.radius > scenery_radius) measure(item);
            const uint32_t probe = item.box.rectangle.probe();
            for (const Entry* smaller = entry + 1; smaller != end; ++smaller)
                if (smaller->rectangle.meets(probe)) compare(item, has_occluders, *smaller->item);
        }
        const bool has_neighbours = current.neighbours_end != current.neighbours;
        renderer.draw(item.instance, has_neighbours ? test_occluders : nullptr);
    }
}

} // namespace epok::mesh
