// What the assembly of animation shares. An indented instruction is in a branch's delay slot.

    .set noreorder

// The GTE's data registers.
#define VXY0 $0
#define VZ0 $1
#define VXY1 $2
#define VZ1 $3
#define IR0 $8
#define IR1 $9
#define IR2 $10
#define IR3 $11
#define MAC1 $25
#define MAC2 $26
#define MAC3 $27

// Its commands, which leave their result in IR1-3 and MAC1-3.
#define TRANSFORM_V0 cop2 0x0480012
#define TURN_V1_BY_LIGHT_DIRECTIONS cop2 0x04ae012
#define ROTATE_IR cop2 0x049e012
#define SQUARE_IR cop2 0x0a00428
#define MULTIPLY_BY_IR0 cop2 0x198003d
#define MULTIPLY_BY_IR0_AND_ADD cop2 0x1a8003e

    .macro write_ir x, y, z
    mtc2  \x, IR1
    mtc2  \y, IR2
    mtc2  \z, IR3
    .endm

    .macro read_ir x, y, z
    mfc2  \x, IR1
    mfc2  \y, IR2
    mfc2  \z, IR3
    .endm

    // Gives the GTE the rotation and the translation of a placed joint, by way of two registers.
    .macro load_joint joint, a, b
    lw    \a, 0(\joint)
    lw    \b, 4(\joint)
    ctc2  \a, $0
    ctc2  \b, $1
    lw    \a, 8(\joint)
    lw    \b, 12(\joint)
    ctc2  \a, $2
    ctc2  \b, $3
    lw    \a, 16(\joint)
    lw    \b, 20(\joint)
    ctc2  \a, $4
    ctc2  \b, $5
    lw    \a, 24(\joint)
    lw    \b, 28(\joint)
    ctc2  \a, $6
    ctc2  \b, $7
    .endm
