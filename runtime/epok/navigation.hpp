// Finding and following ways through a level.
#pragma once

#include "epok/navigation/agent.hpp"
#include "epok/navigation/surface.hpp"
