#include "epok/interface/layout.hpp"

#include "epok/drivers/interface/layout.hpp"

namespace epok {

void AnchorComponent::enable_layout() { canvas::arrange = EPOK_DRIVER(arrange_interface); }

} // namespace epok
