// Packets on a line that loses and damages bytes.
//
// A packet ends with a CRC-32, and has a delimiter on each side. A delimiter or an escape within it
// is sent as an escape and the byte with one bit flipped. So damage costs only the packet that it
// hits. Numbers are little-endian.
#pragma once

#include "epok/link/ring.hpp"

namespace epok::link {

struct Packet {
    static constexpr uint32_t capacity = 44, crc_size = 4;
    /// The most bytes that one takes on the wire.
    static constexpr uint32_t longest = 2 * capacity + 2;

    uint32_t size;
    uint8_t bytes[capacity];

    void add(uint32_t number, uint32_t width) {
        for (; width; --width, number >>= 8) bytes[size++] = uint8_t(number);
    }

    uint32_t number_at(uint32_t offset, uint32_t width) const {
        uint32_t number = 0;
        while (width--) number = number << 8 | bytes[offset + width];
        return number;
    }

    /// Writes the packet, if there is room, with a CRC that also covers `key`.
    void send(Wire& wire, uint32_t key) const;

    /// Removes the CRC. It is false if the packet is damaged or was sent with another key.
    bool verify(uint32_t key);
};

class PacketReader {
public:
    /// Reads up to the end of the next packet, but not past the position `end`. It gives the
    /// packet, which is not verified, or null.
    Packet* read(Wire& wire, uint32_t end);

private:
    Packet packet_;
    /// Of the packet so far. It is more than fits if that is too long.
    uint32_t size_;
    uint8_t flipped_bits_;
};

} // namespace epok::link
