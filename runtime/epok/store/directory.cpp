#include "epok/store/directory.hpp"

namespace epok::store {
namespace {

constexpr uint32_t block_size = 64 * sector_size;

bool are_equal(const char* a, const char* b) {
    for (; *a == *b; ++a, ++b)
        if (!*a) return true;
    return false;
}

} // namespace

uint32_t first_of(Blocks blocks) {
    for (uint32_t block = 1; block <= last_block; ++block)
        if (blocks >> block & 1) return block;
    return 0;
}

DirectoryEntry DirectoryEntry::make(State state, const char* name, uint32_t next_block,
                                    uint32_t count) {
    DirectoryEntry entry{
        state, state == First ? count * block_size : 0, uint16_t(next_block - 1), {}, 0};
    for (char* letter = entry.name; state != Free && *name;) *letter++ = *name++;
    for (uint32_t index = 0; index < sector_size - 1; ++index)
        entry.checksum ^= reinterpret_cast<const uint8_t*>(&entry)[index];
    return entry;
}

Blocks File::all() const {
    Blocks set = 0;
    for (uint32_t index = 0; index < count; ++index) set |= 1 << blocks[index];
    return set;
}

void Directory::add(uint32_t block, const DirectoryEntry& entry, const char* name) {
    using enum DirectoryEntry::State;
    constexpr uint32_t id = DirectoryEntry::id_offset;
    const uint32_t state = entry.state & 0xff;
    // Freshly formatted, or any part of a deleted file.
    free_ |= ((state & 0xfc) == Free) << block;
    firsts_ |= (state == First) << block;
    continuations_ |= (state == Middle || state == Last) << block;
    exact_ |= are_equal(entry.name, name) << block;
    alike_ |= are_equal(entry.name + id, name + id) << block;
    next_[block] = state != Last && entry.next < last_block ? entry.next + 1 : 0;
}

File Directory::file_at(uint32_t block) const {
    File file{};
    Blocks unvisited = continuations_;
    do {
        file.blocks[file.count++] = block;
        unvisited &= ~(1 << block);
        block = next_[block];
    } while (unvisited >> block & 1);
    return file;
}

File Directory::take_candidate() {
    Blocks rest = firsts_ & alike_ & ~taken_;
    if (rest & exact_) rest &= exact_;
    File largest{};
    for (; rest; rest &= rest - 1) {
        const File file = file_at(first_of(rest));
        if (file.count > largest.count) largest = file;
    }
    taken_ |= largest.all();
    return largest;
}

Blocks Directory::leftovers(const File& current) const {
    Blocks found = orphans();
    for (Blocks rest = firsts_ & exact_; rest; rest &= rest - 1) {
        const File file = file_at(first_of(rest));
        if (file.count < current.count) found |= file.all();
    }
    return found & ~current.all();
}

File Directory::allocate(uint32_t count) const {
    File file{};
    for (Blocks rest = free_ | orphans(); file.count < count; rest &= rest - 1) {
        if (!rest) return {};
        file.blocks[file.count++] = first_of(rest);
    }
    return file;
}

uint32_t Directory::next_to_free(Blocks blocks) const {
    return first_of(blocks & firsts_ ? blocks & firsts_ : blocks);
}

// Other games leave the name out of a file's later entries. Ours have it, to be known here.
Blocks Directory::orphans() const {
    Blocks found = continuations_ & alike_;
    for (Blocks rest = firsts_; rest; rest &= rest - 1) found &= ~file_at(first_of(rest)).all();
    return found;
}

} // namespace epok::store
