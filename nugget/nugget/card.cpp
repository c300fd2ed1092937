#include "nugget/card.hpp"

#include "nugget/interrupts.hpp"
#include "nugget/memory.hpp"
#include "nugget/port.hpp"

namespace nugget::card {
namespace {

// A command sends the card's address, a letter, two spare bytes and the sector's number, while the
// card answers with its flags and its id. A read goes on with an acknowledgement, the number again,
// the data, its checksum and a verdict. A write goes on with the data, its checksum, an
// acknowledgement and a verdict.
constexpr uint32_t flags_at = 1, id_at = 2, number_at = 4, body_at = 6;
constexpr uint32_t read_data_at = body_at + 4;
constexpr uint32_t read_length = read_data_at + sector_size + 2;
constexpr uint32_t write_length = body_at + sector_size + 4;

constexpr uint32_t card_id = 0x5a5d, acknowledgement = 0x5c5d;
constexpr uint8_t write_failed_flag = 0x04;
constexpr uint8_t good = 'G';

uint8_t bytes[read_length];
port::Transfer transfer;
bool is_queued;
/// Vertical blanks until the card may be addressed again.
uint32_t rest;

uint32_t number;
uint8_t* destination;
Finished finished;

uint32_t pair_at(uint32_t offset) { return bytes[offset] << 8 | bytes[offset + 1]; }

uint8_t checksum(const uint8_t* data) {
    uint8_t sum = number >> 8 ^ number;
    for (uint32_t i = 0; i < sector_size; ++i) sum ^= data[i];
    return sum;
}

void send_if_rested() {
    if (!is_queued || rest) return;
    is_queued = false;
    port::submit(transfer);
}

void on_blank() {
    if (rest) --rest;
    send_if_rested();
}

void prepare(uint8_t command, uint32_t length, void (*on_reply)(port::Transfer&)) {
    memset(bytes, 0, sizeof bytes);
    bytes[0] = 0x81;
    bytes[1] = command;
    bytes[number_at] = number >> 8;
    bytes[number_at + 1] = number;
    transfer.bytes = bytes;
    transfer.length = length;
    // Sony's cards take 31,000 cycles to fetch a sector.
    transfer.patience = microseconds(1800);
    transfer.finished = on_reply;
}

void submit() {
    CriticalSection section;
    on_vblank(on_blank);
    is_queued = true;
    send_if_rested();
}

bool has_answered() { return transfer.exchanged == transfer.length && pair_at(id_at) == card_id; }

void after_read(port::Transfer&) {
    rest = 1;
    const uint8_t* data = bytes + read_data_at;
    const bool is_good = has_answered() && pair_at(body_at) == acknowledgement &&
                         pair_at(body_at + 2) == number && data[sector_size] == checksum(data) &&
                         bytes[read_length - 1] == good;
    if (is_good) memcpy(destination, data, sector_size);
    finished(is_good);
}

void after_flags(port::Transfer&) {
    finished(has_answered() && !(bytes[flags_at] & write_failed_flag));
}

void after_write(port::Transfer&) {
    rest = 2;
    const bool is_good = has_answered() && pair_at(write_length - 3) == acknowledgement &&
                         bytes[write_length - 1] == good;
    if (!is_good) return finished(false);
    // A read that is broken off before its sector's number only fetches the flags.
    prepare('R', number_at, after_flags);
    submit();
}

} // namespace

void read(uint32_t sector, uint8_t* to, Finished then) {
    number = sector;
    destination = to;
    finished = then;
    prepare('R', read_length, after_read);
    submit();
}

void write(uint32_t sector, const uint8_t* source, Finished then) {
    number = sector;
    finished = then;
    prepare('W', write_length, after_write);
    memcpy(bytes + body_at, source, sector_size);
    bytes[body_at + sector_size] = checksum(source);
    submit();
}

} // namespace nugget::card
