#include "epok/drivers/graphics2d/canvas.hpp"

#include "epok/drivers/brush.hpp"

namespace epok {

namespace {

void draw(Frame& frame) {
    const canvas::View view = canvas::view();
    if (view.background) frame.background = Brush::flat_color(*view.background);
    Brush::view_corner = view.corner;
    canvas::paint(frame);
}

} // namespace

constinit const Driver canvas_driver = {.draw = draw};

} // namespace epok
