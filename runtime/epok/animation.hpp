// Rigged and animated models.
#pragma once

#include "epok/animation/animator.hpp"
#include "epok/animation/bones.hpp"
