#pragma once

#include "epok-config.hh"

namespace epok::link {

/// Whether the manifest has `link = true`.
#ifdef EPOK_LINK
inline constexpr bool is_built = true;
#else
inline constexpr bool is_built = false;
#endif

} // namespace epok::link
