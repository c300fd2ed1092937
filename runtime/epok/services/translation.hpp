// Text in the player's language.
//
// The build makes each entry of `assets/text` a text of the scenes that use it. That of the default
// language is named `assets/text#<key>`, and another's `assets/text#<key>#<language>`.
#pragma once

#include "epok/core/text.hpp"

namespace epok {

/// The entry of `assets/text/<language>.toml` with this key. It follows changes of language.
EPOK_FUNCTION(BlueprintPure, Since = 2) TextRef translate(Site site, Text key);

/// Chooses the language by its file's name, such as `"fr"`. It lasts through changes of scene.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void set_language(Site site, Text name);

/// The name of the current language.
EPOK_FUNCTION(BlueprintPure, Since = 2) TextRef language();

namespace text {

/// The text with these strings and values in place of each `mark`, such as `"{name}"`.
EPOK_FUNCTION(BlueprintPure, Since = 2)
TextRef replace(Site site, TextRef text, Text mark, const Message& replacement);

} // namespace text
} // namespace epok
