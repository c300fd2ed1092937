#pragma once

#include "epok/core/system.hpp"

namespace epok {

/// Carries out the store's saves and loads on the memory card.
extern const Driver card_driver;

} // namespace epok
