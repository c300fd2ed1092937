// Replaces the interpreter's ldo.c with one that depends on the console as psxlua's does: it
// unwinds through the BIOS's setjmp and longjmp, and takes luaI_sprintf from its host.

#define LUA_CORE
#include "lua.h"

typedef struct {
    unsigned registers[12];
} bios_jump;

__attribute__((returns_twice)) int bios_setjmp(bios_jump* buffer);
__attribute__((noreturn)) void bios_longjmp(bios_jump* buffer, int result);
int luaI_sprintf(char* text, const char* format, ...);

__asm__(".pushsection .text\n"
        "bios_setjmp:  li $9, 0x13\n li $10, 0xa0\n jr $10\n"
        "bios_longjmp: li $9, 0x14\n li $10, 0xa0\n jr $10\n"
        ".popsection");

#undef LUAI_THROW
#undef LUAI_TRY
#undef luai_jmpbuf
#define LUAI_THROW(L, jump) bios_longjmp(&(jump)->b, 1)
#define LUAI_TRY(L, jump, body)                                                                    \
    if (bios_setjmp(&(jump)->b) == 0) {                                                            \
        body                                                                                       \
    }
#define luai_jmpbuf bios_jump

#include "ldo.c"

char stand_in_report[64];

static bios_jump jump;

__attribute__((noinline)) static void spoil_registers_and_jump(void) {
    __asm__ volatile(".irp n, 16, 17, 18, 19, 20, 21, 22, 23, 30\n move $\\n, $0\n .endr");
    bios_longjmp(&jump, -42);
}

__attribute__((noinline)) static int jump_back(void) {
    const int result = bios_setjmp(&jump);
    if (result == 0) spoil_registers_and_jump();
    return result;
}

// The start-up code that calls this keeps its place in s0 and s1, so it ends only if they return.
__attribute__((constructor)) static void report(void) {
    luaI_sprintf(stand_in_report, "%d %ld %p %s%c 100%%", jump_back(), -2147483647L - 1,
                 (void*)0x8001abcd, "o", 'k');
}
