// The PS-X EXE header and the first instructions. They assume nothing of whoever loaded the
// program: a BIOS leaves interrupts enabled, DMA armed and its own code in the cache.

    .set noreorder

    .section .header, "a"
    .ascii "PS-X EXE"
    .org 0x10
    .word nugget_start, 0, nugget_load_address, nugget_payload_size
    .org 0x30
    .word nugget_stack_top - 16

    .section .text.nugget_start, "ax"
    .globl nugget_start
    .type nugget_start, @function
nugget_start:
    mtc0  $zero, $12            // interrupts off
    lui   $t0, 0x1f80
    sw    $zero, 0x1074($t0)    // I_MASK
    sw    $zero, 0x10f0($t0)    // DPCR: every DMA channel off
    addiu $t1, $t0, 0x60
1:  sw    $zero, 0x1088($t1)    // each channel's CHCR: drop a transfer that is under way
    bne   $t1, $t0, 1b
    addiu $t1, -0x10
    lui   $t1, 0x7f00
    sw    $t1, 0x10f4($t0)      // DICR: DMA interrupts off and acknowledged
    sw    $zero, 0x1070($t0)    // I_STAT

    la    $t0, nugget_bss
    la    $t1, nugget_bss_end
    beq   $t0, $t1, 3f
2:  addiu $t0, 32
    .irp offset, -32, -28, -24, -20, -16, -12, -8
    sw    $zero, \offset($t0)
    .endr
    bne   $t0, $t1, 2b
    sw    $zero, -4($t0)

    .globl nugget_enter
nugget_enter:
3:  la    $t0, vector
    lui   $t1, 0xa000
    lw    $t2, 0($t0)
    lw    $t3, 4($t0)
    sw    $t2, 0x80($t1)
    sw    $t3, 0x84($t1)
    jal   nugget_flush_cache
    nop

    la    $sp, nugget_stack_top - 16
    li    $t0, 0x40000401       // the GTE on, hardware interrupts on, the vector in RAM
    mtc0  $t0, $12

    la    $s0, nugget_constructors
    la    $s1, nugget_constructors_end
4:  beq   $s0, $s1, 5f
    lw    $t0, 0($s0)
    addiu $s0, 4
    jalr  $t0
    nop
    b     4b
    nop

5:  jal   main
    nop
    sw    $v0, nugget_exit_code
    jal   nugget_stop
    li    $a0, 1                // Status::Exited
    .size nugget_start, . - nugget_start

vector:
    j     nugget_exception_entry
    nop

// Invalidates the instruction cache. Interrupts must be off.
    .globl nugget_flush_cache
    .type nugget_flush_cache, @function
nugget_flush_cache:
    la    $t0, 1f + 0x20000000  // continue uncached
    jr    $t0
    lui   $t0, 0xfffe
1:  mfc0  $t3, $12
    li    $t1, 0x804            // with the cache isolated, stores now write its tags
    sw    $t1, 0x130($t0)
    lui   $t1, 1
    mtc0  $t1, $12
    li    $t1, 0xff0
    nop
2:  sw    $zero, 0($t1)
    bnez  $t1, 2b
    addiu $t1, -16
    mtc0  $t3, $12
    li    $t1, 0x1e988
    sw    $t1, 0x130($t0)
    jr    $ra
    nop
    .size nugget_flush_cache, . - nugget_flush_cache
