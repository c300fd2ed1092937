// A table of methods that wait to be called, shared by timers and events.
#pragma once

#include "epok/core/reload.hpp"
#include "epok/core/report.hpp"
#include "epok/core/script_stop.hpp"

namespace epok {

/// A method of one object. It lapses with that object.
struct Callback {
    Handle owner;
    Method method;
    /// The id of the event that a listener hears. A timer has 0.
    uint32_t event = 0;
    /// How many entries its table had been given before this one.
    uint32_t serial = 0;

    bool has_lapsed() const { return !owner.object_or_queued(); }
    void cancel() { owner = {}; }
    void call() const {
        if (Object* object = owner.object()) dispatch(*object, method.invoke);
    }
};

struct Timer : Callback {
    uint32_t ticks_left;
    /// 0 for a timer that runs once.
    uint32_t period;
    /// A timer that another one's method restarts must not count the tick under way.
    uint32_t started;
};

/// The part of a table that state dumps read.
template <class Entry> struct CallbackList {
    static constexpr uint32_t capacity = 512;

    uint32_t count = 0;
    Entry entries[capacity]{};
};

/// Which classes have ever had which callbacks. By it, a reload tells a callback that the old game
/// ended from one that an edit has just added to `begin_play`.
class CallbackHistory {
public:
    void add(const Callback& callback) {
        if (!has(callback)) keys_[count_++] = key_of(callback);
    }

    /// Once the history is full, it has everything.
    bool has(const Callback& callback) const {
        const uint32_t key = key_of(callback);
        for (uint32_t index = 0; index < count_; ++index)
            if (keys_[index] == key) return true;
        return count_ == keys_.size();
    }

private:
    static uint32_t key_of(const Callback& callback) {
        const uint32_t class_id = callback.owner.object_or_queued()->class_info().id;
        return (class_id * 31 + callback.method.id) * 31 + callback.event;
    }

    uint32_t count_ = 0;
    Array<uint32_t, EPOK_DEVELOPMENT ? 256 : 1> keys_{};
};

/// Entries stay in the order in which they were added.
template <class Entry> class Callbacks : CallbackList<Entry> {
    using CallbackList<Entry>::capacity, CallbackList<Entry>::count, CallbackList<Entry>::entries;

public:
    Entry* begin() { return entries; }
    Entry* end() { return entries + count; }

    Entry* find(Handle owner, Method method, uint32_t event = 0) {
        for (Entry& entry : *this)
            if (entry.owner == owner && entry.method == method && entry.event == event)
                return &entry;
        return nullptr;
    }

    /// `what` is the plural for the report if there is no room.
    void add(const Entry& entry, Site site, const char* what) {
        if (count == capacity) sweep();
        if (count < capacity) {
            entries[count] = entry;
            entries[count++].serial = added_++;
            if (EPOK_DEVELOPMENT) history_.add(entry);
        } else if (refused_.add()) {
            report(Severity::Warning, site,
                   Message() << "there is room for " << capacity << " " << what
                             << " (refused so far: " << refused_.count << ")");
        }
    }

    /// Calls each entry for which `is_due` is true. A callback may add and cancel others; those
    /// that it adds are not visited.
    template <class IsDue> void call_each(const IsDue& is_due) {
        const uint32_t first_unvisited = added_;
        for (Entry *next = begin(), *last = end(); next != last;) {
            Entry& entry = *next++;
            const Handle owner = entry.owner;
            if (!is_due(entry)) continue;
            const Callback due{owner, entry.method, entry.event, entry.serial};
            const uint32_t sweeps = sweeps_;
            due.call();
            if (sweeps == sweeps_) continue;
            next = first_since(due.serial + 1);
            last = first_since(first_unvisited);
        }
    }

    /// Removes the entries that have lapsed, which moves the others.
    void sweep() {
        Entry *kept = entries, *const last = end();
        while (kept != last && !kept->has_lapsed()) ++kept;
        for (const Entry* entry = kept; entry != last; ++entry)
            if (!entry->has_lapsed()) *kept++ = *entry;
        count = static_cast<uint32_t>(kept - entries);
        ++sweeps_;
    }

    /// After a reload: the old game's entries, then those of new objects and of new code.
    void restore_from(Callbacks& before, const char* what) {
        for (Entry& entry : before) {
            entry.owner = reload::successor(entry.owner);
            if (entry.has_lapsed()) continue;
            // A C++ method that is not reflected has no name to be found by, unless it is set
            // again.
            const Entry* again = find(entry.owner, entry.method, entry.event);
            entry.method.invoke = again
                                      ? again->method.invoke
                                      : find_method(*entry.owner.object(), entry.method.id).invoke;
            if (!entry.method.invoke) entry.cancel();
        }
        sweep();
        for (Entry& entry : *this) {
            const bool is_added = reload::is_new(entry.owner) || !before.history_.has(entry);
            if (!is_added || before.find(entry.owner, entry.method, entry.event)) entry.cancel();
        }
        for (const Entry& entry : *this)
            if (!entry.has_lapsed()) before.add(entry, {}, what);
        *this = before;
    }

private:
    /// Serials are compared by age, so that they may wrap around.
    Entry* first_since(uint32_t serial) {
        Entry* entry = begin();
        while (entry != end() && added_ - entry->serial > added_ - serial) ++entry;
        return entry;
    }

    uint32_t added_ = 0, sweeps_ = 0;
    Refusals refused_;
    CallbackHistory history_;
};

} // namespace epok
