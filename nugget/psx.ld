/* Lays out a program so that `objcopy -O binary` turns the ELF file into a PS-X EXE.
   --defsym=nugget_origin=... and --defsym=nugget_stack_size=... override the defaults. */

OUTPUT_ARCH(mips)
ENTRY(nugget_start)

/* A BIOS keeps the first 64 KiB until the program starts. */
nugget_load_address = DEFINED(nugget_origin) ? nugget_origin : 0x80010000;
nugget_stack_top = 0x80200000;
nugget_stack_limit = nugget_stack_top - (DEFINED(nugget_stack_size) ? nugget_stack_size : 64K);

PHDRS {
    header PT_LOAD FLAGS(4);
    code PT_LOAD FLAGS(5);
    data PT_LOAD FLAGS(6);
}

SECTIONS {
    .header nugget_load_address - 2048 : {
        KEEP(*(.header))
        . = 2048;
    } :header

    .text nugget_load_address : {
        KEEP(*(.text.nugget_start))
        *(.text.hot .text.hot.*)
        *(.text .text.*)
    } :code

    .rodata : {
        *(.rodata .rodata.*)
        . = ALIGN(4);
        nugget_constructors = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
        KEEP(*(.init_array .ctors))
        nugget_constructors_end = .;
    } :code

    .data : {
        nugget_data = .;
        *(.data .data.* .sdata .sdata.*)
        nugget_data_end = .;
        /* Loaders read whole sectors; the word keeps the padding in the file. */
        LONG(0)
        . = ALIGN(2048);
    } :data
    nugget_payload_size = ABSOLUTE(.) - nugget_load_address;

    .bss (NOLOAD) : {
        nugget_bss = .;
        /* What a restart leaves alone. Only a program that can restart has the copy of .data. */
        *(.bss.nugget_data_copy)
        . += . > nugget_bss ? ALIGN(nugget_data_end - nugget_data, 4) : 0;
        *(.bss.nugget_kept)
        nugget_kept_end = .;
        /* What reports a stack overflow lies as far from the stack as it can. */
        *(.bss.nugget_guarded)
        *(.sbss .sbss.* .scommon .bss .bss.* COMMON)
        . = ALIGN(32);
        nugget_bss_end = .;
    } :data

    ASSERT(nugget_bss_end <= nugget_stack_limit, "the program does not fit in the console's 2 MiB of RAM")

    /DISCARD/ : {
        *(.MIPS.abiflags .reginfo .pdr .mdebug.* .note .note.* .comment .eh_frame .fini_array .dtors)
    }
}
