// Meshes, cameras, lights and fog.
#pragma once

#include "epok/graphics3d/blob_shadow.hpp"
#include "epok/graphics3d/camera.hpp"
#include "epok/graphics3d/components.hpp"
#include "epok/graphics3d/follow_camera.hpp"
#include "epok/graphics3d/painter.hpp"
#include "epok/graphics3d/view.hpp"
