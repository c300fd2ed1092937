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

/// With a key of 0, this is the CRC-32 of Ethernet and zip.
uint32_t crc_of(const Packet& packet, uint32_t key) {
    uint32_t crc = ~key;
    for (const uint8_t *byte = packet.bytes, *end = byte + packet.size; byte != end; ++byte)
        crc = crc >> 8 ^ crc_table.entries[uint8_t(crc ^ *byte)];
    return ~crc;
}

} // namespace

void Packet::send(Wire& wire, uint32_t key) {
    if (wire.room() < longest) return;
    add(crc_of(*this, key), crc_size);
    uint32_t position = wire.written;
    wire.at(position++) = delimiter;
    for (const uint8_t *next = bytes, *end = next + size; next != end; ++next) {
        uint8_t byte = *next;
        if (byte == delimiter || byte == escape) {
            wire.at(position++) = escape;
            byte ^= escaped_bit;
        }
        wire.at(position++) = byte;
    }
    wire.at(position++) = delimiter;
    wire.commit(position);
}

bool Packet::verify(uint32_t key) {
    if (size < crc_size) return false;
    size -= crc_size;
    return number_at(size, crc_size) == crc_of(*this, key);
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
