#include "epok/drivers/graphics3d/ordering.hpp"

#include "epok/drivers/graphics3d/cast.hpp"
#include "epok/drivers/graphics3d/occluders.hpp"
#include "epok/graphics3d/aspect.hpp"
#include "nugget/clock.hpp"

namespace epok::mesh {
namespace {

using raw::max;
using raw::min;
using raw::product;

/// The raw metres of depth that a mesh keeps when it is moved. A plain shape needs only enough for
/// smaller meshes to tell its near end from its far one.
constexpr int32_t own_span = Fixed(3).raw(), detailed_span = Fixed(1.5).raw();
constexpr int32_t plain_span = Fixed(0.25).raw();
/// A mesh that hides parts of itself keeps this much even if it then shows through a neighbour,
/// unless that is scenery.
constexpr int32_t min_own_span = Fixed(0.5).raw();
/// Below these radii in pixels, the occluders of a mesh are not tested. Depth alone is nearly right
/// for a convex shape that is about as thick as it is long, so that must be much larger.
constexpr int32_t min_pixels = 8, min_stout_pixels = 40;
/// A mesh with a larger radius, in raw metres, is a level or a sky, unless it is a plain slab.
constexpr int32_t level_radius = Fixed(8).raw();
/// A mesh with a smaller radius in pixels is too small to look wrong. In a level, whose faces are
/// many and small, that is so of larger ones, unless they lie flat against it.
constexpr int32_t min_ordered_pixels = 5, min_pixels_in_level = 16;
/// Likewise for what moves, of which there is more.
constexpr int32_t min_cast_pixels = 32;
/// What stands on wide furniture of at least this radius may be moved a long way with it.
constexpr int32_t furniture_radius = Fixed(1).raw();
constexpr int32_t leeway_on_furniture = Fixed(3).raw(), leeway_alone = Fixed(0.25).raw();
/// A level's walls are sorted by their middles, which may be nearer than what stands before them.
constexpr int32_t busy_lead = Fixed(0.5).raw();
/// What moves is a character or the like up to this radius. If it is flat the limit is less, since
/// it can then reach past the bias of the ground or the wall behind it.
constexpr int32_t busy_radius = Fixed(4).raw(), flat_busy_radius = Fixed(1).raw();
/// A dropped frame shows more than a wrong order. So the cast is not tested once the meshes take
/// three quarters of a frame twice in a row, until they leave room for the test's usual cycles.
/// One such frame means little, since a mesh takes longer the first time that it is drawn.
constexpr uint32_t frame_cycles = 564480 * 60 / EPOK_FRAME_RATE, cast_cycles = 70000;
constexpr uint32_t crowded_cycles = frame_cycles / 4 * 3;
constexpr uint32_t roomy_cycles = crowded_cycles - cast_cycles;
constexpr int32_t unbounded = INT32_MAX / 2;

/// What the sorting and the search for overlaps read, kept together.
struct Entry {
    Rectangle rectangle;
    int32_t size;
    Item* item;
};

Instance instances[max_meshes];
Item items[max_meshes];
Entry entries[max_meshes];
bool is_crowded, was_slow;

/// A sky counts as one.
bool is_level(const Item& item) {
    const Instance& instance = *item.instance;
    return instance.radius > level_radius && (instance.mesh->chunk_count > 1 || !item.is_slab);
}

/// Whether its radius on the screen is more than this.
bool is_larger(const Instance& instance, int32_t pixels, const View& view) {
    return int64_t{instance.radius} * view.focal_length > int64_t{instance.origin.z} * pixels;
}

/// One that is sorted farther than it is, or is kept out of the fog, is meant to be behind the
/// rest.
bool is_backdrop(const Instance& instance) {
    const MeshComponent& component = *instance.component;
    return component.depth_bias < 0 || (!component.fogged && instance.radius > scenery_radius);
}

bool ticks(const Actor& actor) {
    for (const Actor* link = &actor; link; link = link->has_base() ? link->attached_to() : nullptr)
        if (link->class_info().ticks) return true;
    return false;
}

bool fits(const Item& item, int32_t gap) {
    const DepthMap& depths = item.instance->depths;
    return depths(item.last_key) <= item.before - gap && depths(item.first_key) >= item.after + gap;
}

/// Moves a mesh's depths into its window. If that is surely empty, it stays before what it hides,
/// since showing through a wall is better than sinking into the floor.
void move(Item& item, int32_t gap) {
    const int32_t after = item.after + gap;
    int32_t before = item.before - gap;
    if (before < item.after_scenery + gap && item.after_scenery + gap <= item.before_at_most - gap)
        before = item.after_scenery + gap;
    DepthMap& depths = item.instance->depths;
    const int32_t first = item.first_key, last = item.last_key;
    int32_t near = depths(first), far = depths(last);
    const int32_t span = min(far - near, item.has(Header::hides_itself)  ? own_span
                                         : item.has(Header::has_details) ? detailed_span
                                                                         : plain_span);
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
    if (other.leeway < 0) return;
    if (is_level(item)) {
        const int32_t pixels = other.is_slab ? min_ordered_pixels : min_pixels_in_level;
        if (other.is_busy || !is_larger(*other.instance, pixels, current.renderer->view)) return;
    }
    if (other.box.far < item.box.near) {
        const int32_t key = item.instance->depths(item.first_key);
        if (!has_occluders || key >= other.box.far) return other.keep_before(key, key);
    } else if (other.box.near > item.box.far) {
        const int32_t key = item.instance->depths(item.last_key);
        // Scenery can squeeze a mesh flat, so only a face that really hides it may do so.
        const bool is_harmless = key <= other.box.near && item.instance->radius <= scenery_radius;
        if (!has_occluders || is_harmless) return other.keep_after(key, item);
    } else if (item.is_moved) {
        // Its small faces are ordered by depth alone, so what is among them must move with them.
        if (item.has(Header::has_details) || !has_occluders) {
            const int32_t own_bias = other.instance->component->depth_bias.raw();
            other.instance->depths = item.instance->depths;
            other.instance->depths.offset -= own_bias;
            other.is_moved = true;
        }
    } else if (!has_occluders || are_apart(*item.instance, *other.instance)) {
        return;
    }
    if (has_occluders) current.add(other);
}

[[gnu::noinline]] void fit(const Entry* entry, int32_t gap) {
    Item& item = *entry->item;
    item.measure(*current.renderer);
    if (fits(item, gap)) return;
    const uint32_t probe = item.box.rectangle.probe();
    for (const Entry* larger = entries; larger != entry; ++larger)
        if (larger->rectangle.meets(probe) && !larger->item->is_compared)
            compare(*larger->item, false, item);
    move(item, gap);
}

bool tests_occluders(const Item& item, const View& view) {
    const Instance& instance = *item.instance;
    if (!item.has(Header::has_occluders) || item.is_busy) return false;
    if (is_backdrop(instance)) return false;
    const int32_t pixels = item.is_stout ? min_stout_pixels : min_pixels;
    return item.is_moved || is_larger(instance, pixels, view);
}

/// The simplest form of an instance's mesh that is within a pixel of the full one.
const Header* simplest_form(const Instance& instance, int32_t focal_length) {
    const int32_t pixel = (instance.origin.z - instance.radius) / focal_length;
    const Header* mesh = instance.mesh;
    while (mesh->simpler_offset && product(instance.scale, mesh->simpler_error) < pixel)
        mesh = mesh->at<Header>(mesh->simpler_offset);
    return mesh;
}

/// Adds an instance to the entries before `end`, which run from large to small.
void insert(Item& item, Instance& instance, Entry* end) {
    item.instance = &instance;
    item.is_measured = item.is_moved = false;
    const Header& mesh = *instance.mesh;
    int32_t size = 0, thinnest = INT32_MAX, height = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const int32_t half = product(instance.lengths[axis], mesh.metres(mesh.half_size[axis]));
        size += half, thinnest = min(thinnest, half);
        if (axis == 1) height = half;
    }
    item.is_slab = 16 * thinnest < size;
    // A door or a rug lies so close to the level that it must be tested, even if it moves.
    const MeshComponent& component = *instance.component;
    const bool moves = item.has(Header::has_rig) || ticks(component.owner());
    item.is_busy = component.billboard || component.depth_bias > 0 ||
                   (instance.radius <= (item.is_slab ? flat_busy_radius : busy_radius) && moves);
    item.is_upright = 5 * height > 2 * size;
    item.is_stout = !item.has(Header::hides_itself) && 4 * thinnest > size;
    for (; end != entries && end[-1].size < size; --end) end[0] = end[-1];
    end->size = size, end->item = &item;
}

/// -1 for a mesh that is sorted by depth alone. Those before it must have theirs.
int32_t leeway_of(const Entry& entry, const View& view) {
    const Instance& instance = *entry.item->instance;
    // A level stays put, since particles would be left behind it. So does a sky.
    if (is_level(*entry.item)) return -1;
    if (is_backdrop(instance) || !is_larger(instance, min_ordered_pixels, view)) return -1;
    const uint32_t probe = entry.rectangle.probe();
    for (const Entry* larger = entries; larger <= &entry; ++larger) {
        if (!larger->rectangle.meets(probe) || larger->item->leeway < 0) continue;
        const Instance& other = *larger->item->instance;
        const bool is_furniture = other.radius > furniture_radius && other.radius <= level_radius;
        if (is_furniture && !are_apart(instance, other) && !larger->item->is_upright)
            return leeway_on_furniture;
    }
    return leeway_alone;
}

void open_window(Entry& entry, const View& view) {
    Item& item = *entry.item;
    const int32_t radius = item.instance->radius;
    const Point& origin = item.instance->origin;
    item.box.near = origin.z - radius, item.box.far = origin.z + radius;
    entry.rectangle = item.box.rectangle =
        Rectangle::around(origin, {radius, radius, radius}, view);
    item.after = item.after_scenery = -unbounded, item.before = item.before_at_most = unbounded;
    item.find_keys();
    item.leeway = 0;
    item.leeway = leeway_of(entry, view);
}

/// Has the cast's nearer members tested against levels, and gives the rest a lead.
void gather_cast(const Renderer& renderer, const Entry* end) {
    bool has_walls = false;
    for (const Entry* entry = entries; entry != end; ++entry) {
        if (!entry->item->is_busy) {
            has_walls =
                has_walls || (is_level(*entry->item) && entry->item->has(Header::has_occluders));
            continue;
        }
        Instance& instance = *entry->item->instance;
        if (!has_walls || is_crowded || instance.component->depth_bias > 0 ||
            !is_larger(instance, min_cast_pixels, renderer.view) || !cast::add(instance, renderer))
            instance.depths.offset -= busy_lead;
    }
}

void test_cast_and_occluders(const Chunk& chunk, const FaceLists& lists,
                             const Face* const* deferred_end) {
    cast::test(chunk, lists, deferred_end);
    test_occluders(chunk, lists, deferred_end);
}

[[gnu::noinline]] void draw(Renderer& renderer, const Item& item, bool has_neighbours) {
    Instance& instance = *item.instance;
    if (!is_level(item) || item.is_busy || is_backdrop(instance) ||
        !cast::begin(instance, renderer))
        return renderer.draw(instance, has_neighbours ? test_occluders : nullptr);
    renderer.draw(instance, has_neighbours ? test_cast_and_occluders : cast::test);
    cast::settle();
}

void draw_compared(Renderer& renderer, Entry* end) {
    for (Entry* entry = entries; entry != end; ++entry) open_window(*entry, renderer.view);
    current.renderer = &renderer;
    const int32_t gap = current.gap = (3 << 15) / renderer.view.depth_scale;
    for (const Entry* entry = entries; entry != end; ++entry) {
        Item& item = *entry->item;
        // A mesh that asks to be sorted nearer may pass what it would not otherwise.
        if (item.instance->component->depth_bias > 0) item.after = item.after_scenery = -unbounded;
        if (!fits(item, gap)) fit(entry, gap);

        const Instance& instance = *item.instance;
        const bool has_occluders = tests_occluders(item, renderer.view);
        current.item = &item;
        current.neighbours_end = current.neighbours;
        // Otherwise depth alone is right, unless the smaller mesh has to move.
        item.is_compared = has_occluders || item.is_moved;
        if (item.is_compared) {
            if (instance.radius > scenery_radius) item.measure(renderer);
            const uint32_t probe = item.box.rectangle.probe();
            for (const Entry* smaller = entry + 1; smaller != end; ++smaller)
                if (smaller->rectangle.meets(probe)) compare(item, has_occluders, *smaller->item);
        }
        draw(renderer, item, current.neighbours_end != current.neighbours);
    }
}

} // namespace

