// Defines `epok::open_scene` for a game that reads each scene from its disc, behind a fade.
#pragma once

#include "epok/core/world.hpp"
