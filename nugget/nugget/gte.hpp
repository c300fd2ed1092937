// The geometry coprocessor: fixed-point matrices, perspective and lighting.
//
// Operands and results pass through its 64 registers. Matrices have 12 fraction bits, vectors have
// 16 bits, and results saturate. A command runs beside the CPU, which stalls only when it reads a
// result or gives the next command, so put other work between the two.
#pragma once

#include <stdint.h>

namespace nugget::gte {

/// Data registers: the operands and results of commands.
enum class Data : uint32_t {
    vxy0,
    vz0,
    vxy1,
    vz1,
    vxy2,
    vz2,
    rgbc,
    otz,
    ir0,
    ir1,
    ir2,
    ir3,
    sxy0,
    sxy1,
    sxy2,
    sxyp,
    sz0,
    sz1,
    sz2,
    sz3,
    rgb0,
    rgb1,
    rgb2,
    mac0 = 24,
    mac1,
    mac2,
    mac3,
    irgb,
    orgb,
    lzcs,
    lzcr,
};

/// Control registers. A matrix takes five from its name on, and a vector three.
enum class Control : uint32_t {
    rotation = 0,
    translation = 5,
    light_directions = 8,
    ambient = 13,
    light_colors = 16,
    far_color = 21,
    screen_x = 24,
    screen_y,
    focal_length,
    fog_scale,
    fog_offset,
    average3_scale,
    average4_scale,
    flags,
};

/// Commands, with the hardware's mnemonic and the cycles that each takes.
enum class Command : uint32_t {
    /// RTPS, 15: vector 0, rotated and translated, into mac1-3, sz3 and sxy2.
    project = 0x0180001,
    /// RTPT, 23: vectors 0-2 into sz1-3 and sxy0-2.
    project3 = 0x0280030,
    /// NCLIP, 8: twice the area of sxy0-2 into mac0, positive when they run clockwise.
    winding = 0x1400006,
    /// AVSZ3, 5: the sum of sz1-3 times `average3_scale` into otz.
    average_depth3 = 0x158002d,
    /// MVMVA, 8: vector 0, rotated and translated, into mac1-3.
    transform = 0x0480012,
    /// MVMVA, 8: vector 0, rotated, into mac1-3 with 12 more fraction bits.
    rotate_finely = 0x0406012,
    /// MVMVA, 8: vector 0, times the matrix `light_directions`, into mac1-3.
    rotate_by_lights = 0x04a6012,
    /// NCCS, 17: rgbc, lit as a surface whose normal is vector 0, into rgb2.
    light = 0x108041b,
    /// NCDS, 19: `light`, then `fade`.
    light_and_fade = 0x0e80413,
    /// DPCS, 8: rgbc, moved towards `far_color` by ir0, into rgb2.
    fade = 0x0780010,
    /// GPF, 5: the colour in ir1-3, times ir0, into rgb2.
    scale_color = 0x198003d,
};

/// A matrix with 12 fraction bits, laid out as the registers hold it.
struct alignas(4) Matrix {
    int16_t rows[3][3];
    int16_t padding;
};
static_assert(sizeof(Matrix) == 20);

/// Makes the coprocessor usable.
inline void enable() {
    uint32_t status;
    asm volatile("mfc0 %0, $12; nop" : "=r"(status));
    asm volatile("mtc0 %0, $12; nop; nop" ::"r"(status | 1u << 30));
}

/// Writes a data register.
template <Data R> [[gnu::always_inline]] inline void write(uint32_t value) {
    asm volatile("mtc2 %z0, $%1" ::"rJ"(value), "i"(R));
}

/// Writes a control register, or the one `Offset` after it.
template <Control R, uint32_t Offset = 0> [[gnu::always_inline]] inline void write(uint32_t value) {
    asm volatile("ctc2 %z0, $%1" ::"rJ"(value), "i"(uint32_t(R) + Offset));
}

/// Writes the three control registers of a vector.
template <Control R> [[gnu::always_inline]] inline void write(int32_t x, int32_t y, int32_t z) {
    write<R, 0>(x);
    write<R, 1>(y);
    write<R, 2>(z);
}

/// Writes the five control registers of a matrix.
template <Control R> inline void write(const Matrix& matrix) {
    struct [[gnu::may_alias]] Words {
        uint32_t all[5];
    };
    const Words& words = reinterpret_cast<const Words&>(matrix);
    write<R>(words.all[0], words.all[1], words.all[2]);
    write<R, 3>(words.all[3]);
    write<R, 4>(words.all[4]);
}

/// Writes vector 0; each coordinate has 16 bits.
[[gnu::always_inline]] inline void write_vector(int32_t x, int32_t y, int32_t z) {
    write<Data::vxy0>((uint32_t(x) & 0xffff) | uint32_t(y) << 16);
    write<Data::vz0>(z);
}

/// Reads a data register. The value arrives one instruction late.
template <Data R> [[gnu::always_inline]] inline int32_t read() {
    int32_t value;
    asm volatile("mfc2 %0, $%1; nop" : "=r"(value) : "i"(R));
    return value;
}

/// Reads a control register.
template <Control R> [[gnu::always_inline]] inline int32_t read() {
    int32_t value;
    asm volatile("cfc2 %0, $%1; nop" : "=r"(value) : "i"(R));
    return value;
}

/// Stores a data register straight to memory.
template <Data R> [[gnu::always_inline]] inline void store(uint32_t& word) {
    asm volatile("swc2 $%1, %0" : "=m"(word) : "i"(R));
}

/// Starts a command, after the two cycles that a written register takes to settle.
template <Command C> [[gnu::always_inline]] inline void run() {
    asm volatile("nop; nop; cop2 %0" ::"i"(C));
}

/// Starts `Command::rotate_finely` on a vector; each coordinate has 16 bits.
[[gnu::always_inline]] inline void rotate_finely(int32_t x, int32_t y, int32_t z) {
    write_vector(x, y, z);
    run<Command::rotate_finely>();
}

} // namespace nugget::gte
