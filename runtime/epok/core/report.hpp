// How the simulation tells the outside that something happened.
#pragma once

#include "epok/core/operands.hpp"

namespace epok {

enum class Severity : uint8_t { Log, Warning, Error };

/// Whatever runs the simulation defines these: our drivers, or a game with its own main loop.
namespace platform {
/// Shows one line, which has no line end.
void print(Severity severity, const char* line);
/// Stops the game for good, giving the reason.
[[noreturn]] void halt(const char* reason);
} // namespace platform

/// Prints `file:line: message`, or the message alone if the site is unknown.
void report(Severity severity, Site site, const Message& message);

/// Reports a warning, unless it was given lately. One from `tick` would otherwise fill the log.
void warn_once(Site site, const Message& message);

/// Counts requests that a fixed-size pool turned down.
struct Refusals {
    uint32_t count = 0;

    /// Counts `more`, and says whether to report: at the first, and each time the count doubles.
    bool add(uint32_t more = 1) {
        const uint32_t before = count;
        count += more;
        return (before ^ count) > before;
    }
};

} // namespace epok
