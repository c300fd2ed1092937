#include "epok/core/space.hpp"

#include "epok/core/class_table.hpp"
#include "epok/core/report.hpp"
#include "epok/drivers/probes.hpp"
#include "epok/graphics3d/raw.hpp"

namespace epok {
namespace {

/// The most attachments from an actor to the world. Each one costs every frame.
constexpr uint32_t max_attachment_depth = 256;

/// The sine of each whole degree to 90, scaled by 32768. The compiler sums the series.
constexpr auto sines = [] {
    Array<uint16_t, 91> table{};
    for (uint32_t degree = 0; degree < table.size(); ++degree) {
        const double x = degree * 3.14159265358979323846 / 180;
        double term = x, sum = 0;
        for (int power = 1; power < 20; power += 2) {
            sum += term;
            term *= -x * x / ((power + 1) * (power + 2));
        }
        table[degree] = static_cast<uint16_t>(sum * 32768 + 0.5);
    }
    return table;
}();

/// For factors of at most 1.0, whose product fits in 32 bits.
int32_t unit_product(int32_t a, int32_t b) { return (a * b + 2048) >> 12; }

int32_t product(int32_t a, int32_t b) { return static_cast<int32_t>(int64_t{a} * b >> 12); }

Fixed dot(const int32_t (&row)[3], const Vector3& v) {
    const int64_t sum =
        int64_t{row[0]} * v.x.raw() + int64_t{row[1]} * v.y.raw() + int64_t{row[2]} * v.z.raw();
    return Fixed(static_cast<int32_t>(sum >> 12), Fixed::RAW);
}

} // namespace

[[gnu::noinline]] int32_t raw_sine(int32_t degrees, uint32_t whole_degrees_more) {
    const uint32_t part = degrees & 4095;
    // Whole turns make it positive.
    uint32_t whole = (degrees >> 12) + whole_degrees_more + 1457 * 360;
    // GCC would divide, which takes three times as long.
    const uint32_t half_turns = whole * uint64_t{UINT32_MAX / 180 + 1} >> 32;
    const bool is_negative = half_turns % 2;
    whole -= 180 * half_turns;
    const uint16_t* const from = &sines[whole < 90 ? whole : 180 - whole];
    const int32_t first = *from, next = whole < 90 ? from[1] : from[-1];
    const int32_t size = (first * 4096 + (next - first) * int32_t(part) + (1 << 14)) >> 15;
    return is_negative ? -size : size;
}

void Affine::turn(Fixed degrees, int from, int toward) {
    if (degrees == 0) return;
    const int32_t sine = epok::sine(degrees).raw(), cosine = epok::cosine(degrees).raw();
    for (auto& row : basis) {
        const int32_t a = row[from], b = row[toward];
        row[from] = unit_product(a, cosine) + unit_product(b, sine);
        row[toward] = unit_product(b, cosine) - unit_product(a, sine);
    }
}

Affine Affine::from(const Transform& transform) {
    const SineCosine yaw = sine_cosine(transform.rotation.y);
    const int32_t sy = yaw.sine.raw(), cy = yaw.cosine.raw();
    Affine result{{{cy, 0, sy}, {0, 4096, 0}, {-sy, 0, cy}}, transform.position};
    result.turn(transform.rotation.x, 1, 2);
    result.turn(transform.rotation.z, 0, 1);

    const Vector3& scale = transform.scale;
    if (scale != Vector3{1, 1, 1}) {
        for (auto& row : result.basis) {
            row[0] = product(row[0], scale.x.raw());
            row[1] = product(row[1], scale.y.raw());
            row[2] = product(row[2], scale.z.raw());
        }
    }
    return result;
}

[[gnu::noinline]] Vector3 Affine::apply_to_direction(const Vector3& direction) const {
    return {dot(basis[0], direction), dot(basis[1], direction), dot(basis[2], direction)};
}

Vector3 Affine::apply_to_point(const Vector3& point) const {
    return apply_to_direction(point) + origin;
}

Affine Affine::operator*(const Affine& inner) const {
    Affine result;
    for (int column = 0; column < 3; ++column) {
        const auto entry = [&](int row) { return Fixed(inner.basis[row][column], Fixed::RAW); };
        const Vector3 axis = apply_to_direction({entry(0), entry(1), entry(2)});
        result.basis[0][column] = axis.x.raw();
        result.basis[1][column] = axis.y.raw();
        result.basis[2][column] = axis.z.raw();
    }
    result.origin = apply_to_point(inner.origin);
    return result;
}

const WorldTransform& WorldTransform::last_of(const Actor& actor) { return actor.world_transform_; }

const WorldTransform& WorldTransform::of(const Actor& actor) {
    static uint32_t revisions;
    const Actor* const base = actor.has_base() ? actor.attached_to() : nullptr;
    const uint32_t base_revision = base ? attachments.base_revision(actor) : 0;
    WorldTransform& own = actor.world_transform_;

    using Word [[gnu::may_alias]] = int32_t;
    constexpr uint32_t position_words = sizeof(Vector3) / sizeof(Word);
    const Word* const now = reinterpret_cast<const Word*>(&actor.transform);
    uint32_t unchecked = sizeof(Transform) / sizeof(Word);
    if (base_revision == own.base_revision_)
        while (unchecked != 0 && now[unchecked - 1] == own.source_[unchecked - 1]) --unchecked;
    if (unchecked == 0) return own;

    // Assigning would make each on the stack and copy it.
    if (base)
        new (At{&own.matrix}) Affine(attachments.transform(actor));
    else if (unchecked > position_words)
        new (At{&own.matrix}) Affine(Affine::from(actor.transform));
    else
        own.matrix.origin = actor.transform.position;
    while (unchecked-- != 0) own.source_[unchecked] = now[unchecked];
    own.base_revision_ = base_revision;
    // The low bits keep it apart from 0 and from the first `base_revision_`.
    own.revision = ++revisions << 2 | 1;
    return own;
}

namespace {

bool follows_bone(const Actor& actor) { return actor.bone.name != 0 && bone_attachments; }

uint32_t base_revision(const Actor& actor) {
    const Actor& base = *actor.attached_to();
    const uint32_t posed = follows_bone(actor) ? bone_attachments->pose_revision(base) : 0;
    return WorldTransform::of(base).revision + (posed << 2);
}

Affine attached_transform(const Actor& actor) {
    const Actor& base = *actor.attached_to();
    const Affine own = Affine::from(actor.transform);
    if (follows_bone(actor)) return bone_attachments->bone_in_world(base, actor.bone.name) * own;
    return WorldTransform::last_of(base).matrix * own;
}

Vector3 attached_position(const Actor& actor) {
    if (follows_bone(actor)) return world_transform(actor).origin;
    const Actor* base = actor.attached_to();
    const Vector3& position = actor.transform.position;
    return base ? world_transform(*base).apply_to_point(position) : position;
}

void measure_axes(const Actor& actor, int32_t (&lengths)[3]) {
    const auto& [x, y, z] = world_transform(actor).basis;
    for (int axis = 0; axis < 3; ++axis) lengths[axis] = raw::length(x[axis], y[axis], z[axis]);
}

} // namespace

Attachments attachments;

bool Actor::attach_to(Actor* base) {
    const auto base_of = [](const Actor* actor) {
        return static_cast<Actor*>(actor->attached_.object_or_queued());
    };
    uint32_t depth_above = 0;
    for (const Actor* link = base; link; link = base_of(link), ++depth_above)
        if (link == this) return false;

    if (depth_below_ != 0 && depth_above + depth_below_ > max_attachment_depth) {
        // Followers may have left since, so measure. That is slow in a large scene.
        keep_alive();
        depth_below_ = 0;
        for (uint32_t slot = 1; slot < generated::slot_count; ++slot) {
            const Object* object = generated::slots[slot].object;
            const Actor* link = object && &object->actor() == object ? &object->actor() : nullptr;
            uint16_t depth = 0;
            for (; link && link != this; link = base_of(link)) ++depth;
            if (link && depth > depth_below_) depth_below_ = depth;
        }
    }
    if (depth_above + depth_below_ > max_attachment_depth) {
        warn_once({}, Message() << class_info().name << " was not attached: a chain has at most "
                                << max_attachment_depth << " attachments");
        return false;
    }

    attached_ = base;
    bone.name = 0;
    world_transform_.invalidate();
    uint16_t depth = depth_below_;
    for (Actor* link = base; link; link = base_of(link))
        if (++depth > link->depth_below_) link->depth_below_ = depth;
    attachments = {base_revision, attached_transform, attached_position, measure_axes,
                   [](Actor& actor) { actor.detach(); }};
    return true;
}

void Actor::detach() {
    for (const Actor* link = this; link; link = link->attached_to()) {
        if (!follows_bone(*link)) continue;
        transform = bone_attachments->decompose(world_transform(*this));
        attached_ = nullptr, bone.name = 0;
        return;
    }
    transform.position = world_position(*this);
    // Adding angles is exact in 2D and for bases that only yaw.
    for (const Actor* base = attached_to(); base; base = base->attached_to()) {
        static constexpr Fixed Vector3::*axes[] = {&Vector3::x, &Vector3::y, &Vector3::z};
#pragma GCC unroll 1
        for (const auto axis : axes) {
            transform.rotation.*axis += base->transform.rotation.*axis;
            transform.scale.*axis *= base->transform.scale.*axis;
        }
    }
    attached_ = nullptr;
}

} // namespace epok
