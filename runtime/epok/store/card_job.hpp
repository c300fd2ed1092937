// The memory card's file system, as a series of sector transfers that somebody else carries out.
//
// A save takes one block: the title, the icon, and two copies of the values. Saving overwrites the
// older copy, and a first save enters the directory last, so a write that is cut short at any
// sector leaves the previous save, and no other game's sectors are ever written.
//
// A file's name is a region, a product code and the save id. Failing a file of exactly our name,
// one with our id is our save from before the region or the code changed, provided that it holds a
// whole copy: another maker's game may end its name alike.
#pragma once

#include "epok/store.hpp"

namespace epok::store {

inline constexpr uint32_t sector_size = 128;

/// The parts of the save that the build makes from the manifest.
struct SaveFile {
    uint8_t directory_entry[sector_size];
    uint8_t title[sector_size];
    uint8_t icon[sector_size];
};

/// One save or load. While `status` is `Busy`, carry out `transfer` and then call `advance`.
class CardJob {
public:
    /// A sector to read into `to`, or else to write from `from`.
    struct Transfer {
        uint32_t sector;
        uint8_t* to;
        const uint8_t* from;
    };

    /// Both arguments must last until the job ends. A load that succeeds changes `values`.
    void begin(const SaveFile& file, Values& values, bool is_save);

    StoreStatus status() const { return status_; }
    Transfer transfer();
    /// Goes on after a transfer that succeeded.
    void advance();
    /// Ends the job after a transfer that failed.
    void abandon();

private:
    enum class Step : uint8_t { Header, Directory, OldCopy, NewCopy, Title, Icon, Spare, Entry };

    struct Copy {
        uint32_t checksum;
        /// One more than that of the save before.
        uint32_t generation;
        Values values;
        uint32_t padding;

        /// The bytes in use; only their sectors are transferred.
        uint32_t size() const;
        uint32_t computed_checksum() const;
        bool is_whole() const { return checksum == computed_checksum(); }
    };
    static_assert(sizeof(Copy) == 8 * sector_size);

    void enter(Step step);
    void after_directory_entry();
    void try_next_candidate();
    void after_old_copies();
    void write_copy(uint32_t which, uint32_t generation);
    bool next_sector_of_copy();

    const SaveFile* file_;
    Values* values_;
    bool is_save_;
    bool is_new_;
    StoreStatus status_;
    Step step_;
    /// The sector within the step's directory or copy.
    uint32_t index_;
    /// The block being read or written.
    uint32_t block_;
    /// Whether that block's file has exactly our name.
    bool is_exact_;
    /// A bit for each block whose file has our save id.
    uint32_t candidates_;
    /// The first free block, or 0.
    uint32_t free_block_;
    uint32_t which_;
    uint8_t sector_[sector_size];
    Copy copies_[2];
};

} // namespace epok::store
