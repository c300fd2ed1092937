#include "epok/store/card_job.hpp"

namespace epok::store {
namespace {

constexpr uint32_t block_sectors = 64;
constexpr uint32_t first_copy_sector = 2;
constexpr uint32_t stripe_sectors = 8;

/// How many entries a copy may have in a file of this many blocks.
constexpr uint32_t capacity_of(uint32_t blocks) {
    const uint32_t stripes = (blocks * block_sectors - first_copy_sector) / (2 * stripe_sectors);
    return stripes * stripe_sectors * sector_size / sizeof(Values::Entry) - 2;
}
static_assert(capacity_of(EPOK_SAVE_BLOCKS) == Values::capacity && sizeof(Copy) % sector_size == 0);

/// The bytes in use; only their sectors are transferred.
uint32_t size_of(uint32_t count) {
    return __builtin_offsetof(Copy, values.entries) + count * sizeof(Values::Entry);
}

} // namespace

void CardJob::begin(const SaveFile& file, Copy& copy, uint32_t slot, bool is_save) {
    template_ = &file;
    copy_ = &copy;
    slot_ = slot;
    is_save_ = is_save;
    is_new_ = false;
    status_ = StoreStatus::Busy;
    directory_.clear();
    enter(Step::Header);

    __builtin_memcpy(name_, file.entry.name, sizeof name_);
    if (slot == 1) return;
    // A name has no room for a number, so each further slot has an id that is made from both.
    char* const id = name_ + DirectoryEntry::id_offset;
    uint32_t hash = console_id(uint8_t(slot), id);
    for (uint32_t index = 0; index < DirectoryEntry::id_length; ++index, hash <<= 4)
        id[index] = "0123456789ABCDEF"[hash >> 28];
}

CardJob::Transfer CardJob::transfer() {
    const uint32_t start = file_.blocks[0] * block_sectors;
    switch (step_) {
    case Step::Header: return {0, sector_.bytes, nullptr};
    case Step::Directory: return {index_, sector_.bytes, nullptr};
    case Step::Generations: return {copy_sector(index_, 0), sector_.bytes, nullptr};
    case Step::OldCopy: return {copy_sector(which_, index_), sector_.bytes, nullptr};
    case Step::NewCopy: return {copy_sector(which_, index_), nullptr, in_memory(index_)};
    case Step::Title: return {start, nullptr, title()};
    case Step::Icon: return {start + 1, nullptr, template_->icon};
    // A deleted save may have left a whole second copy here. Any other bytes spoil it.
    case Step::Spare: return {copy_sector(1, 0), nullptr, template_->title};
    case Step::Entries: return {file_.blocks[index_], nullptr, entry()};
    case Step::Free: break;
    }
    sector_.entry = DirectoryEntry::make(DirectoryEntry::Free, name_, 0, 0);
    return {index_, nullptr, sector_.bytes};
}

void CardJob::advance() {
    switch (step_) {
    case Step::Header:
        if (sector_.bytes[0] != 'M' || sector_.bytes[1] != 'C') status_ = StoreStatus::Unformatted;
        return enter(Step::Directory, 1);
    case Step::Directory:
        directory_.add(index_, sector_.entry, name_);
        if (index_++ == last_block) try_next_candidate();
        return;
    case Step::Generations:
        which_ = index_ && sector_.start.header.generation > header_.generation;
        header_ = sector_.start.header;
        is_last_try_ = false;
        if (index_++) enter(Step::OldCopy);
        return;
    case Step::OldCopy: return after_old_sector();
    case Step::NewCopy: return after_new_sector();
    case Step::Title: return enter(Step::Icon);
    case Step::Icon: return enter(Step::Spare);
    case Step::Spare: return enter(Step::Entries, file_.count - 1);
    case Step::Entries:
        if (!index_--) free_leftovers();
        return;
    case Step::Free: to_free_ &= ~(1 << index_); return free_leftovers();
    }
}

void CardJob::abandon() {
    status_ = step_ == Step::Header ? StoreStatus::NoCard
              : step_ == Step::Free ? StoreStatus::Done
                                    : StoreStatus::Removed;
}

void CardJob::enter(Step step, uint32_t index) {
    step_ = step;
    index_ = index;
}

void CardJob::try_next_candidate() {
    file_ = directory_.take_candidate();
    if (file_.count) return enter(Step::Generations);
    after_old_copies(false);
}

void CardJob::after_old_sector() {
    if (index_ == 0) header_ = sector_.start.header, count_ = sector_.start.count;
    if (header_.generation && count_ <= capacity_of(file_.count)) {
        add_to_checksum(sector_.bytes, index_);
        if (!is_save_ && count_ <= Values::capacity)
            __builtin_memcpy(in_memory(index_), sector_.bytes, sector_size);
        if (++index_ * sector_size < size_of(count_)) return;
        if (checksum_ == header_.checksum) return after_old_copies(true);
    }
    if (!is_last_try_) {
        is_last_try_ = true;
        which_ ^= 1;
        return enter(Step::OldCopy);
    }
    directory_.is_exact(file_) ? after_old_copies(false) : try_next_candidate();
}

void CardJob::after_old_copies(bool has_whole_copy) {
    if (!is_save_) {
        status_ = has_whole_copy && count_ <= Values::capacity ? StoreStatus::Done
                  : file_.count                                ? StoreStatus::Damaged
                                                               : StoreStatus::NoSave;
        return;
    }
    which_ ^= 1;
    copy_->header.generation = has_whole_copy ? header_.generation + 1 : 1;
    count_ = copy_->values.count;
    to_free_ = directory_.leftovers(file_);
    if (!file_.count || count_ > capacity_of(file_.count)) {
        to_free_ |= file_.all();
        file_ = directory_.allocate(EPOK_SAVE_BLOCKS);
        to_free_ &= ~file_.all();
        is_new_ = true;
        which_ = 0;
    }
    if (file_.count) return write_copy();
    status_ = StoreStatus::Full;
}

// The first sector is written last. By then its checksum has been summed up, a sector at a time,
// which keeps each interrupt short.
void CardJob::write_copy() {
    enter(Step::NewCopy);
    add_to_checksum(in_memory(0), 0);
    index_ = size_of(count_) > sector_size;
    copy_->header.checksum = checksum_;
}

void CardJob::after_new_sector() {
    if (index_ == 0) return is_new_ ? enter(Step::Title) : free_leftovers();
    add_to_checksum(in_memory(index_), index_);
    copy_->header.checksum = checksum_;
    if (++index_ * sector_size >= size_of(count_)) index_ = 0;
}

void CardJob::free_leftovers() {
    enter(Step::Free, directory_.next_to_free(to_free_));
    if (!to_free_) status_ = StoreStatus::Done;
}

void CardJob::add_to_checksum(const uint8_t* sector, uint32_t index) {
    const uint32_t left = size_of(count_) - index * sector_size;
    const uint32_t end = left < sector_size ? left : sector_size;
    uint32_t hash = index ? checksum_ : 2166136261u;
    for (uint32_t at = index ? 0 : sizeof header_.checksum; at < end; ++at)
        hash = (hash ^ sector[at]) * 16777619u;
    checksum_ = hash;
}

uint32_t CardJob::copy_sector(uint32_t which, uint32_t index) const {
    const uint32_t stripe = index / stripe_sectors * 2 + which;
    const uint32_t in_file = first_copy_sector + stripe * stripe_sectors + index % stripe_sectors;
    return file_.blocks[in_file / block_sectors] * block_sectors + in_file % block_sectors;
}

uint8_t* CardJob::in_memory(uint32_t index) const {
    return reinterpret_cast<uint8_t*>(copy_) + index * sector_size;
}

// A further slot's title ends with its number, in Shift JIS's full-width characters.
const uint8_t* CardJob::title() {
    constexpr uint32_t blocks_at = 3, title_at = 4, title_end = title_at + 64;
    uint8_t* const bytes = sector_.bytes;
    __builtin_memcpy(bytes, template_->title, sector_size);
    bytes[blocks_at] = uint8_t(file_.count);
    if (slot_ == 1) return bytes;
    uint32_t at = title_at;
    while (bytes[at] && at < title_end - (slot_ < 10 ? 4 : 6)) at += 2;
    const auto append = [&](uint32_t code) { bytes[at++] = code >> 8, bytes[at++] = code; };
    constexpr uint32_t space = 0x8140, zero = 0x824f;
    append(space);
    if (slot_ >= 10) append(zero + slot_ / 10);
    append(zero + slot_ % 10);
    return bytes;
}

const uint8_t* CardJob::entry() {
    using enum DirectoryEntry::State;
    const bool is_last = index_ + 1 == file_.count;
    sector_.entry =
        DirectoryEntry::make(index_ == 0 ? First
                             : is_last   ? Last
                                         : Middle,
                             name_, is_last ? 0 : file_.blocks[index_ + 1], file_.count);
    return sector_.bytes;
}

} // namespace epok::store
