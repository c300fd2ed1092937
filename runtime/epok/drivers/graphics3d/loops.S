// The renderer's inner loops, which `loops.hpp` declares. They are ordered so that the CPU works
// while the GTE, the multiplier or main RAM is busy. An indented instruction is in a branch's delay
// slot. `t`, `u` and `$at` hold whatever the next few lines need.

    .set noreorder
    .set noat

    // Names a struct's words by their offsets.
    .macro layout prefix, fields:vararg
    .set offset, 0
    .irp field, \fields
    .equ \prefix\().\field, offset
    .set offset, offset + 4
    .endr
    .equ \prefix\().size, offset
    .endm

    layout Pass, depths, room, near, far, projectable, unwarped, fog_start, fog_range, \
        fog_scale, z_scale, bias_scale, depth_offset, code, palette, page, haze, flip, both_sides, \
        max_warp
    layout Vertex, xy, z_normal, color_normal
    layout Face, corners, texels_ab, texels_c_and_bias, uvs
    layout Projected, xy, color, haze, place_and_z

    .equ scratchpad, 0x1f800000
    .equ outside, 0x3f
    .equ needs_clipping, 0x40
    .equ may_warp, 0x80
    .equ depth_count, 2048
    .equ max_faces, 128

// The GTE's data registers and commands.
#define VXY0 $0
#define VZ0 $1
#define RGBC $6
#define IR0 $8
#define SXY0 $12
#define SXY1 $13
#define SXY2 $14
#define SZ3 $19
#define RGB2 $22
#define MAC0 $24
#define IRGB $28
#define RTPS cop2 0x0180001
#define NCLIP cop2 0x1400006
#define NCDS cop2 0x0e80413
#define GPF cop2 0x198003d

    // Saves or restores the registers that belong to the caller, given `sw` or `lw`.
    .macro each_saved operation, registers:vararg
    .set offset, 0
    .irp register, \registers
    \operation \register, offset($sp)
    .set offset, offset + 4
    .endr
    .endm

    .macro function name
    .globl \name
    .type \name, @function
\name:
    .endm

#define pass $a0
#define t $v0
#define u $v1

    .section .text.hot.epok_mesh_loops, "ax"

// Each vertex takes one projection, and one command that lights it and fades it into the fog.

#define vertex $a1
#define end $a2
#define out $a3
#define position $t0
#define z_and_normal $t1
#define tint $t2
#define pixel $t3
#define z $t4
#define hazing $t5
#define signs $t6
#define screen $t7
#define guard $t8
#define guard_end $t9
#define command $s0
#define farthest $s1
#define nearest $s2
#define fog_from $s3
#define fog_depth $s4
#define fog_rate $s5
#define fog_tint $s6
#define z_word tint
#define VERTEX_SAVED $s0, $s1, $s2, $s3, $s4, $s5, $s6

    // Loads the first vertex, and what the tests of a vertex's place need.
    .macro start_vertices
    lw    position, Vertex.xy(vertex)
    li    out, scratchpad
    lw    z_and_normal, Vertex.z_normal(vertex)
    li    signs, 0x80008000
    lw    command, Pass.code(pass)
    li    screen, 320 | 240 << 16
    lw    farthest, Pass.far(pass)
    li    guard, 320 | 120 << 16
    lw    nearest, Pass.unwarped(pass)
    addu  guard_end, screen, guard
    .endm

    // Given `screen - pixel` in u, puts the vertex's `Place` in t, and goes on at `store`.
    .macro find_place store
    // Both halves of xy are compared at once, in their top bits. A carry only makes y's lenient.
    and   t, u, signs
    srl   t, 1
    and   u, pixel, signs
    or    t, u
    srl   u, t, 18
    or    t, u
    andi  t, 0xf000
    srl   t, 11
    slt   u, farthest, z
    or    t, u
    // Past the guard on any side, or near?
    addu  u, pixel, guard
    subu  $at, guard_end, pixel
    or    u, $at
    and   u, signs
    slt   $at, z, nearest
    or    $at, u
    beqz  $at, \store
     nop
    lw    $at, Pass.projectable(pass)
    ori   t, may_warp
    slt   $at, z, $at
    or    u, $at
    beqz  u, \store
     lw   $at, Pass.near(pass)
    ori   t, needs_clipping
    slt   $at, z, $at
    sll   $at, 5
    b     \store
     or   t, $at
    .endm

