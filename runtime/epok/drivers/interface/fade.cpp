// The GPU mixes in fixed proportions only, so a fade subtracts what is there and adds its colour.
#include "epok/drivers/interface/fade.hpp"

#include "epok/drivers/brush.hpp"
#include "epok/interface/fade.hpp"

namespace epok {

namespace {

void draw(Frame& frame) {
    const Fixed amount = screen::fade_amount();
    const Vector3& color = screen::fade_color();
    const auto cover = [&](const Vector3& with, Blend blend) {
        if (with != Vector3{}) Brush::fill(frame, layers::fade, {{0, 0}, screen_size}, with, blend);
    };
    // A channel that ends at its brightest gets there by adding alone.
    const auto darkening = [&](Fixed channel) { return channel < 1 ? amount : 0; };
    cover({darkening(color.x), darkening(color.y), darkening(color.z)}, Blend::Subtract);
    cover(color * amount, Blend::Add);
}

} // namespace

constinit const Driver fade_driver = {.draw = draw};

} // namespace epok
