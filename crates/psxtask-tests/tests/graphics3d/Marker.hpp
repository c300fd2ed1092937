#pragma once

#include "epok.hpp"
#include "epok/drivers/frame.hpp"

/// Paints a yellow square of 40 pixels among the meshes, where its actor is.
class EPOK_CLASS(Owners = World3D) Marker : public epok::PainterComponent {
public:
    /// How many times to paint it.
    EPOK_PROPERTY(EditAnywhere) int32_t copies = 1;

    void paint(epok::Frame& frame, const epok::View& view) const override {
        using namespace nugget::gpu;
        epok::ScreenPoint point;
        if (!view.project(epok::world_position(owner()), point)) return;
        for (int32_t copy = 0; copy < copies; ++copy) {
            const uint32_t size = copy == 0 ? xy(40, 40) : 0;
            frame.add_at_depth<Rectangle>(point.depth) = {Rectangle::code | rgb(255, 255, 0),
                                                          xy(point.x - 20, point.y - 20), size};
        }
    }
};