function epok_project_vertices
    addiu $sp, -32
    each_saved sw, VERTEX_SAVED
    start_vertices
    lw    fog_from, Pass.fog_start(pass)
    lw    fog_depth, Pass.fog_range(pass)
    lw    fog_rate, Pass.fog_scale(pass)
    lw    fog_tint, Pass.haze(pass)

.Lvertex:
    mtc2  position, VXY0
    mtc2  z_and_normal, VZ0
    // Each byte of the normal goes to the top of a half, at 8 times the usual scale.
    srl   t, z_and_normal, 8
    andi  t, 0xff00
    RTPS
    lw    tint, Vertex.color_normal(vertex)
    addiu vertex, Vertex.size
    srl   u, z_and_normal, 24
    sll   u, 24
    or    t, u
    srl   u, tint, 24
    sll   u, 8
    sll   tint, 8
    srl   tint, 8
    or    tint, command
    mfc2  z, SZ3
    mtc2  t, VXY0
    subu  t, z, fog_from
    bgtz  t, .Lfog
     mtc2 u, VZ0
    mtc2  $zero, IR0
    mtc2  tint, RGBC
    mfc2  pixel, SXY2
    move  hazing, $zero
.Llight:
    NCDS
    // Most vertices are on the screen, and neither near nor too far.
    lw    position, Vertex.xy(vertex)
    subu  u, screen, pixel
    or    t, u, pixel
    and   t, signs
    slt   $at, z, nearest
    lw    z_and_normal, Vertex.z_normal(vertex)
    or    t, $at
    slt   $at, farthest, z
    or    t, $at
    bnez  t, .Lelsewhere
     sll  z_word, z, 16
.Lstore:
    or    t, z_word
    sw    t, Projected.place_and_z(out)
    sw    pixel, Projected.xy(out)
    sw    hazing, Projected.haze(out)
    swc2  RGB2, Projected.color(out)
    bne   vertex, end, .Lvertex
     addiu out, Projected.size

    each_saved lw, VERTEX_SAVED
    jr    $ra
     addiu $sp, 32

.Lelsewhere:
    find_place .Lstore

    // t is how far into the fog it is. IR0 takes the fog's thickness, which also scales the haze.
.Lfog:
    slt   $at, t, fog_depth
    bnez  $at, 1f
     multu t, fog_rate
    multu fog_depth, fog_rate
1:  mtc2  fog_tint, IRGB
    mtc2  tint, RGBC
    mfc2  pixel, SXY2
    mflo  t
    srl   t, 16
    mtc2  t, IR0
    beqz  fog_tint, .Llight
     move hazing, $zero
    GPF
    mfc2  hazing, RGB2
    b     .Llight
     nop
    .size epok_project_vertices, . - epok_project_vertices

// The same for vertices that keep their colours. The GTE projects each one while the CPU finds the
// place of the one before.

    .section .text.hot.epok_mesh_loops_unlit, "ax"

function epok_project_unlit_vertices
    addiu $sp, -16
    each_saved sw, $s0, $s1, $s2
    start_vertices
    mtc2  position, VXY0
    mtc2  z_and_normal, VZ0
    srl   command, 24
    b     .Lunlit
     addiu out, -Projected.size

.Lstore_unlit:
    sll   z, 16
    or    t, z
    sw    t, Projected.place_and_z(out)
    bne   vertex, end, .Lprojected
     sw   pixel, Projected.xy(out)
    each_saved lw, $s0, $s1, $s2
    jr    $ra
     addiu $sp, 16

