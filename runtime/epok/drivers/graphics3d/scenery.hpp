// Culls the chunks of large meshes, and what their walls hide. Only games that have a mesh file
// link this.
#pragma once

#include "epok/drivers/graphics3d/meshes.hpp"

namespace epok::mesh {

extern const SceneryDriver scenery_driver;

} // namespace epok::mesh
