// Sprites, tile maps, the 2D camera and the user interface.
#pragma once

#include "epok/graphics2d/camera.hpp"
#include "epok/graphics2d/image.hpp"
#include "epok/graphics2d/sprite.hpp"
#include "epok/graphics2d/text.hpp"
#include "epok/graphics2d/tile_map.hpp"
#include "epok/interface.hpp"
