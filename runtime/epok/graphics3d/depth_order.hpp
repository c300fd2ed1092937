#pragma once

namespace epok {

/// Has meshes drawn in the right order against each other. The generated code calls it in any game
/// that can hold two, so that a game with one does not link it.
void enable_depth_order();

} // namespace epok
