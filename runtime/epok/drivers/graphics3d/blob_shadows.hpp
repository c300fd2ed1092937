// Draws blob shadows.
#pragma once

#include "epok/core/system.hpp"

namespace epok {

extern const Driver blob_shadow_driver;

} // namespace epok
