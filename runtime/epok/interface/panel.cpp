#include "epok/interface/panel.hpp"

#include "epok/drivers/interface/panel.hpp"
#include "epok/interface/layout.hpp"

namespace epok {

void PanelComponent::on_register() {
    AnchorComponent::enable_layout();
    canvas::add(drawable_, *this, layer, EPOK_DRIVER(paint_panel));
}

} // namespace epok
