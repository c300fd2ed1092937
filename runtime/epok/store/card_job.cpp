#include "epok/store/card_job.hpp"

namespace epok::store {
namespace {

constexpr uint32_t block_sectors = 64;
constexpr uint32_t last_block = 15;
constexpr uint32_t first_copy_sector = 2;
constexpr uint32_t copy_sectors = 8;

// Sector n of the directory describes block n.
constexpr uint8_t first_of_a_file = 0x51;
constexpr uint32_t name_offset = 10;
constexpr uint32_t save_id_offset = name_offset + 12;

// Freshly formatted, or any part of a deleted file.
bool is_free(const uint8_t* entry) { return (entry[0] & 0xfc) == 0xa0; }

bool is_named_alike(const uint8_t* entry, const uint8_t* ours, uint32_t from) {
    for (uint32_t i = from; entry[i] == ours[i]; ++i) {
        if (!ours[i]) return entry[0] == first_of_a_file;
    }
    return false;
}

} // namespace

uint32_t CardJob::Copy::size() const {
    const uint32_t count = values.count <= Values::capacity ? values.count : 0;
    return __builtin_offsetof(Copy, values.entries) + count * sizeof(Values::Entry);
}

// FNV-1a of what follows the checksum.
uint32_t CardJob::Copy::computed_checksum() const {
    const auto* bytes = reinterpret_cast<const uint8_t*>(this);
    uint32_t hash = 2166136261u;
    for (uint32_t i = sizeof checksum, end = size(); i < end; ++i) {
        hash = (hash ^ bytes[i]) * 16777619u;
    }
    return hash;
}

void CardJob::begin(const SaveFile& file, Values& values, bool is_save) {
    file_ = &file;
    values_ = &values;
    is_save_ = is_save;
    is_new_ = is_exact_ = false;
    block_ = which_ = candidates_ = free_block_ = 0;
    status_ = StoreStatus::Busy;
    enter(Step::Header);
}

CardJob::Transfer CardJob::transfer() {
    const uint32_t start = block_ * block_sectors;
    const uint32_t in_copy = start + first_copy_sector + which_ * copy_sectors + index_;
    const auto copy = [&] {
        return reinterpret_cast<uint8_t*>(&copies_[which_]) + index_ * sector_size;
    };
    switch (step_) {
    case Step::Header: return {0, sector_, nullptr};
    case Step::Directory: return {index_ + 1, sector_, nullptr};
    case Step::OldCopy: return {in_copy, copy(), nullptr};
    case Step::NewCopy: return {in_copy, nullptr, copy()};
    case Step::Title: return {start, nullptr, file_->title};
    case Step::Icon: return {start + 1, nullptr, file_->icon};
    // A deleted save may have left a whole second copy here. Any other bytes spoil it.
    case Step::Spare: return {start + first_copy_sector + copy_sectors, nullptr, file_->title};
    case Step::Entry: break;
    }
    return {block_, nullptr, file_->directory_entry};
}

void CardJob::advance() {
    switch (step_) {
    case Step::Header:
        if (sector_[0] != 'M' || sector_[1] != 'C') status_ = StoreStatus::Unformatted;
        return enter(Step::Directory);
    case Step::Directory: return after_directory_entry();
    case Step::OldCopy:
        if (next_sector_of_copy()) return;
        return ++which_ < 2 ? enter(Step::OldCopy) : after_old_copies();
    case Step::NewCopy:
        if (next_sector_of_copy()) return;
        if (!is_new_) status_ = StoreStatus::Done;
        return enter(Step::Title);
    case Step::Title: return enter(Step::Icon);
    case Step::Icon: return enter(Step::Spare);
    case Step::Spare: return enter(Step::Entry);
    case Step::Entry: status_ = StoreStatus::Done;
    }
}

void CardJob::abandon() {
    status_ = step_ == Step::Header ? StoreStatus::NoCard : StoreStatus::Removed;
}

void CardJob::enter(Step step) {
    step_ = step;
    index_ = 0;
}

void CardJob::after_directory_entry() {
    const uint32_t block = ++index_;
    if (is_named_alike(sector_, file_->directory_entry, name_offset)) {
        block_ = block;
        is_exact_ = true;
        return enter(Step::OldCopy);
    }
    if (is_named_alike(sector_, file_->directory_entry, save_id_offset)) candidates_ |= 1 << block;
    if (!free_block_ && is_free(sector_)) free_block_ = block;
    if (block == last_block) try_next_candidate();
}

void CardJob::try_next_candidate() {
    while (candidates_ >> ++block_) {
        if (!(candidates_ >> block_ & 1)) continue;
        which_ = 0;
        return enter(Step::OldCopy);
    }
    if (!is_save_ || !free_block_) {
        status_ = is_save_ ? StoreStatus::Full : StoreStatus::NoSave;
        return;
    }
    block_ = free_block_;
    is_new_ = true;
    write_copy(0, 1);
}

void CardJob::after_old_copies() {
    const auto rank = [](const Copy& copy) {
        return copy.values.count <= Values::capacity && copy.is_whole() ? copy.generation : 0;
    };
    const uint32_t ranks[] = {rank(copies_[0]), rank(copies_[1])};
    const uint32_t newer = ranks[1] > ranks[0];
    if (!ranks[newer] && !is_exact_) return try_next_candidate();
    if (is_save_) return write_copy(1 - newer, ranks[newer] + 1);
    if (ranks[newer]) *values_ = copies_[newer].values;
    status_ = ranks[newer] ? StoreStatus::Done : StoreStatus::Damaged;
}

void CardJob::write_copy(uint32_t which, uint32_t generation) {
    Copy& copy = copies_[which_ = which];
    copy.generation = generation;
    copy.values = *values_;
    copy.checksum = copy.computed_checksum();
    enter(Step::NewCopy);
}

bool CardJob::next_sector_of_copy() { return ++index_ * sector_size < copies_[which_].size(); }

} // namespace epok::store
