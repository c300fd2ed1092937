#include "epok/store/packing.hpp"

#include "epok/services/text.hpp"

namespace epok::store {
namespace {

using types::Kind;

constexpr uint8_t more_follows = 0x80;

/// A vector is described as the array that it is laid out as.
const types::Info& without_vectors(const types::Info& type) {
    return type.kind == Kind::Vector2   ? types::Of<Array<Fixed, 2>>::info
           : type.kind == Kind::Vector3 ? types::Of<Array<Fixed, 3>>::info
                                        : type;
}

Tag tag_of_number(Kind kind) {
    switch (kind) {
    case Kind::Fixed: return Tag::Q12;
    case Kind::Bool: return Tag::Bool;
    case Kind::Enum: return Tag::Unnamed;
    default: return Tag::Int;
    }
}

/// Only `size` bytes are compared, since an enum may be narrow and signed.
const types::Member* variant_at(const uint8_t* data, const types::Info& type) {
    for (uint32_t index = 0; index < type.count; ++index)
        if (!__builtin_memcmp(&type.members[index].value, data, type.size))
            return &type.members[index];
    return nullptr;
}

class Writer {
public:
    explicit Writer(uint8_t* bytes) : bytes_(bytes) {}

    uint32_t size() const { return size_; }

    void write(const uint8_t* data, const types::Info& declared) {
        const types::Info& type = without_vectors(declared);
        switch (type.kind) {
        case Kind::Text: return text(text::chars(*reinterpret_cast<const TextRef*>(data)));
        case Kind::Array:
            put(Tag::List);
            for (uint32_t index = 0; index < type.count; ++index)
                write(data + index * type.element->size, *type.element);
            return put(Tag::End);
        case Kind::Record:
            put(Tag::Record);
            for (uint32_t index = 0; index < type.count; ++index) {
                const types::Member& field = type.members[index];
                name(Tag::Field, field.name);
                write(data + field.value, *field.type);
            }
            return put(Tag::End);
        case Kind::Enum:
            if (const types::Member* variant = variant_at(data, type))
                return name(Tag::Variant, variant->name);
            [[fallthrough]];
        default:
            int32_t bits = 0;
            __builtin_memcpy(&bits, data, type.size);
            number(tag_of_number(type.kind), bits);
        }
    }

private:
    void put(auto byte) {
        if (bytes_) bytes_[size_] = uint8_t(byte);
        ++size_;
    }

    void number(Tag tag, int32_t bits) {
        put(tag);
        uint32_t rest = uint32_t(bits) << 1 ^ uint32_t(bits >> 31);
        for (; rest >= more_follows; rest >>= 7) put(rest | more_follows);
        put(rest);
    }

    void text(const char* chars) {
        put(Tag::Text);
        do put(*chars);
        while (*chars++);
    }

    void name(Tag tag, const char* chars) {
        put(tag);
        const uint32_t hash = console_id(0, chars);
        for (uint32_t shift = 0; shift < 32; shift += 8) put(hash >> shift);
    }

    uint8_t* bytes_;
    uint32_t size_ = 0;
};

/// A card may hold any bytes, so nothing is read past the end.
class Reader {
public:
    Reader(const uint8_t* at, const uint8_t* end) : at_(at), end_(end) {}

    /// Moves past one value, whether it fits or not.
    void read(uint8_t* data, const types::Info& declared) {
        const types::Info& type = without_vectors(declared);
        const bool is_number = type.kind <= Kind::Fixed || type.kind == Kind::Enum;
        if (is_number && accept(tag_of_number(type.kind))) {
            const int32_t bits = type.kind == Kind::Bool ? number() != 0 : number();
            __builtin_memcpy(data, &bits, type.size);
        } else if (type.kind == Kind::Enum && accept(Tag::Variant)) {
            if (const types::Member* variant = member_of(type))
                __builtin_memcpy(data, &variant->value, type.size);
        } else if (type.kind == Kind::Text && accept(Tag::Text)) {
            text(*reinterpret_cast<TextRef*>(data));
        } else if (type.kind == Kind::Array && accept(Tag::List)) {
            for (uint32_t index = 0; at_ != end_ && !accept(Tag::End); ++index)
                index < type.count ? read(data + index * type.element->size, *type.element)
                                   : skip();
        } else if (type.kind == Kind::Record && accept(Tag::Record)) {
            while (accept(Tag::Field)) {
                const types::Member* field = member_of(type);
                field ? read(data + field->value, *field->type) : skip();
            }
            accept(Tag::End);
        } else {
            skip();
        }
    }

private:
    uint8_t take() { return at_ != end_ ? *at_++ : 0; }
    bool accept(Tag tag) { return at_ != end_ && Tag(*at_) == tag && ++at_; }

    int32_t number() {
        uint32_t bits = 0, byte = more_follows;
        for (uint32_t shift = 0; byte & more_follows && shift < 32; shift += 7) {
            byte = take();
            bits |= byte % more_follows << shift;
        }
        return int32_t(bits >> 1 ^ (0 - (bits & 1)));
    }

    uint32_t hash() {
        uint32_t bits = 0;
        for (uint32_t shift = 0; shift < 32; shift += 8) bits |= uint32_t{take()} << shift;
        return bits;
    }

    const types::Member* member_of(const types::Info& type) {
        const uint32_t name = hash();
        for (uint32_t index = 0; index < type.count; ++index)
            if (console_id(0, type.members[index].name) == name) return &type.members[index];
        return nullptr;
    }

    void text(TextRef& value) {
        const char* const chars = reinterpret_cast<const char*>(at_);
        while (at_ != end_ && *at_) ++at_;
        if (at_ == end_) return;
        ++at_;
        // A text that the scene has as a constant may be longer than a composed one can be.
        const TextRef known({console_id(uint8_t(AssetKind::Text), chars)});
        value = *text::chars(known) ? known : text::make(Message() << chars);
    }

    void skip() {
        uint32_t depth = 0;
        do {
            switch (Tag(take())) {
            case Tag::List:
            case Tag::Record: ++depth; break;
            case Tag::End: --depth; break;
            case Tag::Field:
            case Tag::Variant: hash(); break;
            case Tag::Text:
                while (take()) continue;
                break;
            default: number();
            }
        } while (depth && at_ != end_);
    }

    const uint8_t *at_, *end_;
};

/// Holds the texts that `unpack` has made while it makes the next.
constinit text::Root unpacking{nullptr, 0};

} // namespace

uint32_t pack(types::Value value, uint8_t* bytes) {
    Writer writer(bytes);
    writer.write(static_cast<const uint8_t*>(value.data), *value.type);
    return writer.size();
}

void unpack(const uint8_t* bytes, const uint8_t* end, types::Result value) {
    unpacking.add();
    unpacking.begin = value.data;
    unpacking.size = value.type->size;
    Reader(bytes, end).read(static_cast<uint8_t*>(value.data), *value.type);
    unpacking.size = 0;
}

} // namespace epok::store
