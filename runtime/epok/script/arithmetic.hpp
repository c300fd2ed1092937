// The operators of scripts, by name. They are always inlined, so that the kernel sees which
// operands are constant.
#pragma once

#include "epok/core/vector.hpp"

#define EPOK_OPERATOR [[gnu::always_inline]] constexpr

/// Saturating: every result is the exact one, truncated toward zero and clamped to its type.
namespace epok::sat {

EPOK_OPERATOR int32_t add(int32_t a, int32_t b) { return q12::iadd(a, b); }
EPOK_OPERATOR int32_t sub(int32_t a, int32_t b) { return q12::isub(a, b); }
EPOK_OPERATOR int32_t mul(int32_t a, int32_t b) {
    return __builtin_constant_p(a) ? q12::imul(b, a) : q12::imul(a, b);
}
EPOK_OPERATOR int32_t div(int32_t a, int32_t b) { return q12::idiv(a, b); }
EPOK_OPERATOR int32_t mod(int32_t a, int32_t b) { return q12::imod(a, b); }
EPOK_OPERATOR int32_t neg(int32_t a) { return q12::ineg(a); }

EPOK_OPERATOR uint32_t add(uint32_t a, uint32_t b) { return q12::uadd(a, b); }
EPOK_OPERATOR uint32_t sub(uint32_t a, uint32_t b) { return q12::usub(a, b); }
EPOK_OPERATOR uint32_t mul(uint32_t a, uint32_t b) { return q12::umul(a, b); }
EPOK_OPERATOR uint32_t div(uint32_t a, uint32_t b) { return q12::udiv(a, b); }
EPOK_OPERATOR uint32_t mod(uint32_t a, uint32_t b) { return q12::umod(a, b); }

/// A Fixed that is read before the operands to its right are computed, so that in `a + b * c` the
/// load overlaps the multiplication. GCC would read a plain Fixed argument last.
struct Early {
    int32_t raw;

    EPOK_OPERATOR Early(Fixed value) : raw(value.raw()) {}
};

EPOK_OPERATOR Fixed add(Early a, Fixed b) { return {q12::iadd(a.raw, b.raw()), Fixed::RAW}; }
EPOK_OPERATOR Fixed sub(Early a, Fixed b) { return {q12::isub(a.raw, b.raw()), Fixed::RAW}; }
EPOK_OPERATOR Fixed mul(Fixed a, Fixed b) { return {q12::fmul(a.raw(), b.raw()), Fixed::RAW}; }
EPOK_OPERATOR Fixed div(Fixed a, Fixed b) { return {q12::fdiv(a.raw(), b.raw()), Fixed::RAW}; }
EPOK_OPERATOR Fixed mod(Fixed a, Fixed b) { return {q12::imod(a.raw(), b.raw()), Fixed::RAW}; }
EPOK_OPERATOR Fixed neg(Fixed a) { return {q12::ineg(a.raw()), Fixed::RAW}; }

EPOK_OPERATOR Vector2 add(Vector2 a, Vector2 b) { return {add(a.x, b.x), add(a.y, b.y)}; }
EPOK_OPERATOR Vector2 sub(Vector2 a, Vector2 b) { return {sub(a.x, b.x), sub(a.y, b.y)}; }
EPOK_OPERATOR Vector2 mul(Vector2 a, Fixed b) { return {mul(a.x, b), mul(a.y, b)}; }
EPOK_OPERATOR Vector2 mul(Fixed a, Vector2 b) { return mul(b, a); }
EPOK_OPERATOR Vector2 div(Vector2 a, Fixed b) { return {div(a.x, b), div(a.y, b)}; }
EPOK_OPERATOR Vector2 neg(Vector2 a) { return {neg(a.x), neg(a.y)}; }

EPOK_OPERATOR Vector3 add(const Vector3& a, const Vector3& b) {
    return {add(a.x, b.x), add(a.y, b.y), add(a.z, b.z)};
}
EPOK_OPERATOR Vector3 sub(const Vector3& a, const Vector3& b) {
    return {sub(a.x, b.x), sub(a.y, b.y), sub(a.z, b.z)};
}
EPOK_OPERATOR Vector3 mul(const Vector3& a, Fixed b) {
    return {mul(a.x, b), mul(a.y, b), mul(a.z, b)};
}
EPOK_OPERATOR Vector3 mul(Fixed a, const Vector3& b) { return mul(b, a); }
EPOK_OPERATOR Vector3 div(const Vector3& a, Fixed b) {
    return {div(a.x, b), div(a.y, b), div(a.z, b)};
}
EPOK_OPERATOR Vector3 neg(const Vector3& a) { return {neg(a.x), neg(a.y), neg(a.z)}; }

EPOK_OPERATOR int32_t to_int32(Fixed a) { return q12::to_int(a.raw()); }
EPOK_OPERATOR int32_t to_int32(uint32_t a) { return a > INT32_MAX ? INT32_MAX : int32_t(a); }
EPOK_OPERATOR uint32_t to_uint32(int32_t a) { return a < 0 ? 0 : uint32_t(a); }
EPOK_OPERATOR uint32_t to_uint32(Fixed a) { return to_uint32(to_int32(a)); }
EPOK_OPERATOR Fixed to_fixed(int32_t a) { return {q12::to_fixed(a), Fixed::RAW}; }
EPOK_OPERATOR Fixed to_fixed(uint32_t a) { return to_fixed(to_int32(a)); }

} // namespace epok::sat

/// For operands whose ranges prove that no check is needed. Integers use C++'s own operators.
namespace epok::exact {

EPOK_OPERATOR Fixed add(Fixed a, Fixed b) { return {a.raw() + b.raw(), Fixed::RAW}; }
EPOK_OPERATOR Fixed sub(Fixed a, Fixed b) { return {a.raw() - b.raw(), Fixed::RAW}; }
EPOK_OPERATOR Fixed mul(Fixed a, Fixed b) { return {a.raw() * b.raw() / q12::one, Fixed::RAW}; }
EPOK_OPERATOR Fixed div(Fixed a, Fixed b) { return {a.raw() * q12::one / b.raw(), Fixed::RAW}; }
EPOK_OPERATOR Fixed mod(Fixed a, Fixed b) { return {a.raw() % b.raw(), Fixed::RAW}; }
EPOK_OPERATOR Fixed neg(Fixed a) { return {-a.raw(), Fixed::RAW}; }
EPOK_OPERATOR Fixed to_fixed(int32_t a) { return {a * q12::one, Fixed::RAW}; }

} // namespace epok::exact

#undef EPOK_OPERATOR
