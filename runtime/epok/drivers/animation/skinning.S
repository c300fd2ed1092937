// The inner loops of skinning, which `skinning.cpp` declares. Each load from main RAM is followed
// by work that does not need it.

#include "epok/drivers/animation/gte.inc"

#define run $a0
#define vertex $a1
#define joints $a2
#define unscaled $a3
#define mesh $v0
#define window $v1
#define end $t9
#define out $t8
#define last_out $t7
#define xy $t0
#define z_and_offset $t1
#define normal $t2
#define x $t3
#define y $t4
#define z $t5
#define t $t6

    .section .text.epok_move_vertices, "ax"
    .globl epok_move_vertices
    .type epok_move_vertices, @function
epok_move_vertices:
    lw    mesh, 16($sp)
.Lrun:
    lw    normal, 4(run)
    lw    window, 0(run)
    lw    xy, 0(vertex)
    lw    z_and_offset, 4(vertex)
    andi  end, normal, 0xffff
    beqz  end, .Ldone
     addiu run, 8
    sll   t, end, 1
    addu  end, t
    sll   end, 2
    addu  end, vertex
    addu  window, mesh
    srl   z, normal, 16 - 5
    andi  z, 0xff << 5
    addu  t, z, joints
    load_joint t, x, y
    srl   normal, 24
    bnez  normal, .Lpull
     addu t, z, unscaled
    lw    x, 0(t)
    lw    y, 4(t)
    lw    z, 8(t)
    ctc2  x, $8
    ctc2  y, $9
    lw    x, 12(t)
    lw    y, 16(t)
    ctc2  z, $10
    ctc2  x, $11
    ctc2  y, $12

    // Each turn stores the normal of the turn before. The first's goes where its own then will.
    mtc2  xy, VXY0
    srl   out, z_and_offset, 16
    addu  out, window
.Lplace:
    lw    normal, 8(vertex)
    mtc2  z_and_offset, VZ0
    move  last_out, out
    srl   out, z_and_offset, 16
    addu  out, window
    addiu vertex, 12
    TRANSFORM_V0
    lw    xy, 0(vertex)
    srl   x, 8
    srl   y, 8
    srl   z, 8
    sb    x, 6(last_out)
    sb    y, 7(last_out)
    sb    z, 11(last_out)
    // A normal's bytes are at the top of each half, where the GTE saturates what would overflow.
    mtc2  normal, VXY1
    sll   normal, 8
    mtc2  normal, VZ1
    read_ir x, y, z
    TURN_V1_BY_LIGHT_DIRECTIONS
    lw    z_and_offset, 4(vertex)
    sh    x, 0(out)
    sh    y, 2(out)
    sh    z, 4(out)
    mtc2  xy, VXY0
    mfc2  x, IR1
    mfc2  y, IR2
    bne   vertex, end, .Lplace
     mfc2 z, IR3
    srl   x, 8
    srl   y, 8
    srl   z, 8
    sb    x, 6(out)
    sb    y, 7(out)
    b     .Lrun
     sb   z, 11(out)

#define share normal
#define placed_xy last_out
#define placed_z t

.Lpull:
    lw    share, 8(vertex)
    mtc2  xy, VXY0
    mtc2  z_and_offset, VZ0
    srl   out, z_and_offset, 16
    addu  out, window
    addiu vertex, 12
    TRANSFORM_V0
    lw    placed_xy, 0(out)
    mtc2  share, IR0
    li    x, 4096
    subu  share, x, share
    MULTIPLY_BY_IR0
    lw    placed_z, 4(out)
    sra   y, placed_xy, 16
    // Reading waits for the command, and writing does not.
    mfc2  x, IR1
    write_ir placed_xy, y, placed_z
    mtc2  share, IR0
    lw    xy, 0(vertex)
    lw    z_and_offset, 4(vertex)
    MULTIPLY_BY_IR0_AND_ADD
    read_ir x, y, z
    sh    x, 0(out)
    sh    y, 2(out)
    bne   vertex, end, .Lpull
     sh   z, 4(out)
    b     .Lrun
     nop

.Ldone:
    jr    $ra
     nop
    .size epok_move_vertices, . - epok_move_vertices
