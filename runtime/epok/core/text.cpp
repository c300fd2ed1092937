#include "epok/core/text.hpp"

#include "epok/assets.hpp"

namespace epok {

Message& Message::operator<<(TextRef text) { return *this << text::chars(text); }

namespace text {

const char* chars(TextRef text) {
    if (!text) return "";
    const char* found = find_translation ? find_translation(text.key()) : nullptr;
    if (!found && find_composed) found = find_composed(text.key());
    if (!found) found = assets::find_data<char>(text);
    return found ? found : "";
}

int32_t length(TextRef text) {
    int32_t count = 0;
    for (const char* byte = chars(text); *byte; ++byte) count += !is_continuation(*byte);
    return count;
}

Pinned::Pinned(TextRef text) : chars_(chars(text)) {
    if (find_composed && chars_ == find_composed(text.key())) chars_ = (copy_ << chars_).c_str();
}

} // namespace text
} // namespace epok
