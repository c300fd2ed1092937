#include "epok/core/operands.hpp"

#include "epok/core/world.hpp"

namespace epok {

Method find_method(const Object& object, uint32_t id) {
    for (const generated::ClassEvents* owner = generated::class_events; owner->type; ++owner) {
        if (!object.class_info().is_a(*owner->type)) continue;
        for (const EventInfo* event = owner->events; event->id; ++event)
            if (event->id == id) return {event->invoke, id};
    }
    return {};
}

Message& Message::operator<<(const char* text) { return append(text, nullptr); }

Message& Message::append(const char* text, const char* end) {
    if (is_cut_) return *this;
    uint32_t size = size_;
    while (text != end && *text && size < capacity) chars_[size++] = *text++;
    is_cut_ = text != end && *text;
    // The bytes that continue a character of UTF-8 start with the bits 10.
    while (is_cut_ && size > size_ && (*text-- & 0xc0) == 0x80) --size;
    size_ = static_cast<uint16_t>(size);
    chars_[size] = 0;
    return *this;
}

Message& Message::operator<<(unsigned value) {
    char digits[11];
    char* first = digits + sizeof digits - 1;
    *first = 0;
    do *--first = static_cast<char>('0' + value % 10);
    while (value /= 10);
    return *this << first;
}

Message& Message::operator<<(int value) {
    const unsigned bits = static_cast<unsigned>(value);
    return value < 0 ? *this << "-" << 0 - bits : *this << bits;
}

Message& Message::operator<<(Fixed value) {
    uint32_t magnitude = static_cast<uint32_t>(value.raw());
    if (value.raw() < 0) {
        *this << "-";
        magnitude = 0 - magnitude;
    }
    *this << magnitude / 4096 << ".";
    // The fewest decimals that read back as the same value; four always do.
    const uint32_t fraction = magnitude % 4096;
    uint32_t scale = 1, decimals;
    do {
        scale *= 10;
        decimals = (fraction * scale + 2048) / 4096;
    } while ((decimals * 4096 + scale / 2) / scale != fraction);
    while (scale /= 10) *this << decimals / scale % 10;
    return *this;
}

Message& Message::operator<<(Vector2 value) {
    return *this << "(" << value.x << ", " << value.y << ")";
}

Message& Message::operator<<(const Vector3& value) {
    return *this << "(" << value.x << ", " << value.y << ", " << value.z << ")";
}

Message& Message::operator<<(Handle handle) {
    const Object* object = handle.object_or_queued();
    if (!object) return *this << "null";
    *this << world::name_of(object->actor());
    if (object == &object->actor()) return *this;
    const char* name = object->class_info().name;
    for (const char* at = name; *at; ++at)
        if (*at == ':') name = at + 1;
    return *this << "/" << name;
}

} // namespace epok
