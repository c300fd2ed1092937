#include "check.hpp"

namespace {

int32_t passed_checks, failed_checks, finished_scripts, trace;

template <class T> void compare(epok::Site site, T found, T expected) {
    ++(found == expected ? passed_checks : failed_checks);
    if (found == expected) return;
    epok::report(epok::Severity::Log, site,
                 epok::Message() << "found " << found << ", expected " << expected);
}

} // namespace

void Check::holds(epok::Site site, bool truth) { compare(site, truth, true); }
void Check::same(epok::Site site, int32_t found, int32_t expected) {
    compare(site, found, expected);
}
void Check::same_unsigned(epok::Site site, uint32_t found, uint32_t expected) {
    compare(site, found, expected);
}
void Check::same_raw(epok::Site site, epok::Fixed found, int32_t expected) {
    compare(site, found.raw(), expected);
}

int32_t Check::i(int32_t value) { return value; }
uint32_t Check::u(uint32_t value) { return value; }
epok::Fixed Check::raw(int32_t value) { return {value, epok::Fixed::RAW}; }

int32_t Check::note(int32_t digit) {
    trace = epok::q12::iadd(epok::q12::imul(trace, 10), digit);
    return digit;
}

void Check::noted(epok::Site site, int32_t digits) {
    compare(site, trace, digits);
    trace = 0;
}

void Check::finish() { ++finished_scripts; }

void CheckPart::note(int32_t digit) { static_cast<Check&>(owner()).note(digit); }

int32_t Native::describe_natively() {
    Native& base = *this;
    return base.describe(9);
}

void Verdict::tick(epok::Fixed) {
    passed = passed_checks;
    failed = failed_checks;
    finished = finished_scripts;
}
