// The inner loops of skinning, which `skinning.cpp` declares. Each reads one vertex ahead, so that
// main RAM is busy while the GTE is. An indented instruction is in a branch's delay slot.

    .set noreorder

// The GTE's data registers and commands.
#define VXY0 $0
#define VZ0 $1
#define VXY1 $2
#define VZ1 $3
#define IR0 $8
#define IR1 $9
#define IR2 $10
#define IR3 $11
#define TRANSFORM_V0 cop2 0x0480012
#define V1_BY_LIGHT_DIRECTIONS cop2 0x04ae012
#define GPF cop2 0x198003d
#define GPL cop2 0x1a8003e

#define vertex $a0
#define end $a1
#define mesh $a2
#define out $a3
#define xy $t0
#define z_and_offset $t1
#define normal $t2
#define share $t2
#define x $t3
#define y $t4
#define z $t5

    .macro read_result
    mfc2  x, IR1
    mfc2  y, IR2
    mfc2  z, IR3
    .endm

    .section .text.epok_skinning, "ax"

    .globl epok_place_vertices
    .type epok_place_vertices, @function
epok_place_vertices:
    lw    xy, 0(vertex)
    lw    z_and_offset, 4(vertex)
    lw    normal, 8(vertex)
1:  mtc2  xy, VXY0
    mtc2  z_and_offset, VZ0
    // The normal's bytes go to the top of each half, where the GTE saturates what would overflow.
    mtc2  normal, VXY1
    sll   normal, 8
    mtc2  normal, VZ1
    TRANSFORM_V0
    lw    xy, 12(vertex)
    srl   out, z_and_offset, 16
    addu  out, mesh
    addiu vertex, 12
    read_result
    V1_BY_LIGHT_DIRECTIONS
    lw    z_and_offset, 4(vertex)
    sh    x, 0(out)
    sh    y, 2(out)
    sh    z, 4(out)
    read_result
    lw    normal, 8(vertex)
    srl   x, 8
    srl   y, 8
    srl   z, 8
    sb    x, 6(out)
    sb    y, 7(out)
    bne   vertex, end, 1b
     sb   z, 11(out)
    jr    $ra
     nop
    .size epok_place_vertices, . - epok_place_vertices

#define placed_xy $t6
#define placed_z $t7
#define whole $t8

    .globl epok_pull_vertices
    .type epok_pull_vertices, @function
epok_pull_vertices:
    lw    xy, 0(vertex)
    lw    z_and_offset, 4(vertex)
    li    whole, 4096
1:  mtc2  xy, VXY0
    mtc2  z_and_offset, VZ0
    lw    share, 8(vertex)
    srl   out, z_and_offset, 16
    addu  out, mesh
    mtc2  share, IR0
    TRANSFORM_V0
    lw    placed_xy, 0(out)
    addiu vertex, 12
    subu  share, whole, share
    GPF
    lw    placed_z, 4(out)
    sra   y, placed_xy, 16
    // Reading waits for the command, and writing does not.
    mfc2  x, IR1
    mtc2  placed_xy, IR1
    mtc2  y, IR2
    mtc2  placed_z, IR3
    mtc2  share, IR0
    lw    xy, 0(vertex)
    nop
    GPL
    read_result
    lw    z_and_offset, 4(vertex)
    sh    x, 0(out)
    sh    y, 2(out)
    bne   vertex, end, 1b
     sh   z, 4(out)
    jr    $ra
     nop
    .size epok_pull_vertices, . - epok_pull_vertices
