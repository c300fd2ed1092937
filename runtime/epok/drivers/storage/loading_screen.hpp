// What the player sees of a scene change from disc: the last frame fades out, a bar grows if the
// load is long, and the next scene fades in.
#pragma once

#include <stdint.h>

namespace epok::loading_screen {

/// Starts the fade, for a load of this many sectors.
void begin(uint32_t sectors);

/// Shows that so many have arrived. It returns at once, and draws at most once a video frame.
void update(uint32_t sectors);

/// Shows one line in the middle of a black screen, in place of the fade and the bar.
void show_notice(const char* line);

/// Leaves the screen black.
void hide_notice();

/// Finishes the fade, and has the next frames fade in.
void end();

} // namespace epok::loading_screen
