// What generated method bodies do with enums, arrays, assertions and values of any type.
#pragma once

#include "epok-config.hh"
#include "epok/core/report.hpp"
#include "epok/core/script_stop.hpp"
#include "epok/core/text.hpp"
#include "epok/core/types.hpp"

namespace epok::script {

/// The variant with this number, or else the first.
template <class T> T variant(int32_t number, [[maybe_unused]] Site site) {
    constexpr const types::Info& type = types::Of<T>::info;
    if (type.variant(number)) return T(number);
    if (EPOK_DEVELOPMENT) warn_once(site, Message() << "the enum has no variant of this number");
    return T(type.members[0].value);
}

template <class Whole, class T> Whole repeat(const T& value) {
    Whole array;
    for (T& element : array) element = value;
    return array;
}

/// A copy of `value`, as `call` leaves it.
template <class T, class Call> T changed(T value, const Call& call) {
    call(types::Result(value));
    return value;
}

[[noreturn, gnu::cold]] inline void fail(Site site, TextRef text = {}) {
    stop_script(site, (Message() << "assertion failed" << (text ? ": " : "") << text).c_str());
}

} // namespace epok::script
