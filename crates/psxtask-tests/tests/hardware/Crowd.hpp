#pragma once

#include "epok.hpp"
#include "epok/drivers/frame.hpp"

/// Paints more rectangles than a frame has room for, and halts when Start is held.
class EPOK_CLASS(Owners = World3D) Crowd : public epok::PainterComponent {
public:
    void paint(epok::Frame& frame, const epok::View&) const override {
        using nugget::gpu::Rectangle;
        if (epok::input::held(epok::Button::Start)) epok::platform::halt("I");
        if (!epok::input::pressed(epok::Button::Cross)) return;
        for (int copy = 0; copy < 12'000; ++copy)
            frame.add_at_depth<Rectangle>(0) = {Rectangle::code, 0, 0};
    }
};
