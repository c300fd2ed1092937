// Drawing from a game's own C++.
#pragma once

#include "epok/graphics3d/view.hpp"

namespace epok {

class Frame;

/// The base of C++ components that add primitives of their own to each frame.
class EPOK_CLASS(Abstract) PainterComponent : public ActorComponent {
public:
    /// Runs once a frame while the component is active. Frames are not ticks, so it must change
    /// nothing that the game depends on. `epok/drivers/frame.hpp` declares `Frame`.
    virtual void paint(Frame& frame, const View& view) const = 0;

    void on_register() override;
    void on_unregister() override;

    Link<PainterComponent> link;
};

} // namespace epok
