#include "epok/vm/vm.hpp"

#include "epok/core/report.hpp"
#include "epok/drivers/probes.hpp"
#include "epok/vm/kernel.hpp"
#include "epok/vm/sprintf.hpp"

namespace epok::vm {

constinit Arena arena;

/// A class's bytecode or source.
struct Chunk {
    const ClassTable* table;
    const char* name;
    const char* begin;
    const char* end;
};

/// What the build links as data, so that editing a method compiles no C++.
struct Image {
    uint8_t* arena;
    uint32_t arena_size;
    uint32_t stack_registers;
    const Chunk* chunks;
    const Chunk* chunks_end;
};

extern "C" const Image epok_vm_image;

namespace {

/// The class whose chunk is running its top level.
const ClassTable* loading;

void* allocate(void*, void* block, size_t old_size, size_t size) {
    void* result = arena.reallocate(block, old_size, size);
    if (result || size == 0) return result;
    platform::halt((Message() << "the Lua arena of " << epok_vm_image.arena_size
                              << " bytes is full: " << arena.used() << " are in use and " << size
                              << " more are needed; raise lua_arena in [package.metadata.psx]")
                       .c_str());
}

/// Lua's messages start with the chunk's file and line, which are the authored ones.
int fail(lua_State* state) { platform::halt(lua_tostring(state, -1)); }

/// `define(index, function, counts_depth, argument_words, written, mirror...)`
int define(lua_State* state) {
    constexpr int first_mirror = 6;
    const int count = lua_gettop(state) + 1 - first_mirror;
    auto* mirrors = static_cast<uint32_t*>(allocate(nullptr, nullptr, 0, count * sizeof(uint32_t)));
    for (int index = 0; index < count; ++index) {
        mirrors[index] = lua_tointeger(state, first_mirror + index);
    }
    auto* closure = static_cast<LClosure*>(const_cast<void*>(lua_topointer(state, 2)));
    loading->bodies[lua_tointeger(state, 1)] = {
        .closure = closure,
        .prototype = closure->p,
        .mirrors = mirrors,
        .written_end = mirrors + lua_tointeger(state, 5),
        .mirrors_end = mirrors + count,
        .argument_words = uint32_t(lua_tointeger(state, 4)),
        .counts_depth = lua_toboolean(state, 3) != 0,
    };
    // The collector must see the function, as a key of the registry.
    lua_settop(state, 2);
    lua_pushboolean(state, true);
    lua_rawset(state, LUA_REGISTRYINDEX);
    return 0;
}

/// `kernel(name)`
int kernel(lua_State* state) {
    lua_pushcfunction(state, find_kernel_function(lua_tostring(state, 1)));
    return 1;
}

/// `bind(index [, "reads" | "writes"])`
int bind(lua_State* state) {
    const char* reach = lua_tostring(state, 2);
    const Binding binding = loading->bindings[lua_tointeger(state, 1)];
    lua_pushlightuserdata(state, reinterpret_cast<void*>(binding));
    lua_pushcclosure(state,
                     !reach          ? call_independent
                     : *reach == 'r' ? call_reader
                                     : call_writer,
                     1);
    return 1;
}

/// `word(layout_index, offset)` and `flag(layout_index, offset)`
template <uint32_t kind> int property(lua_State* state) {
    const PropertyInfo& info = loading->info->property(lua_tointeger(state, 1));
    lua_pushinteger(state, kind | (info.offset + lua_tointeger(state, 2)));
    return 1;
}

/// `owner(offset_in_transform)`
int owner(lua_State* state) {
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
    static_assert(offsetof(Transform, rotation) == 12 && offsetof(Transform, scale) == 24);
    lua_pushinteger(state, InOwner | (offsetof(Actor, transform) + lua_tointeger(state, 1)));
    return 1;
}

const char* read_chunk(lua_State*, void* context, size_t* size) {
    Chunk& rest = *static_cast<Chunk*>(context);
    const char* bytes = rest.begin;
    *size = rest.end - bytes;
    rest.begin = rest.end;
    return bytes;
}

void load(lua_State* state, Chunk chunk) {
    constexpr lua_CFunction imports[] = {define,      kernel,           bind,
                                         property<0>, property<IsFlag>, owner};
    loading = chunk.table;
    if (lua_load(state, read_chunk, &chunk, chunk.name, nullptr) != LUA_OK) fail(state);
    for (const lua_CFunction function : imports) lua_pushcfunction(state, function);
    lua_call(state, sizeof(imports) / sizeof(*imports), 0);
}

} // namespace

void start() {
    const Image& image = epok_vm_image;
    arena = Arena(image.arena, image.arena_size);
    lua_State* state = lua_newstate(allocate, nullptr);
    lua_atpanic(state, fail);
    lua_gc(state, LUA_GCSTOP, 0);

    size_t live = arena.used();
    for (const Chunk* chunk = image.chunks; chunk != image.chunks_end; ++chunk) {
        load(state, *chunk);
        keep_alive();
        // Collecting after every chunk would take time quadratic in their number.
        if (arena.used() - live > live / 16 || chunk + 1 == image.chunks_end) {
            lua_gc(state, LUA_GCCOLLECT, 0);
            live = arena.used();
        }
    }
    // This comes last, because a collection shrinks the stack.
    lua_checkstack(state, image.stack_registers);
    attach(state);
}

} // namespace epok::vm
