// Composed texts lie one after another in a fixed pool. A text is a plain number to everything
// else, so when the pool is full, a search for those numbers finds the texts that are still held.
#include "epok/services/text.hpp"

#include "epok/assets.hpp"
#include "epok/core/kernel.hpp"
#include "epok/core/reload.hpp"
#include "epok/core/report.hpp"
#include "epok/services/text_pool.hpp"

namespace epok::text {
namespace {

using Word [[gnu::may_alias]] = uint32_t;

constinit Pool pool asm("epok_texts") = {};
constinit Array<uint16_t, 1024> buckets{};
/// C++ that no script called may hold the latest texts in variables that are not searched.
constinit Array<uint32_t, 8> latest{};
constinit uint32_t made = 0;
constinit Refusals refused;

Entry* find(uint32_t id) {
    for (uint32_t next = buckets[id % buckets.size()]; next != 0;) {
        Entry& entry = pool.at(next - 1);
        if (entry.id == id) return &entry;
        next = entry.next;
    }
    return nullptr;
}

/// Takes the entry that has been written at the end of the pool.
void append() {
    Entry& entry = pool.at(pool.used);
    uint16_t& bucket = buckets[entry.id % buckets.size()];
    entry.next = bucket;
    entry.is_held = false;
    bucket = static_cast<uint16_t>(pool.used + 1);
    pool.used += Entry::words_for(entry.size);
}

void hold_all(const void* begin, const void* end, uint32_t stride = 1) {
    for (const Word* word = static_cast<const Word*>(begin); word < end; word += stride) {
        // A displaced text is found by way of those that displaced it.
        for (Entry* entry = *word ? find(*word) : nullptr; entry;) {
            entry->is_held = true;
            entry = entry->is_displaced ? find(entry->id - 1) : nullptr;
        }
    }
}

void hold_objects(const Kernel::Actors& actors) {
    for (Actor& actor : actors) {
        Kernel::each_object(actor, [](const Object& object) {
            const auto* bytes = reinterpret_cast<const uint8_t*>(&object);
            // An object that has a text is aligned as one.
            if (reinterpret_cast<uintptr_t>(bytes) % alignof(TextRef) != 0) return;
            hold_all(bytes + sizeof(Object) / alignof(TextRef) * alignof(TextRef),
                     bytes + object.class_info().size, alignof(TextRef) / 4);
        });
    }
}

[[gnu::noinline]] void hold_stack() {
    if (const void* top = outermost_stop_point()) hold_all(__builtin_frame_address(0), top);
}

[[gnu::noinline]] void reclaim() {
    // This puts the callers' registers on the stack.
    __builtin_unwind_init();
    hold_stack();
    hold_all(latest.begin(), latest.end());
    hold_objects(Kernel::in_play);
    hold_objects(Kernel::queued);
    for (const Root* root = Root::first; root; root = root->next)
        hold_all(root->begin, static_cast<const uint8_t*>(root->begin) + root->size);

    const uint32_t end = pool.used;
    pool.used = 0;
    for (uint16_t& bucket : buckets) bucket = 0;
    for (uint32_t from = 0, words; from != end; from += words) {
        words = Entry::words_for(pool.at(from).size);
        if (!pool.at(from).is_held) continue;
        for (uint32_t word = 0; word < words; ++word)
            pool.words[pool.used + word] = pool.words[from + word];
        append();
    }
}

bool are_equal(const char* a, const char* b) {
    while (*a && *a == *b) ++a, ++b;
    return *a == *b;
}

bool add(uint32_t id, const char* chars, uint32_t size, bool is_displaced) {
    const auto fits = [size] { return pool.used + Entry::words_for(size) <= pool.words.size(); };
    if (!fits()) reclaim();
    if (!fits()) return false;
    Entry& entry = pool.at(pool.used);
    entry = {id, 0, static_cast<uint8_t>(size), false, is_displaced};
    __builtin_memcpy(static_cast<void*>(&entry + 1), chars, size + 1);
    append();
    find_composed = [](uint32_t id) {
        const Entry* entry = find(id);
        return entry ? entry->chars() : nullptr;
    };
    return true;
}

void restore(Pool& before) {
    for (uint32_t word = 0; word != before.used; word += Entry::words_for(before.at(word).size)) {
        const Entry& entry = before.at(word);
        if (!find(entry.id)) add(entry.id, entry.chars(), entry.size, entry.is_displaced);
    }
}

} // namespace

EPOK_KEPT(composed_texts) = reload::variable<restore>(pool);

void accept_from_host() { reload::keep(epok_kept_composed_texts); }

TextRef make(const Message& message, Site site) {
    reload::keep(epok_kept_composed_texts);
    if (EPOK_DEVELOPMENT && message.is_cut())
        warn_once(site, Message() << "this text was cut at " << Message::capacity << " bytes");
    if (message.size() == 0) return {};

    const char* const chars = message.c_str();
    const uint32_t hash = console_id(static_cast<uint8_t>(AssetKind::Text), chars);
    for (uint32_t id = hash;; ++id) {
        const Entry* entry = find(id);
        const Asset* asset = entry ? nullptr : assets::find(id);
        const char* holder = entry ? entry->chars() : asset ? asset->data<char>() : nullptr;
        if (id == 0 || (holder && !are_equal(holder, chars))) continue;
        latest[made++ % latest.size()] = id;
        if (holder || add(id, chars, message.size(), id != hash)) return TextRef(AssetRef{id});
        break;
    }
    if (refused.add()) {
        report(Severity::Warning, site,
               Message() << "composed texts fill their " << sizeof pool.words / 1024
                         << " KiB, so this one is empty (refused so far: " << refused.count << ")");
    }
    return {};
}

TextRef sub(Site site, TextRef text, int32_t first, int32_t last) {
    const int32_t count = length(text);
    if (first < 0) first += count + 1;
    if (last < 0) last += count + 1;
    if (first <= 1 && last >= count) return text;

    const char *begin = chars(text), *end = begin;
    for (int32_t position = 1; position <= last && *end; ++position) {
        do ++end;
        while (is_continuation(*end));
        if (position < first) begin = end;
    }
    return make(Message().append(begin, end), site);
}

} // namespace epok::text
