# Every scene and its assets, for epok/drivers/storage/linked_bundle.hpp.
    .section .rodata.epok_bundle, "a"
    .balign 4
    .global epok_bundle
    .type epok_bundle, @object
epok_bundle:
    .incbin "data/bundle.bin"
    .size epok_bundle, . - epok_bundle
