#include "nugget/cd.hpp"

#include "nugget/clock.hpp"
#include "nugget/dma.hpp"
#include "nugget/io.hpp"

namespace nugget::cd {
namespace {

// Writing to the first register chooses a bank, which decides what the other three are.
enum Register : uint32_t {
    status = 0x1f801800,
    result = 0x1f801801,
    data = 0x1f801802,
    command_0 = 0x1f801801,
    parameter_0 = 0x1f801802,
    request_0 = 0x1f801803,
    enabled_replies_1 = 0x1f801802,
    reply_kind_1 = 0x1f801803,
    left_to_left_2 = 0x1f801802,
    left_to_right_2 = 0x1f801803,
    right_to_right_3 = 0x1f801801,
    right_to_left_3 = 0x1f801802,
    apply_volumes_3 = 0x1f801803,
};

enum Status : uint8_t { has_result = 0x20, has_data = 0x40, is_busy = 0x80 };

constexpr uint8_t lid_opened = 0x10;

constexpr uint32_t lead_in = 150;
constexpr uint32_t header_size = 12;
// Long enough to spin up and to seek across the whole disc.
constexpr uint32_t patience = 5 * cycles_per_second;

void select_bank(uint8_t bank) { io<uint8_t>(status) = bank; }

// For what takes the controller microseconds, unless it is broken.
void await_status(Status bit, bool set) {
    for (int tries = 1000; tries && bool(io<uint8_t>(status) & bit) != set; --tries) idle();
}

void set_up_controller() {
    io<uint32_t>(0x1f801018) = 0x00020943; // the bus timing at which DMA is reliable
    io<uint32_t>(0x1f801020) = 0x00001325;
    select_bank(1);
    io<uint8_t>(reply_kind_1) = 0x5f; // forget replies and parameters
    io<uint8_t>(enabled_replies_1) = 0x1f;
    select_bank(2);
    io<uint8_t>(left_to_left_2) = 0x80;
    io<uint8_t>(left_to_right_2) = 0;
    select_bank(3);
    io<uint8_t>(right_to_right_3) = 0x80;
    io<uint8_t>(right_to_left_3) = 0;
    io<uint8_t>(apply_volumes_3) = 0x20;
}

void request_data() {
    select_bank(0);
    io<uint8_t>(request_0) = 0; // drop what is left of the last sector
    io<uint8_t>(request_0) = 0x80;
}

// A series of commands, each waited for.
struct Conversation {
    Progress progress;
    uint32_t sectors = 0;
    /// The drive's own status, from its last reply.
    uint8_t drive_status = 0;

    bool await(Reply::Kind wanted) {
        for (const uint32_t began = cycles(); cycles() - began < patience;) {
            if (progress) progress(sectors);
            for (int polls = 0; polls < 64; ++polls) {
                const Reply reply = poll();
                drive_status = reply.bytes[0];
                if (reply.kind == wanted || reply.kind == Reply::failed)
                    return reply.kind == wanted;
                delay(microseconds(100));
            }
        }
        return false;
    }

    bool run(Command command, uint32_t parameters = 0, uint32_t count = 0) {
        send(command, parameters, count);
        return await(Reply::accepted);
    }

    bool complete(Command command) { return run(command) && await(Reply::completed); }
};

// Copies the sector that was just announced, if it is the one wanted.
bool take_sector(uint32_t block, uint8_t* destination) {
    await_status(has_data, true);
    uint8_t header[header_size];
    for (uint8_t& byte : header) byte = io<uint8_t>(data);
    if (block_at(header) != block) return false;
    dma::receive(dma::Channel::cd, destination, sector_size / 4);
    dma::wait(dma::Channel::cd);
    return true;
}

uint32_t to_bcd(uint32_t value) { return value + value / 10 * 6; }
uint32_t from_bcd(uint32_t value) { return value - value / 16 * 6; }

} // namespace

bool reset(Progress progress) {
    start_clock();
    dma::enable(dma::Channel::cd);
    set_up_controller();
    Conversation drive{progress};
    // The first status only tells of a lid that has been open.
    drive.run(Command::get_status);
    return drive.run(Command::get_status) && drive.complete(Command::initialise) &&
           drive.run(Command::unmute);
}

bool has_lid_opened(Progress progress) {
    set_up_controller();
    Conversation drive{progress};
    drive.run(Command::get_status);
    return drive.drive_status & lid_opened;
}

bool read(uint32_t block, uint32_t count, void* destination, Progress progress) {
    Conversation drive{progress};
    uint32_t& done = drive.sectors;
    if (!drive.run(Command::set_mode, double_speed | with_headers, 1)) return false;
    // The drive does not wait for a busy CPU. A sector that went by unread costs another seek.
    while (done < count) {
        const uint32_t before = done;
        if (!drive.run(Command::set_location, time_of(block + done), 3)) return false;
        if (!drive.run(Command::read_with_retries)) return false;
        for (; done < count; ++done) {
            if (!drive.await(Reply::sector)) return false;
            uint8_t* place = static_cast<uint8_t*>(destination) + done * sector_size;
            if (!take_sector(block + done, place)) break;
        }
        if (!drive.complete(Command::pause) || done == before) return false;
    }
    return true;
}

void send(Command command, uint32_t parameters, uint32_t count) {
    await_status(is_busy, false);
    select_bank(0);
    for (; count; --count, parameters >>= 8) io<uint8_t>(parameter_0) = parameters;
    io<uint8_t>(command_0) = uint8_t(command);
}

Reply poll() {
    Reply reply{};
    select_bank(1);
    if (!(io<uint8_t>(reply_kind_1) & 7)) return reply;
    // On early consoles the bits do not all rise at once, so only a second reading is whole.
    reply.kind = Reply::Kind(io<uint8_t>(reply_kind_1) & 7);
    for (uint8_t& byte : reply.bytes) {
        if (io<uint8_t>(status) & has_result) byte = io<uint8_t>(result);
    }
    // Once it is acknowledged, the drive may move its buffer on to the next sector.
    if (reply.kind == Reply::sector) request_data();
    select_bank(1);
    io<uint8_t>(reply_kind_1) = 0x1f;
    return reply;
}

uint32_t time_of(uint32_t block) {
    const uint32_t frames = block + lead_in;
    return to_bcd(frames / 4500) | to_bcd(frames / 75 % 60) << 8 | to_bcd(frames % 75) << 16;
}

uint32_t block_at(const uint8_t* bytes) {
    return from_bcd(bytes[0]) * 4500 + from_bcd(bytes[1]) * 75 + from_bcd(bytes[2]) - lead_in;
}

} // namespace nugget::cd
