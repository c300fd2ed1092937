#include "epok/services/math.hpp"

#include "epok/core/reload.hpp"
#include "epok/core/space.hpp"

namespace epok::math {

static uint32_t random_counter;
EPOK_KEPT(random) = reload::plain(random_counter);

namespace {

constexpr int32_t half_turn = 180 * 4096;

Fixed from_raw(int32_t raw) { return Fixed(raw, Fixed::RAW); }

Fixed saturate(int64_t raw) {
    return from_raw(raw > INT32_MAX   ? INT32_MAX
                    : raw < INT32_MIN ? INT32_MIN
                                      : static_cast<int32_t>(raw));
}

uint32_t magnitude(Fixed x) {
    const auto bits = static_cast<uint32_t>(x.raw());
    return x.raw() < 0 ? 0 - bits : bits;
}

/// A product with 22 fractional bits, so that three of them sum without overflow.
int64_t product(Fixed a, Fixed b) { return int64_t{a.raw()} * b.raw() >> 2; }
Fixed from_products(int64_t sum) { return saturate((sum + 512) >> 10); }

/// Rounded down, two bits of the operand at a time.
uint32_t root32(uint32_t square) {
    uint32_t root = 0, bit = 1u << 30;
    while (bit > square) bit >>= 2;
    for (; bit; bit >>= 2) {
        const uint32_t trial = root + bit;
        root >>= 1;
        if (square >= trial) square -= trial, root += bit;
    }
    return root;
}

/// The root of the top 32 bits gives the leading bits, and the rest are tried one by one.
Fixed root(uint64_t square) {
    uint32_t low_bits = 0;
    uint64_t top = square;
    for (; top > UINT32_MAX; top >>= 2) ++low_bits;
    uint32_t result = root32(static_cast<uint32_t>(top)) << low_bits;
    for (uint32_t bit = 1u << low_bits >> 1; bit; bit >>= 1)
        if (uint64_t{result | bit} * (result | bit) <= square) result |= bit;
    return saturate(result);
}

uint64_t squared(Fixed x) { return uint64_t{magnitude(x)} * magnitude(x); }

/// The raw arctangent of each 64th from 0 to 65/64. The compiler sums Euler's series.
constexpr auto arctangents = [] {
    Array<int32_t, 66> table{};
    for (uint32_t step = 0; step < table.size(); ++step) {
        const double x = step / 64.0;
        double term = x / (1 + x * x), sum = 0;
        for (int n = 1; n < 40; ++n) {
            sum += term;
            term *= 2 * n * x * x / ((2 * n + 1) * (1 + x * x));
        }
        table[step] = static_cast<int32_t>(sum * half_turn / 3.14159265358979323846 + 0.5);
    }
    return table;
}();

/// For `rise` at most `run`, which is not 0.
int32_t first_octant_angle(uint32_t rise, uint32_t run) {
    while (run > 0xffff) rise >>= 1, run >>= 1;
    const uint32_t slope = (rise << 16) / run;
    const int32_t below = arctangents[slope >> 10], above = arctangents[(slope >> 10) + 1];
    return below + ((above - below) * static_cast<int32_t>(slope & 1023) >> 10);
}

/// A counter through an integer hash: every seed is as good as any other.
uint32_t random_bits() {
    reload::keep(epok_kept_random);
    uint32_t bits = random_counter += 0x9e3779b9;
    bits = (bits ^ bits >> 16) * 0x85ebca6b;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35;
    return bits ^ bits >> 16;
}

} // namespace

Fixed lerp(Fixed a, Fixed b, Fixed t) {
    return from_products(product(a, 1) + product(b, t) - product(a, t));
}

Vector2 lerp(Vector2 a, Vector2 b, Fixed t) { return {lerp(a.x, b.x, t), lerp(a.y, b.y, t)}; }

Vector3 lerp(Vector3 a, Vector3 b, Fixed t) {
    return {lerp(a.x, b.x, t), lerp(a.y, b.y, t), lerp(a.z, b.z, t)};
}

Fixed ease(Ease curve, Fixed t) {
    constexpr int32_t one = q12::one;
    const auto times = [](int32_t a, int32_t b) { return (a * b + one / 2) >> 12; };
    const int32_t done = clamp(t, 0, 1).raw(), left = one - done;
    switch (curve) {
    case Ease::In: return from_raw(times(done, done));
    case Ease::Out: return from_raw(one - times(left, left));
    case Ease::InOut: return from_raw(times(times(done, done), one + 2 * left));
    case Ease::InCubic: return from_raw(times(times(done, done), done));
    case Ease::OutCubic: return from_raw(one - times(times(left, left), left));
    default: return from_raw(done);
    }
}

Fixed sqrt(Fixed x) { return x > 0 ? root(uint64_t{magnitude(x)} << 12) : 0; }
Fixed atan2(Fixed y, Fixed x) {
    const uint32_t rise = magnitude(y), run = magnitude(x);
    if ((rise | run) == 0) return 0;
    int32_t angle =
        rise <= run ? first_octant_angle(rise, run) : half_turn / 2 - first_octant_angle(run, rise);
    if (x < 0) angle = half_turn - angle;
    return from_raw(y < 0 ? -angle : angle);
}

Fixed wrap_angle(Fixed degrees) {
    const int32_t angle = degrees.raw() % (2 * half_turn);
    if (angle > half_turn) return from_raw(angle - 2 * half_turn);
    return from_raw(angle <= -half_turn ? angle + 2 * half_turn : angle);
}

Vector2 rotate(Vector2 v, Fixed degrees) {
    const auto [sine, cosine] = sine_cosine(degrees);
    return {cross(v, {sine, cosine}), dot(v, {sine, cosine})};
}

Fixed length(Vector2 v) { return root(squared(v.x) + squared(v.y)); }
Fixed length(Vector3 v) { return root(squared(v.x) + squared(v.y) + squared(v.z)); }

Fixed dot(Vector2 a, Vector2 b) { return from_products(product(a.x, b.x) + product(a.y, b.y)); }

Fixed dot(Vector3 a, Vector3 b) {
    return from_products(product(a.x, b.x) + product(a.y, b.y) + product(a.z, b.z));
}

Fixed cross(Vector2 a, Vector2 b) { return from_products(product(a.x, b.y) - product(a.y, b.x)); }

Vector3 cross(Vector3 a, Vector3 b) {
    return {cross(Vector2{a.y, a.z}, {b.y, b.z}), cross(Vector2{a.z, a.x}, {b.z, b.x}),
            cross(Vector2{a.x, a.y}, {b.x, b.y})};
}

Vector2 normalize(Vector2 v) {
    const Vector3 unit = normalize(Vector3{v.x, v.y, 0});
    return {unit.x, unit.y};
}

Vector3 normalize(Vector3 v) {
    uint32_t x = magnitude(v.x), y = magnitude(v.y), z = magnitude(v.z);
    if ((x | y | z) == 0) return v;
    // With the largest at 15 bits, short vectors keep their precision and the sum fits in 32.
    while ((x | y | z) >= 1u << 15) x >>= 1, y >>= 1, z >>= 1;
    while ((x | y | z) < 1u << 14) x <<= 1, y <<= 1, z <<= 1;
    const uint32_t size = root32(x * x + y * y + z * z);
    const auto unit = [size](uint32_t part, Fixed original) {
        const auto raw = static_cast<int32_t>((part * 4096 + size / 2) / size);
        return from_raw(original < 0 ? -raw : raw);
    };
    return {unit(x, v.x), unit(y, v.y), unit(z, v.z)};
}

void seed(int32_t value) {
    reload::keep(epok_kept_random);
    random_counter = static_cast<uint32_t>(value);
}

uint32_t random_state() { return random_counter; }

Fixed random() { return from_raw(static_cast<int32_t>(random_bits() >> 20)); }

int32_t random(int32_t low, int32_t high) {
    const auto first = static_cast<uint32_t>(min(low, high));
    const uint64_t count = uint64_t{static_cast<uint32_t>(max(low, high)) - first} + 1;
    return static_cast<int32_t>(first + static_cast<uint32_t>(random_bits() * count >> 32));
}

Fixed random(Fixed low, Fixed high) { return from_raw(random(low.raw(), high.raw())); }

} // namespace epok::math
