#include "epok/interface/bar.hpp"

#include "epok/drivers/interface/bar.hpp"

namespace epok {

void BarComponent::on_register() { canvas::add(drawable_, *this, layer, EPOK_DRIVER(paint_bar)); }

} // namespace epok
