// Round shadows under characters.
#pragma once

#include "epok/core/actor.hpp"
#include "epok/physics/geometry.hpp"

namespace epok {

/// Draws a soft, round shadow on the ground below its actor: on the first solid collider that has
/// no body. It fades as the actor rises.
class EPOK_CLASS(Blueprintable, Owners = World3D) BlobShadow : public ActorComponent {
public:
    /// In metres, up to 8.
    EPOK_PROPERTY(EditAnywhere) Fixed radius = 0.5;
    /// How much it takes from the ground's colour in its middle, from 0 to 1.
    EPOK_PROPERTY(EditAnywhere) Fixed darkness = 0.3;
    /// The height at which it has faded away, up to 60 metres.
    EPOK_PROPERTY(EditAnywhere) Fixed max_height = 5;
    /// The layers that it falls on.
    EPOK_PROPERTY(EditAnywhere) uint32_t mask = 0xffffffff;

    void on_register() override;
    void on_unregister() override { all.remove(*this); }

    /// The surface that a shadow lies on.
    struct Ground {
        /// From the actor down to it, as a raw value. Negative if there is none.
        int32_t depth;
        physics::Vec normal;
    };
    /// For the frame being drawn. It changes nothing that the game can see.
    Ground find_ground(const physics::Vec& position);

    Link<BlobShadow> link;
    static List<BlobShadow, &BlobShadow::link> all;

private:
    /// The last ray's result, where it started, and how many more frames it may serve.
    Ground ground_{};
    physics::Vec cast_at_{};
    uint32_t frames_left_ = 0;
};

} // namespace epok
