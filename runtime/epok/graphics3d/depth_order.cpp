#include "epok/graphics3d/depth_order.hpp"

#include "epok/core/system.hpp"
#include "epok/drivers/graphics3d/ordering.hpp"
#include "epok/graphics3d/components.hpp"

namespace epok {

void enable_depth_order() { scene3d.draw_in_order = EPOK_DRIVER(mesh::draw_in_order); }

} // namespace epok
