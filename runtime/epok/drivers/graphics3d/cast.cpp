#include "epok/drivers/graphics3d/cast.hpp"

#include "epok/drivers/graphics3d/box.hpp"
#include "epok/graphics3d/aspect.hpp"

namespace epok::mesh::cast {
namespace {

using raw::max;
using raw::min;
using raw::product;

constexpr int32_t unbounded = INT32_MAX / 2;
/// Few faces that matter are sorted more raw metres than this in front of where they are.
constexpr int32_t usual_bias = Fixed(0.5).raw();
/// The box of an animated mesh holds all its poses, and may be much wider than its body.
constexpr int32_t max_core = Fixed(0.2).raw();

/// A limit to a member's shift.
struct Bound {
    int32_t shift;
    /// How far its centre is from the plane of the face that set it.
    int32_t clearance;
};

/// Distances are raw metres.
struct Member {
    /// The distances ahead of the camera at which its faces are sorted.
    int32_t near, far;
    /// In pixels.
    int32_t left, right, top, bottom;
    Point center;
    /// A plane that is nearer than this to its centre passes through it, and so does not hide it.
    int32_t core;
    /// The least and the most by which it may be shifted away from the camera.
    Bound least, most;
    Instance* instance;
};

struct Cast {
    Member* end;
    const Instance* level;
    const Surface* surface;
    /// Two distances this far apart never share a depth, whatever the rounding.
    int32_t gap;
    Member members[24];
} cast;

struct Span {
    int32_t low = unbounded, high = -unbounded;

    Span() = default;
    Span(int32_t a, int32_t b, int32_t c) : low(min(min(a, b), c)), high(max(max(a, b), c)) {}

