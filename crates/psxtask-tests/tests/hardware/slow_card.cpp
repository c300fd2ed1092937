// The card's driver, on a bus that holds a slow and faulty card.

#include "check.hpp"
#include "nugget/card.hpp"
#include "nugget/io.hpp"
#include "nugget/memory.hpp"
#include "nugget/port.hpp"

using namespace nugget;

namespace {

constexpr uint32_t sector = 0x123, size = card::sector_size;

uint8_t flash[size];
uint32_t ready_at;
uint8_t flags = 0x08;
bool fails_to_program;
/// The byte of each reply to spoil, or 0.
uint32_t spoilt;

uint8_t checksum(const uint8_t* data) {
    uint8_t sum = sector >> 8 ^ (sector & 0xff);
    for (uint32_t i = 0; i < size; ++i) sum ^= data[i];
    return sum;
}

void answer_read(uint8_t* bytes) {
    memcpy(bytes + 6, "\x5c\x5d\x01\x23", 4);
    memcpy(bytes + 10, flash, size);
    bytes[138] = checksum(flash);
    bytes[139] = 'G';
}

void answer_write(uint8_t* bytes) {
    check(bytes[134] == checksum(bytes + 6));
    if (!fails_to_program) memcpy(flash, bytes + 6, size);
    flags = fails_to_program ? 0x04 : 0;
    memcpy(bytes + 135, "\x5c\x5dG", 3);
    ready_at = vblanks() + 2;
}

enum Outcome { pending, succeeded, failed };
volatile Outcome outcome;

void note(bool success) { outcome = success ? succeeded : failed; }

bool await() {
    while (outcome == pending) idle();
    const bool success = outcome == succeeded;
    outcome = pending;
    return success;
}

bool read(uint8_t* data) { return card::read(sector, data, note), await(); }
bool write(const uint8_t* data) { return card::write(sector, data, note), await(); }

} // namespace

void port::submit(Transfer& transfer) {
    uint8_t* bytes = transfer.bytes;
    const uint8_t command = bytes[1];
    check(bytes[0] == 0x81 && vblanks() >= ready_at);
    check(transfer.length <= 4 || (bytes[4] << 8 | bytes[5]) == sector);
    bytes[1] = flags;
    flags &= ~0x04;
    memcpy(bytes + 2, "\x5a\x5d", 2);
    if (transfer.length > 4) command == 'R' ? answer_read(bytes) : answer_write(bytes);
    if (spoilt) bytes[spoilt] ^= 1;
    transfer.exchanged = transfer.length;
    transfer.finished(transfer);
}

int main() {
    start_clock();
    uint8_t data[size], found[size] = {};
    for (uint32_t i = 0; i < size; ++i) data[i] = 3 * i + 1;
    check(write(data) && read(found) && !memcmp(data, found, size));

    // The longest save, which must fit in 60 ticks of a PAL console.
    const uint32_t began = vblanks();
    for (int i = 0; i < 32; ++i) check(read(found));
    for (int i = 0; i < 8; ++i) check(write(data));
    check(vblanks() - began <= 49);

    // The id, the acknowledgement, the echoed sector, the data, the checksum and the verdict.
    static constexpr uint32_t of_reads[] = {2, 3, 6, 7, 8, 9, 70, 138, 139};
    static constexpr uint32_t of_writes[] = {2, 3, 135, 136, 137};
    found[0] = 0;
    for (const uint32_t at : of_reads) spoilt = at, check(!read(found) && found[0] == 0);
    for (const uint32_t at : of_writes) spoilt = at, check(!write(data));
    spoilt = 0;

    fails_to_program = true;
    check(!write(data));
    fails_to_program = false;
    check(write(data));
    return failed_line;
}