.Lunlit:
    RTPS
.Lprojected:
    lw    position, Vertex.size + Vertex.xy(vertex)
    addiu out, Projected.size
    mfc2  z, SZ3
    lw    z_and_normal, Vertex.size + Vertex.z_normal(vertex)
    mfc2  pixel, SXY2
    mtc2  position, VXY0
    lw    tint, Vertex.color_normal(vertex)
    mtc2  z_and_normal, VZ0
    addiu vertex, Vertex.size
    subu  u, screen, pixel
    RTPS
    sw    tint, Projected.color(out)
    sb    command, Projected.color + 3(out)
    find_place .Lstore_unlit
    .size epok_project_unlit_vertices, . - epok_project_unlit_vertices

    .section .text.hot.epok_mesh_loops, "ax"

// Each face is culled, given a depth, written as a packet and linked into the ordering table. The
// rare cases follow the loop.

#undef out
#undef nearest
#undef farthest
#define face $a1
#define vertices $a3
#define A $t0
#define B $t1
#define C $t2
#define nearest $t3
#define farthest $t4
#define third $t5
#define next_corners $t6
#define out $t7
#define table $t8
// One register has three jobs in turn.
#define places $t9
#define D $t9
#define more_words $t9
#define scale $s0
#define first_depth $s1
#define biasing $s2
#define flipped $s3
#define two_sided $s4
#define clut $s5
#define tpage $s6
#define kind $s7
#define extra $fp
#define drawn $ra
#define deferred 40($sp)
#define FACE_SAVED $ra, $s0, $s1, $s2, $s3, $s4, $s5, $s6, $s7, $fp

    // Adds to u the lengths of the three edges along x (0) or y (2).
    .macro add_edges half
    lh    t, Projected.xy + \half(A)
    lh    $at, Projected.xy + \half(B)
    lh    extra, Projected.xy + \half(C)
    subu  t, $at
    subu  $at, extra
    addu  extra, t, $at
    .irp difference, t, $at, extra
    bgez  \difference, 1f
     addu u, \difference
    sll   \difference, 1
    subu  u, \difference
1:
    .endr
    .endm

function epok_write_faces
    lw    next_corners, Face.corners(face)
    lw    out, Pass.room(pass)
    addiu $sp, -48
    each_saved sw, FACE_SAVED
    sw    $a3, deferred
    addiu drawn, $a3, 4 * max_faces
    li    vertices, scratchpad
    // `kind` is negative with a texture. It is odd with no haze, and only then are quads drawn.
    lw    kind, Pass.code(pass)
    lw    t, Pass.haze(pass)
    lw    table, Pass.depths(pass)
    // Packets are linked by 24 bits of their address, which reach the same memory.
    sll   out, 8
    srl   out, 8
    lw    scale, Pass.z_scale(pass)
    srl   kind, 26
    sll   kind, 31
    sltiu t, t, 1
    or    kind, t
    lw    first_depth, Pass.depth_offset(pass)
    lw    biasing, Pass.bias_scale(pass)
    lw    flipped, Pass.flip(pass)
    lw    two_sided, Pass.both_sides(pass)
    lw    clut, Pass.palette(pass)
    b     .Lnext
     lw   tpage, Pass.page(pass)

.Lface:
    lwc2  SXY0, Projected.xy(A)
    lwc2  SXY1, Projected.xy(B)
    lwc2  SXY2, Projected.xy(C)
    lw    nearest, Projected.place_and_z(A)
    lw    farthest, Projected.place_and_z(B)
    lw    third, Projected.place_and_z(C)
    and   $at, next_corners, kind
    NCLIP
    lw    next_corners, Face.size + Face.corners(face)
    and   t, nearest, farthest
    and   t, third
    or    places, nearest, farthest
    bnez  $at, .Lquad
     or   places, third
