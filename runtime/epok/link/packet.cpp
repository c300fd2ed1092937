#include "epok/link/packet.hpp"

namespace epok::link {
namespace {

constexpr uint8_t delimiter = 0x7e, escape = 0x7d, escaped_bit = 0x20;

struct CrcTable {
    uint32_t entries[256];

    consteval CrcTable() {
        for (uint32_t byte = 0; byte < 256; ++byte) {
            uint32_t crc = byte;
            for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
            entries[byte] = crc;
        }
    }
};
constexpr CrcTable crc_table;

/// Started from ~0 and inverted at the end, this gives the CRC-32 of Ethernet and zip.
uint32_t with_byte(uint32_t crc, uint8_t byte) {
    return crc >> 8 ^ crc_table.entries[uint8_t(crc ^ byte)];
}

} // namespace

void Packet::send(Wire& wire, uint32_t key) const {
    if (wire.room() < longest) return;
    uint32_t position = wire.written, crc = ~key;
    const auto put = [&](uint8_t byte) __attribute__((always_inline)) {
        if (uint8_t(byte - escape) <= delimiter - escape) [[unlikely]] {
            wire.at(position++) = escape;
            byte ^= escaped_bit;
        }
        wire.at(position++) = byte;
    };
    wire.at(position++) = delimiter;
    // One pass does both, since a read from RAM costs more than the rest.
    for (const uint8_t *next = bytes, *end = next + size; next != end; ++next) {
        const uint8_t byte = *next;
        crc = with_byte(crc, byte);
        put(byte);
    }
    for (uint32_t left = crc_size; left; --left, crc >>= 8) put(uint8_t(~crc));
    wire.at(position++) = delimiter;
    wire.commit(position);
}

bool Packet::verify(uint32_t key) {
    if (size < crc_size) return false;
    size -= crc_size;
    uint32_t crc = ~key;
    for (const uint8_t *next = bytes, *end = next + size; next != end; ++next)
        crc = with_byte(crc, *next);
    return number_at(size, crc_size) == ~crc;
}

Packet* PacketReader::read(Wire& wire, uint32_t end) {
    uint32_t position = wire.read, size = size_;
    uint8_t flipped_bits = flipped_bits_;
    Packet* whole = nullptr;
    while (position != end && !whole) {
        const uint8_t byte = wire.at(position++);
        if (byte == delimiter) {
            if (size != 0 && size <= Packet::capacity) (whole = &packet_)->size = size;
            size = 0;
        } else if (byte != escape && size <= Packet::capacity) {
            if (size < Packet::capacity) packet_.bytes[size] = byte ^ flipped_bits;
            ++size;
        }
        flipped_bits = byte == escape ? escaped_bit : 0;
    }
    wire.read = position, size_ = size, flipped_bits_ = flipped_bits;
    return whole;
}

} // namespace epok::link