    /// An edge that passes the camera leaves the screen on the side of one of its ends.
    void extend(int32_t middle) {
        if (low < middle) low = -unbounded;
        if (high >= middle) high = unbounded;
    }
};

/// Narrows the shifts of the members from `member` on that a face overlaps. `depths` are its own.
[[gnu::noinline]] void compare(const Face& face, const Vertex* vertices, Span depths,
                               Member* member) {
    const Projected* const points = projected_vertices();
    const Projected &a = points[face.vertex(0)], &b = points[face.vertex(1)],
                    &c = points[face.vertex(2)];
    Span across(a.x(), b.x(), c.x()), down(a.y(), b.y(), c.y());
    if ((a.place_and_z | b.place_and_z | c.place_and_z) & Projected::needs_clipping)
        across.extend(View::half_width), down.extend(View::half_height);

    const Instance& level = *cast.level;
    const int shift = level.coarseness;
    Occluder occluder;
    int32_t key = unbounded;
    for (; member != cast.end; ++member) {
        if (across.low > member->right || across.high < member->left || down.low > member->bottom ||
            down.high < member->top || depths.low > member->far || depths.high < member->near)
            continue;
        auto& [first, second, third] = occluder.corners;
        if (key == unbounded) {
#pragma GCC unroll 1
            for (int corner = 0; corner < 3; ++corner) {
                transform(vertices[face.vertex(corner)]);
                occluder.corners[corner] = result();
            }
            // One that needs clipping may face away.
            if (occluder.find_normal() == bool(level.flip) && !cast.surface->both_sides) return;
            const Span own(first.z, second.z, third.z);
            const int32_t bias = product(level.scale, face.bias) >> level.mesh->bias_shift;
            key = level.depths(((own.low + own.high) << shift >> 1) + bias);
        }
        const auto [x, y, z] = member->center;
        const auto& normal = occluder.normal;
        const int32_t height = normal.x * ((x >> shift) - first.x) +
                               normal.y * ((y >> shift) - first.y) +
                               normal.z * ((z >> shift) - first.z);
        const int32_t limit =
            height >= 0 ? key - cast.gap - member->far : key + cast.gap - member->near;
        Bound& bound = height >= 0 ? member->most : member->least;
        if (height >= 0 ? limit >= bound.shift : limit <= bound.shift) continue;
        const int32_t length = raw::abs(normal.x) + raw::abs(normal.y) + raw::abs(normal.z);
        const int32_t clearance = raw::abs(height) / (length | 1) << shift;
        if (height >= 0 || clearance >= member->core) bound = {limit, clearance};
    }
}

/// The distances that are spanned by the members beside a chunk's box.
Span members_near(const Chunk& chunk, const Instance& level) {
    transform(chunk.bounds);
    const int shift = level.coarseness;
    const auto reach = [&](const int16_t(&row)[3]) {
        int32_t sum = 0;
        for (int axis = 0; axis < 3; ++axis)
            sum += raw::abs(row[axis]) * chunk.half_size[axis] >> 12;
        return (sum << shift) + usual_bias;
    };
    const int32_t across = reach(level.matrix.rows[0]), ahead = reach(level.matrix.rows[2]);
    const Point center = result();
    const int32_t x = center.x << shift, z = center.z << shift;
    Span span;
    for (const Member* member = cast.members; member != cast.end; ++member) {
        const int32_t near = member->near, far = member->far;
        if (z - ahead > far || z + ahead < near) continue;
        if (raw::abs(member->center.x - x) > across + (far - near) / 2) continue;
        span.low = min(span.low, near), span.high = max(span.high, far);
    }
    return span;
}

} // namespace

void clear() { cast.end = cast.members; }

bool add(Instance& instance, const Viewer& viewer) {
    if (cast.end == cast.members + sizeof cast.members / sizeof(Member)) return false;
    const Header& mesh = *instance.mesh;
    const int shift = instance.coarseness;
    Renderer::load_transform(instance);
    gte::write_vector(mesh.center[0], mesh.center[1], mesh.center[2]);
    gte::run<gte::Command::transform>();
    const auto half = [&](int axis) {
        return product(instance.lengths[axis], mesh.metres(mesh.half_size[axis]));
    };
    // It is taken to be an upright cylinder.
    const int32_t width = half(0), thickness = half(2), radius = max(width, thickness);
    const int32_t height = half(1),
                  depth = max(radius, product(height, raw::abs(viewer.camera_axes.rows[2][1])));
    const Point point = result();
    const int32_t x = point.x << shift, y = point.y << shift, z = point.z << shift;

    const auto bias = [&](int32_t units) {
        return product(instance.scale, units) >> mesh.bias_shift;
    };
    Member& member = *cast.end++;
    member.instance = &instance, member.center = {x, y, z};
    member.core = min(min(width, thickness) / 2, max_core);
    member.near = z - depth + bias(mesh.min_bias);
    member.far = z + depth + bias(mesh.max_bias);
    const int32_t zoom = (viewer.view.focal_length << 20) / max(z, viewer.frustum.near);
    const auto pixels = [zoom](int32_t length) { return int32_t(int64_t{length} * zoom >> 20); };
    // The side of a ledge that it stands on only touches it, and must not count.
    const int32_t wide = aspect::narrowed(radius), tall = max(height, radius / 2) * 7 / 8;
    member.left = View::half_width + pixels(x - wide),
    member.right = View::half_width + pixels(x + wide);
    member.top = View::half_height + pixels(y - tall),
    member.bottom = View::half_height + pixels(y + tall);
    member.least.shift = -unbounded, member.most.shift = unbounded;
    return true;
}

bool begin(const Instance& level, const Renderer& renderer) {
    cast.level = &level, cast.surface = &renderer.pass.surface;
    cast.gap = (3 << 15) / renderer.view.depth_scale;
    return cast.end != cast.members;
}

[[gnu::hot]] void test(const Chunk& chunk, const FaceLists& lists,
                       const Face* const* deferred_end) {
    const Instance& level = *cast.level;
    const Header& mesh = *level.mesh;
    const Projected* const points = projected_vertices();
    const int shift = level.coarseness;
    const int32_t bias_scale = level.scale >> mesh.bias_shift;
    const auto [near, far] = members_near(chunk, level);
    if (near > far) return;

    const Vertex* const vertices = mesh.vertices(chunk);
    const Face* const end =
        reinterpret_cast<const Face*>(vertices + chunk.vertex_count) + chunk.occluder_count;
    const Face* const* after_drawn = lists.after_drawn;
    for (const Face* const* deferred = lists.deferred;;) {
        const Face* face = *after_drawn;
        if (face && face <= end)
            --face, ++after_drawn;
        else if (deferred == deferred_end || (face = *deferred++) >= end)
            return;
        if (!face->sorts_by_middle()) continue;
        Span depths(points[face->vertex(0)].z(), points[face->vertex(1)].z(),
                    points[face->vertex(2)].z());
        depths.low <<= shift, depths.high <<= shift;
        const int32_t key = ((depths.low + depths.high) >> 1) + product(face->bias, bias_scale);
        depths.low = min(depths.low, key), depths.high = max(depths.high, key);
        if (depths.low > far || depths.high < near) continue;
        for (Member* member = cast.members; member != cast.end; ++member) {
            if (depths.low > member->far || depths.high < member->near) continue;
            compare(*face, vertices, depths, member);
            break;
        }
    }
}

void settle() {
    for (Member* member = cast.members; member != cast.end; ++member) {
        const Bound least = member->least, most = member->most;
        int32_t shift = raw::clamp(0, least.shift, most.shift);
        // With no room between two faces, the one whose plane is farther from it is the surer.
        if (least.shift > most.shift && least.clearance > most.clearance) shift = least.shift;
        Instance& instance = *member->instance;
        instance.depths.offset = shift - instance.component->depth_bias.raw();
    }
}

} // namespace epok::mesh::cast
