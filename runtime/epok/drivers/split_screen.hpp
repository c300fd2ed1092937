// The split screen: player 0 above, and player 1 below.
//
// One ordering table cannot sort two views, so each half is a frame of its own, which the GPU draws
// with its own clipping area before the rest of the main one. The drivers draw a half as if it were
// the whole screen, and its offset brings the middle of that into view.
#pragma once

#include "epok/core/viewpoint.hpp"
