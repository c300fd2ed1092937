#include "epok/graphics2d/image.hpp"

#include "epok/drivers/graphics2d/image.hpp"

namespace epok {

void ImageComponent::on_register() {
    canvas::add(drawable_, *this, layer, EPOK_DRIVER(paint_image));
}

} // namespace epok
