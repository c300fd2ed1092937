// Texts that are made while the game runs.
#pragma once

#include "epok/core/text.hpp"

namespace epok::text {

/// The message as a text: `text::make(Message() << "Lap " << lap)`. It lasts while an object, a
/// running script or a `Root` holds it. A cut message, or a lack of room, is reported at `site`.
TextRef make(const Message& message, Site site = {});

/// The characters from `first` to `last`, counted from 1. A negative position counts from the end.
EPOK_FUNCTION(BlueprintPure, Since = 2)
TextRef sub(Site site, TextRef text, int32_t first, int32_t last = -1);

} // namespace epok::text