.Ltriangle:
    andi  t, outside
    bnez  t, .Lnext
     addiu face, Face.size
    mfc2  u, MAC0
    andi  t, places, needs_clipping
    bnez  t, .Ldefer
     xor  u, flipped
    or    u, two_sided
    bgez  u, .Lnext
     sltu $at, nearest, farthest

    // z is the top half of each word, so the words sort by it.
    bnez  $at, 1f
     move t, nearest
    move  nearest, farthest
    move  farthest, t
1:  sltu  $at, third, nearest
    beqz  $at, 1f
     sltu $at, farthest, third
    move  nearest, third
1:  beqz  $at, 1f
     srl  nearest, 16
    move  farthest, third
1:  lw    extra, Face.texels_c_and_bias - Face.size(face)
    srl   farthest, 16
    andi  $at, places, may_warp
    bnez  $at, .Lreceding
     subu third, farthest, nearest
.Ldraw:
    sra   u, extra, 16
    mult  u, biasing
    sw    face, 0(drawn)
    addiu drawn, 4
    // The bias's low bits say how much of the way back from the farthest corner to go.
    srlv  t, third, u
    lw    nearest, Projected.color(A)
    lw    u, Face.texels_ab - Face.size(face)
    subu  t, farthest, t
    sw    extra, 36(out)
    move  more_words, $zero

    // t is its distance, and the multiplier has its bias.
.Lwrite:
    mflo  extra
    lw    farthest, Projected.color(B)
    lw    third, Projected.color(C)
    multu t, scale
    bgez  kind, .Lplain
     addu extra, first_depth
    // After its tag, a textured packet has a colour, a place and a texel for each corner. The last
    // texel is written above.
    sw    nearest, 4(out)
    swc2  SXY0, 8(out)
    sw    farthest, 16(out)
    swc2  SXY1, 20(out)
    sw    third, 28(out)
    swc2  SXY2, 32(out)
    andi  t, u, 0xffff
    or    t, clut
    sw    t, 12(out)
    srl   t, u, 16
    or    t, tpage
    sw    t, 24(out)
    addiu u, more_words, 9

    // The packet at `out` has u words.
.Llink:
    mflo  t
    addu  t, extra
    sra   t, 16
    sltiu $at, t, depth_count
    beqz  $at, .Lclamp
.Lentry:
     sll  $at, t, 2
    addu  t, $at, table
    lw    third, 0(t)
    sw    out, 0(t)
    sll   $at, u, 24
    sll   u, 2
    addiu u, 4
    andi  t, kind, 1
    or    third, $at
    sw    third, 0(out)
    beqz  t, .Lhaze
     addu out, u
.Lnext:
    andi  A, next_corners, 0xff0
    srl   B, next_corners, 8
    andi  B, 0xff0
    srl   C, next_corners, 20
    addu  A, vertices
    addu  B, vertices
    bne   face, end, .Lface
     addu C, vertices

    sw    $zero, 0(drawn)
    each_saved lw, FACE_SAVED
    lw    u, deferred
    lui   t, 0x8000
    or    out, t
    sw    out, Pass.room(pass)
    move  $v0, u
    jr    $ra
     addiu $sp, 48

    // Two faces are one packet if both face the camera and neither may need splitting.
.Lquad:
    andi  u, next_corners, 0xff0
    addu  u, vertices
    lw    extra, Projected.place_and_z(u)
    andi  t, outside
    and   $at, t, extra
    bnez  $at, .Lskip_quad
     or   $at, places, extra
    andi  $at, may_warp
    bnez  $at, .Ltriangle
     sltu $at, farthest, nearest
    mfc2  t, MAC0
    lwc2  SXY0, Projected.xy(u)
    beqz  $at, 1f
     move D, u
    move  farthest, nearest
1:  NCLIP
    sltu  $at, farthest, third
    beqz  $at, 1f
     xor  t, flipped
    move  farthest, third
