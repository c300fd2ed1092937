// Keeps characters on the right side of a level's walls, for a small part of what `occluders.hpp`
// would cost.
//
// A face that sorts by its farthest corner, as the ground and outer walls do, cannot cover a
// compact mesh that stands before it. The others sort by their middle, which along a wall may be a
// metre or two from the part that a character overlaps. So each of those that is drawn is compared
// with the characters at about its depth and place on the screen. The side of its plane that a
// character's centre is on says which must come first, and the character is shifted in depth,
// whole.
#pragma once

#include "epok/drivers/graphics3d/renderer.hpp"

namespace epok::mesh::cast {

void clear();

/// False if there is no room for it. Overwrites the GTE's transform.
bool add(Instance& instance, const Viewer& viewer);

/// Prepares for a level to be drawn, and says whether there is anything to test it against.
bool begin(const Instance& level, const Renderer& renderer);

/// The `Renderer::Observer` for that level.
void test(const Chunk& chunk, const FaceLists& lists, const Face* const* deferred_end);

/// Shifts the members as the faces so far require.
void settle();

} // namespace epok::mesh::cast
