// The store's driver.
//
// A memory card moves one sector of 128 bytes in a video frame at best, and may be pulled out at
// any moment. `store::CardJob` decides which sectors to transfer; this carries them out in the
// background, tries a failed one again, and hands the result over on the operation's last tick.
#pragma once

#include "epok/core/system.hpp"

namespace epok {

/// Carries out the store's saves and loads on the memory card.
extern const Driver card_driver;

} // namespace epok