1:  sltu  $at, farthest, extra
    beqz  $at, 1f
     or   t, two_sided
    move  farthest, extra
1:  mfc2  u, MAC0
    srl   farthest, 16
    negu  u
    xor   u, flipped
    or    u, two_sided
    and   $at, t, u
    bgez  $at, .Lnot_both
     or   t, u
    lw    extra, Face.texels_c_and_bias(face)
    lw    u, Face.texels_ab(face)
    lhu   third, Face.size + Face.texels_ab(face)
    lw    next_corners, 2 * Face.size + Face.corners(face)
    sra   t, extra, 16
    mult  t, biasing
    addiu face, 2 * Face.size
    move  t, farthest
    lui   $at, 0x0800 // the command's bit for a quad
    lw    nearest, Projected.color(A)
    lw    farthest, Projected.color(D)
    or    nearest, $at
    bgez  kind, 1f
     sw   extra, 36(out)
    sw    farthest, 40(out)
    swc2  SXY0, 44(out)
    sw    third, 48(out)
    lwc2  SXY0, Projected.xy(A)
    b     .Lwrite
     li   more_words, 3
1:  sw    farthest, 32(out)
    swc2  SXY0, 36(out)
    lwc2  SXY0, Projected.xy(A)
    b     .Lwrite
     li   more_words, 2

    // If one half faces the camera, start again and take them singly.
.Lnot_both:
    bltz  t, .Lface
     move next_corners, $zero
.Lskip_quad:
    lw    next_corners, 2 * Face.size + Face.corners(face)
    b     .Lnext
     addiu face, 2 * Face.size

.Lclamp:
    bltz  t, .Lentry
     move t, $zero
    b     .Lentry
     li   t, depth_count - 1

    // Writes a colour and a place for each corner.
    .macro put_plain at
    sw    nearest, \at(out)
    swc2  SXY0, \at + 4(out)
    sw    farthest, \at + 8(out)
    swc2  SXY1, \at + 12(out)
    sw    third, \at + 16(out)
    swc2  SXY2, \at + 20(out)
    .endm

.Lplain:
    sw    tpage, 4(out)
    put_plain 8
    b     .Llink
     addiu u, more_words, 7

    // The haze is a packet of its own, which the textured one leads to: both together would be
    // more than a DMA node may hold. `third` is the textured packet's tag.
.Lhaze:
    li    u, (9 - 6) << 24
    subu  u, third, u
    lw    nearest, Projected.haze(A)
    lw    farthest, Projected.haze(B)
    lw    third, Projected.haze(C)
    sw    u, 0(out)
    or    t, nearest, farthest
    or    t, third
    sll   t, 8
    beqz  t, .Lnext
     li   t, 0x32 // a shaded, semi-transparent triangle
    put_plain 4
    sb    t, 7(out)
    li    t, 9 << 24
    or    t, out
    sw    t, -40(out)
    b     .Lnext
     addiu out, 28

    // It must go away by more than a sixteenth of its distance. No edge is longer than half the
    // outline, and if one that long would not warp, none does: see `urge_to_split`.
.Lreceding:
    sll   t, third, 4
    sltu  $at, nearest, t
    beqz  $at, .Ldraw
     move u, $zero
    add_edges 0
    add_edges 2
    multu u, third
    lw    extra, Pass.max_warp(pass)
    addu  t, nearest, farthest
    mflo  u
    srl   u, 2
    nop // a product must be read two instructions before the next starts
    multu extra, t
    lw    extra, Face.texels_c_and_bias - Face.size(face)
    mflo  t
    sltu  $at, t, u
    beqz  $at, .Ldraw
     nop
.Ldefer:
    lw    u, deferred
    addiu t, face, -Face.size
    sw    t, 0(u)
    addiu u, 4
    b     .Lnext
     sw   u, deferred
    .size epok_write_faces, . - epok_write_faces
