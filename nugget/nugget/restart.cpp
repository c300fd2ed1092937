#include "nugget/restart.hpp"

#include "nugget/interrupts.hpp"

extern "C" {
// From the linker script, which makes room for the copy if anything is in its section.
extern uint8_t nugget_data[], nugget_data_end[], nugget_kept_end[], nugget_bss_end[];
extern uint8_t nugget_data_copy[];
/// The part of the start-up code that follows the clearing of .bss.
[[noreturn]] void nugget_enter();

[[gnu::used]] void nugget_copy_data() {
    __builtin_memcpy(nugget_data_copy, nugget_data, nugget_data_end - nugget_data);
}
}

// The copy is made before any other constructor can change a variable.
asm(".pushsection .init_array.00000\n .word nugget_copy_data\n .popsection\n"
    ".pushsection .bss.nugget_data_copy\n .globl nugget_data_copy\n"
    "nugget_data_copy: .space 4\n .popsection");

void nugget::restart() {
    CriticalSection section;
    io<uint32_t>(0x1f801074) = 0; // I_MASK, since the handlers are about to go
    __builtin_memcpy(nugget_data, nugget_data_copy, nugget_data_end - nugget_data);
    __builtin_memset(nugget_kept_end, 0, nugget_bss_end - nugget_kept_end);
    nugget_enter();
}
