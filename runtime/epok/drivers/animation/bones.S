// Turns each joint's quaternion into a matrix, and multiplies its parent's by it.
//
// The matrix of a quaternion (v, w) whose squared length is n is
// (2 v v' + 2 w [v]x + 2 w w I) / n - I. Dividing by n is all the normalising that a blend needs.

#include "epok/drivers/animation/gte.inc"

    .set noat

#define joints $a0
#define last $a1
#define joint $a2
#define scale_xy $a3
#define scale_z $at
#define x $t0
#define y $t1
#define z $t2
#define w $t3
#define diagonal $t3
#define dx $t4
#define dy $t5
#define dz $t6
#define wx $t7
#define wy $t8
#define wz $t9
#define t $v0
#define u $v1

    // The column is `factor` times d, plus (a, b, c). It leaves through `factor`, `t` and `u`.
    .macro column axis, factor, a, b, c, scale
    mtc2  \a, MAC1
    mtc2  \b, MAC2
    mtc2  \c, MAC3
    mtc2  \factor, IR0
    write_ir dx, dy, dz
    sra   t, \scale, 16 * (\axis % 2)
    nop
    MULTIPLY_BY_IR0_AND_ADD
    beqz  scale_z, 1f
     nop
    // Reading waits for the command, and writing does not.
    mfc2  u, IR1
    mtc2  t, IR0
    nop
    nop
    MULTIPLY_BY_IR0
1:  ROTATE_IR
    read_ir t, u, \factor
    sh    t, 2 * \axis(joint)
    sh    u, 2 * \axis + 6(joint)
    sh    \factor, 2 * \axis + 12(joint)
    .endm

    .section .text.epok_chain_joints, "ax"
    .globl epok_chain_joints
    .type epok_chain_joints, @function
epok_chain_joints:
    beq   joints, last, .Ldone
     addiu joint, joints, 32
.Ljoint:
    lw    x, 0(joint)
    lw    y, 4(joint)
    lw    z, 8(joint)
    lw    w, 12(joint)
    write_ir x, y, z
    mult  w, w
    lhu   wx, 22(joint)
    SQUARE_IR
    sll   wx, 5
    addu  wx, joints
    lw    scale_xy, 24(joint)
    lw    scale_z, 28(joint)
    mfc2  dx, MAC1
    mfc2  dy, MAC2
    mfc2  dz, MAC3
    mflo  t
    addu  dx, dy
    addu  t, dz
    addu  t, dx
    srl   t, 13
    li    u, 1 << 27
    divu  $zero, u, t

    load_joint wx, t, u
    lwc2  VXY0, 16(joint)
    lwc2  VZ0, 20(joint)
    write_ir x, y, z
    // As factors, the numbers have 11 fraction bits.
    addiu x, 4
    sra   x, 3
    addiu y, 4
    sra   y, 3
    addiu z, 4
    sra   z, 3
    mflo  u
    mtc2  u, IR0
    addiu wy, w, 4
    mult  u, w
    MULTIPLY_BY_IR0
    sra   wy, 3
    // d is v / n, with 14 fraction bits.
    read_ir dx, dy, dz
    mtc2  wy, IR0
    mflo  t
    sra   t, 12
    MULTIPLY_BY_IR0
    mult  t, w
    read_ir wx, wy, wz
    TRANSFORM_V0
    mflo  diagonal
    sra   diagonal, 15
    addiu diagonal, -4096
    swc2  MAC1, 20(joint)
    swc2  MAC2, 24(joint)
    swc2  MAC3, 28(joint)

    negu  u, wy
    column 0, x, diagonal, wz, u, scale_xy
    negu  u, wz
    column 1, y, u, diagonal, wx, scale_xy
    negu  u, wx
    column 2, z, wy, u, diagonal, scale_z
    bne   joint, last, .Ljoint
     addiu joint, 32
.Ldone:
    jr    $ra
     nop
    .size epok_chain_joints, . - epok_chain_joints
