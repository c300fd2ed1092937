// Mathematics for gameplay. Angles are in degrees, and results saturate.
#pragma once

#include "epok/core/reflect.hpp"
#include "epok/core/space.hpp"

namespace epok {

/// The shape of a movement from 0.0 to 1.0.
enum class Ease : int32_t { Linear, In, Out, InOut, InCubic, OutCubic };

namespace math {

#define EPOK_PURE EPOK_FUNCTION(BlueprintPure, Since = 2)

/// The number without its sign. Exact.
EPOK_PURE constexpr int32_t abs(int32_t x) { return x < 0 ? q12::ineg(x) : x; }
/// The number without its sign. Exact.
EPOK_PURE constexpr Fixed abs(Fixed x) { return x < 0 ? -x : x; }
/// -1, 0 or 1.
EPOK_PURE constexpr int32_t sign(int32_t x) { return (x > 0) - (x < 0); }
/// -1.0, 0.0 or 1.0.
EPOK_PURE constexpr Fixed sign(Fixed x) { return sign(x.raw()); }

/// The smaller number.
EPOK_PURE constexpr int32_t min(int32_t a, int32_t b) { return b < a ? b : a; }
/// The smaller number.
EPOK_PURE constexpr uint32_t min(uint32_t a, uint32_t b) { return b < a ? b : a; }
/// The smaller number.
EPOK_PURE constexpr Fixed min(Fixed a, Fixed b) { return b < a ? b : a; }
/// The larger number.
EPOK_PURE constexpr int32_t max(int32_t a, int32_t b) { return b > a ? b : a; }
/// The larger number.
EPOK_PURE constexpr uint32_t max(uint32_t a, uint32_t b) { return b > a ? b : a; }
/// The larger number.
EPOK_PURE constexpr Fixed max(Fixed a, Fixed b) { return b > a ? b : a; }
/// The number, kept from `low` to `high`.
EPOK_PURE constexpr int32_t clamp(int32_t x, int32_t low, int32_t high) {
    return min(max(x, low), high);
}
/// The number, kept from `low` to `high`.
EPOK_PURE constexpr uint32_t clamp(uint32_t x, uint32_t low, uint32_t high) {
    return min(max(x, low), high);
}
/// The number, kept from `low` to `high`.
EPOK_PURE constexpr Fixed clamp(Fixed x, Fixed low, Fixed high) { return min(max(x, low), high); }

/// The nearest whole number that is not above. Exact.
EPOK_PURE constexpr Fixed floor(Fixed x) { return Fixed(x.raw() & ~4095, Fixed::RAW); }
/// The nearest whole number that is not below. Exact up to 524287.
EPOK_PURE constexpr Fixed ceil(Fixed x) { return floor(x + Fixed(4095, Fixed::RAW)); }
/// The nearest whole number; a half goes up. Exact up to 524287.
EPOK_PURE constexpr Fixed round(Fixed x) { return floor(x + 0.5); }

/// `a` at 0.0, `b` at 1.0, and on their line elsewhere. Exact at both ends, else within 1/4096.
EPOK_PURE Fixed lerp(Fixed a, Fixed b, Fixed t);
/// `a` at 0.0, `b` at 1.0, and on their line elsewhere. Exact at both ends, else within 1/4096.
EPOK_PURE Vector2 lerp(Vector2 a, Vector2 b, Fixed t);
/// `a` at 0.0, `b` at 1.0, and on their line elsewhere. Exact at both ends, else within 1/4096.
EPOK_PURE Vector3 lerp(Vector3 a, Vector3 b, Fixed t);
/// `from`, moved by at most `step` toward `to` without passing it. Exact.
EPOK_PURE constexpr Fixed move_toward(Fixed from, Fixed to, Fixed step) {
    return from < to ? min(from + step, to) : max(from - step, to);
}
/// The curve's height at `t`, which is kept from 0.0 to 1.0. Exact at both ends, else within
/// 3/4096.
EPOK_PURE Fixed ease(Ease curve, Fixed t);

/// The square root, rounded down to 1/4096. It is 0.0 for a negative number.
EPOK_PURE Fixed sqrt(Fixed x);
/// The sine, within 1/4096.
EPOK_PURE inline Fixed sin(Fixed degrees) { return sine(degrees); }
/// The cosine, within 1/4096.
EPOK_PURE inline Fixed cos(Fixed degrees) { return cosine(degrees); }
/// The angle from +X toward +Y, from -180 to 180, within 0.01 degrees. It is 0.0 at the origin.
EPOK_PURE Fixed atan2(Fixed y, Fixed x);
/// The same direction as an angle above -180 and at most 180. Exact.
EPOK_PURE Fixed wrap_angle(Fixed degrees);
/// The angle `from`, turned the short way by at most `step` toward `to`. Exact.
EPOK_PURE inline Fixed turn_toward(Fixed from, Fixed to, Fixed step) {
    return from + clamp(wrap_angle(wrap_angle(to) - wrap_angle(from)), -step, step);
}
/// The vector turned from +X toward +Y, within its length / 2048 and 2/4096 more.
EPOK_PURE Vector2 rotate(Vector2 v, Fixed degrees);

/// The length, rounded down to 1/4096. Long vectors do not overflow on the way.
EPOK_PURE Fixed length(Vector2 v);
/// The length, rounded down to 1/4096. Long vectors do not overflow on the way.
EPOK_PURE Fixed length(Vector3 v);
/// The distance, rounded down to 1/4096. Distant points do not overflow on the way.
EPOK_PURE inline Fixed distance(Vector2 a, Vector2 b) { return length(b - a); }
/// The distance, rounded down to 1/4096. Distant points do not overflow on the way.
EPOK_PURE inline Fixed distance(Vector3 a, Vector3 b) { return length(b - a); }
/// The dot product, within 1/4096.
EPOK_PURE Fixed dot(Vector2 a, Vector2 b);
/// The dot product, within 1/4096.
EPOK_PURE Fixed dot(Vector3 a, Vector3 b);
/// The Z of the cross product, within 1/4096.
EPOK_PURE Fixed cross(Vector2 a, Vector2 b);
/// The cross product, each component within 1/4096.
EPOK_PURE Vector3 cross(Vector3 a, Vector3 b);
/// The same direction with length 1.0, each component within 2/4096. Zero stays zero.
EPOK_PURE Vector2 normalize(Vector2 v);
/// The same direction with length 1.0, each component within 2/4096. Zero stays zero.
EPOK_PURE Vector3 normalize(Vector3 v);

/// The bits set in both.
EPOK_PURE constexpr int32_t band(int32_t a, int32_t b) { return a & b; }
/// The bits set in both.
EPOK_PURE constexpr uint32_t band(uint32_t a, uint32_t b) { return a & b; }
/// The bits set in either.
EPOK_PURE constexpr int32_t bor(int32_t a, int32_t b) { return a | b; }
/// The bits set in either.
EPOK_PURE constexpr uint32_t bor(uint32_t a, uint32_t b) { return a | b; }
/// The bits set in exactly one.
EPOK_PURE constexpr int32_t bxor(int32_t a, int32_t b) { return a ^ b; }
/// The bits set in exactly one.
EPOK_PURE constexpr uint32_t bxor(uint32_t a, uint32_t b) { return a ^ b; }
/// Every bit flipped.
EPOK_PURE constexpr int32_t bnot(int32_t a) { return ~a; }
/// Every bit flipped.
EPOK_PURE constexpr uint32_t bnot(uint32_t a) { return ~a; }
/// The bits moved up. A count outside 0 to 31 gives 0.
EPOK_PURE constexpr uint32_t lshift(uint32_t a, int32_t count) {
    return count >= 0 && count < 32 ? a << count : 0;
}
/// The bits moved up. A count outside 0 to 31 gives 0.
EPOK_PURE constexpr int32_t lshift(int32_t a, int32_t count) {
    return static_cast<int32_t>(lshift(static_cast<uint32_t>(a), count));
}
/// The bits moved down, with zeros coming in. A count outside 0 to 31 gives 0.
EPOK_PURE constexpr uint32_t rshift(uint32_t a, int32_t count) {
    return count >= 0 && count < 32 ? a >> count : 0;
}
/// The bits moved down, with zeros coming in. A count outside 0 to 31 gives 0.
EPOK_PURE constexpr int32_t rshift(int32_t a, int32_t count) {
    return static_cast<int32_t>(rshift(static_cast<uint32_t>(a), count));
}

#undef EPOK_PURE

/// Restarts the random numbers. The same seed gives the same numbers; a game starts with seed 0.
EPOK_FUNCTION(BlueprintCallable, Since = 2) void seed(int32_t value);
/// The seed that gives the numbers still to come.
uint32_t random_state();
/// A random number from 0.0 to just under 1.0, each of the 4096 equally likely.
EPOK_FUNCTION(BlueprintCallable, Since = 2) Fixed random();
/// A random number from `low` to `high`, both included. Each one's chance is right within 2^-32.
EPOK_FUNCTION(BlueprintCallable, Since = 2) int32_t random(int32_t low, int32_t high);
/// A random number from `low` to `high`, both included. Each one's chance is right within 2^-32.
EPOK_FUNCTION(BlueprintCallable, Since = 2) Fixed random(Fixed low, Fixed high);

} // namespace math
} // namespace epok
