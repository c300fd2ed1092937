#include "epok/core/report.hpp"

namespace epok {

void report(Severity severity, Site site, const Message& message) {
    Message line;
    if (site.text) line << site.text << ": ";
    platform::print(severity, (line << message.c_str()).c_str());
}

void warn_once(Site site, const Message& message) {
    static Array<uint32_t, 32> given;
    static uint32_t count;
    const uint32_t key = console_id(0, message.c_str()) + console_id(1, site.text ? site.text : "");
    for (const uint32_t earlier : given)
        if (earlier == key) return;
    given[count++ % given.size()] = key;
    report(Severity::Warning, site, message);
}

} // namespace epok
