// Runs the memory card's file system against a card in RAM, and cuts its writes short.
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
constexpr uint32_t our_block = 3;

// The directory, two blocks of other games, and ours.
struct Card {
    alignas(4) uint8_t sectors[4 * 64][sector_size];
} card, before;

SaveFile file;
CardJob job;

void name_entry(uint8_t* entry, uint8_t state, const char* name) {
    entry[0] = state;
    for (uint8_t* letter = entry + 10; (*letter++ = *name++);) continue;
}

void format() {
    memset(&card, 0, sizeof card);
    memcpy(card.sectors[0], "MC", 2);
    for (uint32_t block = 1; block <= 15; ++block) card.sectors[block][0] = 0xa0;
    name_entry(card.sectors[1], 0x51, "BASLUS-00000GAME2");
    name_entry(card.sectors[2], 0x51, "BASLUS-00000GAM");
}

// The card is pulled out halfway through write number `cut`, counted from 0.
StoreStatus run(Values& values, bool is_save, uint32_t cut = never) {
    job.begin(file, values, is_save);
    for (uint32_t transfers = 1; job.status() == StoreStatus::Busy; ++transfers) {
        check(transfers <= 42);
        const auto [sector, to, from] = job.transfer();
        check(to || (is_save && (sector == our_block || sector / 64 == our_block)));
        if (to) {
            memcpy(to, card.sectors[sector], sector_size);
        } else if (cut-- == 0) {
            memset(card.sectors[sector], 0xff, sector_size / 2);
            job.abandon();
            break;
        } else {
            memcpy(card.sectors[sector], from, sector_size);
        }
        job.advance();
    }
    return job.status();
}

Values numbered(uint32_t count, int32_t version) {
    Values values;
    values.count = count;
    for (uint32_t i = 0; i < count; ++i) values.entries[i] = {4 * i, version};
    return values;
}

bool loads(const Values& expected) {
    Values found = numbered(1, -1);
    return run(found, false) == StoreStatus::Done && found.count == expected.count &&
           !memcmp(found.entries, expected.entries, found.count * sizeof(Values::Entry));
}

// Saves with a cut at each write in turn, until one gets through.
void save_through_cuts(Values values, const Values* previous) {
    before = card;
    for (uint32_t cut = 0; run(values, true, cut) == StoreStatus::Removed; ++cut, ++cuts_tried) {
        Values found;
        check(previous ? loads(*previous) : run(found, false) == StoreStatus::NoSave);
        card = before;
    }
    check(loads(values));
}

} // namespace

int main() {
    name_entry(file.directory_entry, 0x51, "BASLUS-00000GAME");
    memcpy(file.title, "SC", 2);
    Values few = numbered(3, 1), all = numbered(Values::capacity, 2), some = numbered(40, 3);

    check(run(few, true) == StoreStatus::Unformatted);
    format();
    save_through_cuts(few, nullptr);
    save_through_cuts(all, &few);
    save_through_cuts(some, &all);
    save_through_cuts(numbered(0, 4), &some);

    // The console's menu deletes a save by marking its entry; the old copies stay in the block.
    card.sectors[our_block][0] = 0xa1;
    save_through_cuts(few, nullptr);

    memset(card.sectors[our_block * 64 + 2], 0x55, 16 * sector_size);
    check(run(few, false) == StoreStatus::Damaged);
    check(run(some, true) == StoreStatus::Done && loads(some));

    // The game moves to another region and product code, and keeps its one save. Another maker's
    // file has a name that ends alike.
    name_entry(card.sectors[1], 0x51, "BESCES-77777GAME");
    name_entry(file.directory_entry, 0x51, "BESLES-12345GAME");
    save_through_cuts(all, &some);
    name_entry(file.directory_entry, 0x51, "BASLUS-00000GAME");
    check(loads(all));
    card.sectors[our_block][0] = 0xa1;
    check(run(few, false) == StoreStatus::NoSave);
    check(run(few, true) == StoreStatus::Done && loads(few));

    format();
    for (uint32_t block = 3; block <= 15; ++block) card.sectors[block][0] = 0x52;
    check(run(few, true) == StoreStatus::Full);

    job.begin(file, few, true);
    job.abandon();
    check(job.status() == StoreStatus::NoCard);
    return failed_line;
}
