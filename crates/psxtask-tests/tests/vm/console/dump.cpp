// Compiles the host's source texts with the console's own parser, and dumps each in turn.

extern "C" {
#include "lua.h"
}

#include "epok/vm/arena.hpp"

/// Pairs of a name and a text, each ending in a zero, up to an empty name.
extern "C" const char sources[];
char dumps[256 << 10];
uint32_t dumps_size;

namespace {

alignas(8) char memory[256 << 10];
constinit epok::vm::Arena arena;

size_t length(const char* text) {
    size_t count = 0;
    while (text[count] != '\0') ++count;
    return count;
}

void* allocate(void*, void* block, size_t old_size, size_t size) {
    return arena.reallocate(block, old_size, size);
}

const char* read(lua_State*, void* context, size_t* size) {
    const char*& next = *static_cast<const char**>(context);
    *size = length(next);
    next += *size;
    return next - *size;
}

int write(lua_State*, const void* bytes, size_t size, void*) {
    __builtin_memcpy(dumps + dumps_size, bytes, size);
    dumps_size += size;
    return 0;
}

} // namespace

int main() {
    arena = epok::vm::Arena(memory, sizeof(memory));
    lua_State* state = lua_newstate(allocate, nullptr);
    for (const char* next = sources; *next != '\0'; ++next) {
        const char* name = next;
        next += length(name) + 1;
        if (lua_load(state, read, &next, name, "t") != LUA_OK) return 1;
        lua_dump(state, write, nullptr);
    }
    const char* fraction = "return 1.5";
    if (lua_load(state, read, &fraction, "fraction", "t") != LUA_ERRSYNTAX) return 2;

    // Everything comes back, and merges into one block again.
    lua_close(state);
    if (arena.used() != 0 || arena.peak() == 0) return 3;
    return arena.reallocate(nullptr, 0, sizeof(memory)) == memory ? 0 : 4;
}
