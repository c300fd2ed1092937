// Runs saves of two blocks against a card in RAM, and cuts their writes short.
// `main` returns the line of the first check that fails.

#include "epok/store/card_job.hpp"
#include "nugget/memory.hpp"

using namespace epok;
using namespace epok::store;

int failed_line;
uint32_t cuts_tried;

namespace {

void check(bool holds, int line = __builtin_LINE()) {
    if (!holds && !failed_line) failed_line = line;
}

constexpr uint32_t never = 1000;
/// Other games have the rest.
constexpr Blocks unclaimed = 1 << 3 | 1 << 5 | 1 << 6 | 1 << 7;

struct Card {
    alignas(4) uint8_t sectors[8 * 64][sector_size];
} card, before;

SaveFile file;
Copy buffer;
CardJob job;

void name_entry(uint8_t* entry, uint8_t state, const char* name) {
    entry[0] = state;
    entry[8] = entry[9] = 0xff;
    for (uint8_t* letter = entry + 10; (*letter++ = *name++);) continue;
}

void name_game(const char* name) { name_entry(reinterpret_cast<uint8_t*>(&file), 0x51, name); }

void format() {
    memset(&card, 0, sizeof card);
    memcpy(card.sectors[0], "MC", 2);
    for (uint32_t block = 1; block <= 15; ++block)
        card.sectors[block][0] = unclaimed >> block & 1 ? 0xa0 : 0x52;
    name_entry(card.sectors[1], 0x51, "BASLUS-00000GAME2");
    name_entry(card.sectors[2], 0x51, "BASLUS-00000GAM");
}

uint32_t free_blocks() {
    uint32_t count = 0;
    for (uint32_t block = 1; block <= 15; ++block) count += card.sectors[block][0] >> 4 == 0xa;
    return count;
}

/// A save of `count` entries, which all hold `version`.
struct Save {
    uint32_t count;
    int32_t version;
};

/// The card is pulled out at write number `cut`, counted from 0, which may be left half done.
StoreStatus run(const Save* save, uint32_t cut = never, bool tears = false, uint32_t slot = 1) {
    buffer.values.count = save ? save->count : 0;
    for (uint32_t i = 0; i < buffer.values.count; ++i)
        buffer.values.entries[i] = {4 * i, save->version};
    job.begin(file, buffer, slot, save);
    while (job.status() == StoreStatus::Busy) {
        const auto [sector, to, from] = job.transfer();
        check(to || (save && unclaimed >> (sector < 64 ? sector : sector / 64) & 1));
        if (to) {
            memcpy(to, card.sectors[sector], sector_size);
        } else if (cut-- == 0) {
            if (tears) memset(card.sectors[sector], 0xff, sector_size / 2);
            job.abandon();
            break;
        } else {
            memcpy(card.sectors[sector], from, sector_size);
        }
        job.advance();
    }
    return job.status();
}

bool loads(Save expected, uint32_t slot = 1) {
    bool is_right = run(nullptr, never, false, slot) == StoreStatus::Done &&
                    buffer.values.count == expected.count;
    for (uint32_t i = 0; i < expected.count; ++i) {
        const Values::Entry entry = buffer.values.entries[i];
        is_right &= entry.key == 4 * i && entry.bits == expected.version;
    }
    return is_right;
}

/// Saves with a cut at each write in turn, until one gets through.
void save_through_cuts(Save save, const Save* previous) {
    before = card;
    for (uint32_t cut = 0; run(&save, cut, true) == StoreStatus::Removed; ++cut, ++cuts_tried) {
        check(previous ? loads(*previous) : run(nullptr) == StoreStatus::NoSave);
        card = before;
    }
    check(loads(save));
}

/// Writes a file of one block in block 3, as a game with `save_blocks = 1` would have.
void write_small_file(Save save) {
    name_entry(card.sectors[3], 0x51, "BASLUS-00000GAME");
    auto* const words = reinterpret_cast<uint32_t*>(card.sectors[3 * 64 + 2]);
    words[1] = 1, words[2] = save.count;
    for (uint32_t i = 0; i < save.count; ++i)
        words[3 + 2 * i] = 4 * i, words[4 + 2 * i] = save.version;
    words[0] = 2166136261u;
    for (uint32_t i = 4; i < 12 + 8 * save.count; ++i)
        words[0] = (words[0] ^ reinterpret_cast<uint8_t*>(words)[i]) * 16777619u;
}

constexpr Save few{3, 1}, all{894, 2}, some{40, 3}, too_many_for_one_block{383, 4};

void cuts_lose_nothing() {
    check(run(&few) == StoreStatus::Unformatted);
    format();
    save_through_cuts(few, nullptr);
    save_through_cuts(all, &few);
    save_through_cuts(some, &all);
    save_through_cuts({0, 4}, &some);

    // The console's menu deletes a save by marking its entries; the old copies stay in the blocks.
    card.sectors[3][0] = 0xa1, card.sectors[5][0] = 0xa3;
    save_through_cuts(few, nullptr);

    memset(card.sectors[3 * 64 + 2], 0x55, 16 * sector_size);
    check(run(nullptr) == StoreStatus::Damaged);
    check(run(&some) == StoreStatus::Done && loads(some));
}

/// The game moves to another region and product code, and keeps its one save. Another maker's file
/// has a name that ends alike.
void a_save_is_found_by_its_id() {
    name_entry(card.sectors[1], 0x51, "BESCES-77777GAME");
    name_game("BESLES-12345GAME");
    save_through_cuts(few, &some);
    name_game("BASLUS-00000GAME");
    check(loads(few) && free_blocks() == 2);
    card.sectors[3][0] = 0xa1;
    check(run(nullptr) == StoreStatus::NoSave);
}

void slots_are_apart() {
    format();
    check(run(&few) == StoreStatus::Done && run(nullptr, never, false, 12) == StoreStatus::NoSave);
    check(run(&some, never, false, 12) == StoreStatus::Done && loads(few) && loads(some, 12));
    check(!memcmp(card.sectors[6 * 64], "SC\x11\x02\x82\x60\x81\x40\x82\x50\x82\x51", 13));
    check(run(&few, never, false, 2) == StoreStatus::Full);
}

void a_file_grows_when_it_must() {
    format();
    write_small_file(some);
    check(loads(some) && run(&few) == StoreStatus::Done && free_blocks() == 3);
    save_through_cuts(too_many_for_one_block, &few);

    // Whatever a cut leaves in the directory, the next save takes back.
    for (uint32_t cut = 25 + 3; cut <= 25 + 6; ++cut) {
        card = before;
        run(&too_many_for_one_block, cut);
        check(run(&all) == StoreStatus::Done && loads(all) && free_blocks() == 2);
    }
    card = before;
    card.sectors[5][0] = card.sectors[6][0] = 0x53;
    check(run(&all) == StoreStatus::Full && loads(few));
}

} // namespace

int main() {
    name_game("BASLUS-00000GAME");
    memcpy(file.title, "SC\x11\x01\x82\x60", 6);
    cuts_lose_nothing();
    a_save_is_found_by_its_id();
    slots_are_apart();
    a_file_grows_when_it_must();

    job.begin(file, buffer, 1, true);
    job.abandon();
    check(job.status() == StoreStatus::NoCard);
    return failed_line;
}
