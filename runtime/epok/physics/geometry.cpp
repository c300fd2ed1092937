#include "epok/physics/geometry.hpp"

namespace epok::physics {
namespace {

/// Newton's method, from a guess that is not too small.
uint32_t square_root(uint32_t square, uint32_t guess) {
    for (uint32_t better; (better = (guess + square / guess) / 2) < guess;) guess = better;
    return guess;
}

} // namespace

Vec Shape::way_to(const Vec& point) const {
    const Vec core = reach + -radius;
    return point - lesser(greater(point, -core), core);
}

bool Shape::rounding_contains(Vec point) const {
    const Vec way = way_to(point);
    return dot(way, way) < product(radius, radius);
}

Vec scaled(const Vec& v, int32_t factor, int32_t bits) {
    const auto scale = [=](int32_t n) {
        const int64_t whole_product = product(n, factor);
        const int64_t biased = whole_product + (whole_product < 0 ? (1 << bits) - 1 : 0);
        return int32_t(uint32_t(biased >> 32) << (32 - bits) | uint32_t(biased) >> bits);
    };
    return {scale(v.x), scale(v.y), scale(v.z)};
}

int32_t length_of(const Vec& v) {
    uint32_t x = magnitude(v.x), y = magnitude(v.y), z = magnitude(v.z), shift = 0;
    const uint32_t largest = greater(x, greater(y, z));
    if (largest == x + y + z) return largest;
    while (largest >> shift >> 15) ++shift;
    x >>= shift, y >>= shift, z >>= shift;
    // The guess is within 12%, and each round of Newton's method squares its error.
    const uint32_t square = x * x + y * y + z * z;
    uint32_t root = (largest >> shift) * 5 / 8 + (x + y + z) * 3 / 8 + 1;
    root = (root + square / root + 1) / 2;
    return (root + square / root + 1) / 2 << shift;
}

Vec direction_of(Vec v) {
    // The squares need 15 bits each for precision, and overflow with more.
    uint32_t largest = v.absolute().largest();
    for (; largest >> 15; largest >>= 1) v = {v.x / 2, v.y / 2, v.z / 2};
    int32_t shift = 0;
    while (largest << shift < unit) ++shift;
    v = {v.x << shift, v.y << shift, v.z << shift};

    const Vec size = v.absolute();
    const uint32_t square = uint32_t(v.x * v.x) + uint32_t(v.y * v.y) + uint32_t(v.z * v.z);
    const int32_t length = square_root(square, (size.x + size.y + size.z + size.largest()) / 2);
    return {v.x * unit / length, v.y * unit / length, v.z * unit / length};
}

} // namespace epok::physics
