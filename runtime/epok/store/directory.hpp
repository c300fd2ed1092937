// The memory card's directory. Its sector n describes block n, and links a file's blocks in a
// chain.
#pragma once

#include <stdint.h>

namespace epok::store {

inline constexpr uint32_t sector_size = 128;
inline constexpr uint32_t last_block = 15;

/// A set of blocks, with a bit for each.
using Blocks = uint32_t;

/// The lowest block of a set, or 0.
uint32_t first_of(Blocks blocks);

struct DirectoryEntry {
    enum State : uint32_t { First = 0x51, Middle, Last, Free = 0xa0 };
    /// A name is a region and a product code, and then the save's id.
    static constexpr uint32_t id_offset = 12, id_length = 8;

    uint32_t state;
    /// In a file's first entry, its bytes.
    uint32_t size;
    /// The next block less one, or 0xffff.
    uint16_t next;
    char name[sector_size - 11];
    /// The XOR of the other bytes.
    uint8_t checksum;

    /// An entry of a file of `count` blocks. One that is `Free` has no name.
    static DirectoryEntry make(State state, const char* name, uint32_t next_block, uint32_t count);
};
static_assert(sizeof(DirectoryEntry) == sector_size);

/// A file's blocks, in order.
struct File {
    uint32_t count;
    uint8_t blocks[last_block];

    Blocks all() const;
};

/// What a card's directory says about one save, and about the room for it.
class Directory {
public:
    void clear() { *this = {}; }
    /// Notes the entry of a block, given the name of the save.
    void add(uint32_t block, const DirectoryEntry& entry, const char* name);

    File file_at(uint32_t first_block) const;
    /// Gives each file that may be the save once, and then one with no blocks. Those of exactly its
    /// name come first, and larger ones before smaller.
    File take_candidate();
    bool is_exact(const File& file) const { return exact_ >> file.blocks[0] & 1; }
    /// What interrupted saves have left: blocks of no file, and files that `current` has outgrown.
    Blocks leftovers(const File& current) const;
    /// A file in free or leftover blocks, or one with none if there are too few.
    File allocate(uint32_t count) const;
    /// The block of a set to free next. A file's first goes first, so that no chain is ever broken.
    uint32_t next_to_free(Blocks blocks) const;

private:
    Blocks orphans() const;

    Blocks free_, firsts_, continuations_;
    /// The blocks that have the save's whole name, and those that have its id.
    Blocks exact_, alike_;
    Blocks taken_;
    uint8_t next_[last_block + 1];
};

} // namespace epok::store