void draw_in_order(Renderer& renderer) {
    const uint32_t started = nugget::cycles();
    for (const MeshComponent* next = scene3d.meshes.first(); next;) {
        Instance* last = renderer.place(next, instances, instances + max_meshes);
        if (generated::scenery_driver)
            last = generated::scenery_driver->remove_hidden(renderer, instances, last);
        for (Instance* instance = instances; instance != last; ++instance) {
            if (instance->mesh->simpler_offset)
                instance->mesh = simplest_form(*instance, renderer.view.focal_length);
            renderer.orient(*instance);
        }

        Entry* end = entries;
        Item* item = items;
        // A level with nothing but its cast in view has nothing to be tested against.
        bool has_occluders = false, has_furniture = false;
        for (Instance* instance = instances; instance != last; ++instance, ++item) {
            insert(*item, *instance, end++);
            has_occluders = has_occluders || tests_occluders(*item, renderer.view);
            has_furniture = has_furniture || !(item->is_busy || is_level(*item));
        }
        cast::clear();
        if (end != entries && is_level(*entries->item)) gather_cast(renderer, end);
        if (has_occluders && has_furniture)
            draw_compared(renderer, end);
        else
            for (const Entry* entry = entries; entry != end; ++entry)
                draw(renderer, *entry->item, false);
    }
    const bool is_slow = nugget::cycles() - started > (is_crowded ? roomy_cycles : crowded_cycles);
    is_crowded = is_slow && was_slow;
    was_slow = is_slow;
}

} // namespace epok::mesh
