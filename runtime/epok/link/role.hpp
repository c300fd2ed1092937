#pragma once

#include <stdint.h>

namespace epok::link {

/// The host's pad is port 0, and the guest's is port 1.
enum class Role : uint32_t { None, Host, Guest };

} // namespace epok::link
