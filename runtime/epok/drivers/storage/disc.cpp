#include "epok/drivers/storage/disc.hpp"

#include "epok/core/report.hpp"
#include "epok/drivers/probes.hpp"
#include "epok/drivers/storage/loading_screen.hpp"
#include "nugget/clock.hpp"
#include "nugget/iso.hpp"
#include "nugget/xa.hpp"

namespace epok::disc {
namespace {

namespace cd = nugget::cd;

constexpr uint32_t attempts = 4;
// A drive that is not ready refuses at once, so the attempts must be spread out to be of use.
constexpr uint32_t frames_between_attempts = 60;

nugget::iso::Directory root;
bool mounted;
cd::Progress listener;

// No tick runs during a read, and the host must not take that for a hang.
void on_progress(uint32_t sectors) {
    keep_alive();
    if (listener) listener(sectors);
}

void wait_a_frame() {
    on_progress(0);
    nugget::wait_vblank();
}

template <class Attempt> void insist(const char* what, Attempt attempt) {
    // Once the player has opened the lid, it is theirs to put the disc back, however long it takes.
    bool is_disc_out = false;
    for (uint32_t failures = 1; !attempt(); ++failures) {
        const Message problem = Message() << "cannot read " << what << " from the disc";
        if (!is_disc_out && cd::has_lid_opened(on_progress)) {
            is_disc_out = true;
            report(Severity::Warning, {}, Message(problem) << ": the lid is open");
            loading_screen::show_notice("Insert the disc and close the lid");
        }
        if (!is_disc_out && failures == attempts) {
            platform::halt((Message(problem) << ": it is missing, dirty or damaged").c_str());
        }
        if (!is_disc_out) report(Severity::Warning, {}, Message(problem) << "; trying again");
        for (uint32_t frame = 0; frame < frames_between_attempts; ++frame) wait_a_frame();
        cd::reset(on_progress);
    }
    if (is_disc_out) loading_screen::hide_notice();
}

uint32_t checksum(const uint32_t* words, uint32_t count) {
    uint32_t sum = 0;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < count; ++i) sum = (sum << 1 | sum >> 31) + words[i];
    return sum;
}

} // namespace

uint32_t locate(const char* file) {
    if (!mounted) {
        insist("the directory", [] { return cd::reset(on_progress) && root.read(on_progress); });
        mounted = true;
    }
    const uint32_t block = root.find(file).block;
    if (!block) platform::halt((Message() << "this disc has no " << file).c_str());
    return block;
}

void read(const char* file, const Extent& extent, uint32_t* destination, cd::Progress progress) {
    const uint32_t block = locate(file) + extent.block;
    listener = progress;
    nugget::xa::set_paused(true);
    while (!nugget::xa::is_drive_free()) wait_a_frame();
    insist(file, [&] {
        return cd::read(block, extent.sectors, destination, on_progress) &&
               checksum(destination, extent.sectors * cd::sector_size / 4) == extent.checksum;
    });
    listener = nullptr;
}

} // namespace epok::disc
