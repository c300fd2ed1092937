#pragma once

#include "epok/core/fixed.hpp"

namespace epok {

/// A hardware volume times `share`, which is limited to the range from 0 to 1.
constexpr uint32_t attenuated(uint32_t volume, Fixed share) {
    return share <= 0 ? 0 : share >= 1 ? volume : volume * share.raw() / 4096;
}

} // namespace epok
