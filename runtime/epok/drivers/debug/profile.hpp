// The console's half of `play --profile`: a ring of timed events that the host drains after each
// video frame. Engine stages announce themselves with EPOK_PROFILE_SCOPE; the game's own functions
// are compiled with -finstrument-functions.
#pragma once

namespace epok {

class Frame;

namespace profile {

/// Draws the last picture's cycles against the budget, if the host asks for it.
void draw_overlay(Frame& frame);

} // namespace profile
} // namespace epok
