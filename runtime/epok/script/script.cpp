#include "epok/script/script.hpp"

#include "epok/core/report.hpp"

namespace epok::script {
namespace {

/// The lines warned about lately. A miss in `tick` would otherwise fill the log within seconds.
uint32_t warned[32];
uint32_t warnings = 0;

Message site_of(Line line) { return Message() << line.file << ":" << line.number; }

bool is_first_warning(Line line) {
    const uint32_t key = console_id(0, line.file) + line.number;
    for (uint32_t earlier : warned)
        if (earlier == key) return false;
    warned[warnings++ % (sizeof warned / sizeof *warned)] = key;
    return true;
}

} // namespace

void report_missing_object(Line line) {
    if (!is_first_warning(line)) return;
    report(Severity::Warning, {site_of(line).c_str()},
           Message() << "this reference is null or stale");
}

void report_bad_index(Line line, int32_t index, uint32_t length) {
    if (!is_first_warning(line)) return;
    report(Severity::Warning, {site_of(line).c_str()},
           Message() << "index " << index << " is outside 1 to " << length);
}

void stop_runaway_loop(Line line) { stop_runaway_loop(Site{site_of(line).c_str()}); }

void stop_runaway_loop(Site site) { stop_script(site, "this loop passed 65536 iterations"); }

void stop_deep_call(Line line) {
    stop_script({site_of(line).c_str()}, "calls are nested more than 32 deep");
}

} // namespace epok::script
