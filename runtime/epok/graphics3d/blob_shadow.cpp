#include "epok/graphics3d/blob_shadow.hpp"

#include "epok/core/system.hpp"
#include "epok/drivers/graphics3d/blob_shadows.hpp"
#include "epok/physics/scenery.hpp"

namespace epok {
namespace {

using namespace physics;

constinit System shadows{
    .name = "shadows", .stage = Stage::Graphics3D, .driver = EPOK_DRIVER(blob_shadow_driver)};

/// The ray starts this far up, since an origin at the feet may be a little below the ground.
constexpr int32_t lift = q12::one / 4;

} // namespace

constinit List<BlobShadow, &BlobShadow::link> BlobShadow::all;

void BlobShadow::on_register() {
    shadows.enable();
    all.append(*this);
}

BlobShadow::Ground BlobShadow::find_ground(const Vec& position) {
    // A ray is dear. An actor that stood on the ground and keeps its height is still on it.
    const Vec moved = position - cast_at_;
    const bool stood = ground_.depth >= 0 && ground_.depth < lift / 4;
    if (frames_left_ != 0 && (stood ? moved.y == 0 && moved.span() < q12::one : moved.is_zero()))
        return --frames_left_, ground_;
    cast_at_ = position;
    // Shadows differ, so that they do not all cast in one frame.
    frames_left_ = 5 + handle().slot() % 3;

    const int32_t length = lift + lesser(greater(max_height.raw(), 0), 60 * q12::one);
    const SceneryHit hit =
        cast_at_scenery(owner(), position + Vec{0, lift, 0}, {0, -length, 0}, 0, mask);
    // On so steep a face it would be a long streak.
    if (hit.time >= whole || hit.normal.y < unit / 4) return ground_ = {-1, {}};
    return ground_ = {greater(part_of(length, hit.time) - lift, 0), hit.normal};
}

} // namespace epok
