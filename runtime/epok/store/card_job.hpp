// A save or a load, as a series of sector transfers that somebody else carries out.
//
// Each slot is a file: the title, the icon, and two copies of the values, which alternate in
// stripes of 1 KiB. Saving overwrites the older copy, and a new file enters the directory last, so
// a write that is cut short at any sector leaves the previous save, and no other game's sectors are
// ever written. A file that has become too small is replaced by a new one, and then freed.
//
// A file's name is a region, a product code and the save id. Failing a file of exactly our name,
// one with our id is our save from before the region or the code changed, provided that it holds a
// whole copy: another maker's game may end its name alike.
#pragma once

#include "epok/store/directory.hpp"
#include "epok/store/operation.hpp"

namespace epok::store {

/// The parts of the save that the build makes from the manifest.
struct SaveFile {
    DirectoryEntry entry;
    uint8_t title[sector_size];
    uint8_t icon[sector_size];
};

/// While `status` is `Busy`, carry out `transfer` and then call `advance`.
class CardJob {
public:
    /// A sector to read into `to`, or else to write from `from`.
    struct Transfer {
        uint32_t sector;
        uint8_t* to;
        const uint8_t* from;
    };

    /// Both references must last until the job ends. A load changes `copy`, even if it fails.
    void begin(const SaveFile& file, Copy& copy, uint32_t slot, bool is_save);

    StoreStatus status() const { return status_; }
    Transfer transfer();
    /// Goes on after a transfer that succeeded.
    void advance();
    /// Ends the job after a transfer that failed.
    void abandon();

private:
    enum class Step : uint8_t {
        Header,
        Directory,
        /// The first sector of each copy, which says which is newer.
        Generations,
        OldCopy,
        NewCopy,
        Title,
        Icon,
        Spare,
        Entries,
        Free,
    };

    void enter(Step step, uint32_t index = 0);
    void try_next_candidate();
    void after_old_sector();
    void after_old_copies(bool has_whole_copy);
    void write_copy();
    void after_new_sector();
    void free_leftovers();

    void add_to_checksum(const uint8_t* sector, uint32_t index);
    uint32_t copy_sector(uint32_t which, uint32_t index) const;
    uint8_t* in_memory(uint32_t index) const;
    const uint8_t* title();
    const uint8_t* entry();

    const SaveFile* template_;
    Copy* copy_;
    uint32_t slot_;
    char name_[DirectoryEntry::id_offset + DirectoryEntry::id_length + 1];
    bool is_save_;
    bool is_new_;
    StoreStatus status_;
    Step step_;
    /// The sector, copy or block within the step.
    uint32_t index_;

    Directory directory_;
    File file_;
    Blocks to_free_;

    /// The copy being read or written: which it is, its header, and its count of entries.
    uint32_t which_;
    Copy::Header header_;
    uint32_t count_;
    uint32_t checksum_;
    bool is_last_try_;

    union {
        uint8_t bytes[sector_size];
        DirectoryEntry entry;
        struct {
            Copy::Header header;
            uint32_t count;
        } start;
    } sector_;
};

} // namespace epok::store
