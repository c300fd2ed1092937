#include "epok/vm/call.hpp"

#include "epok/core/script_stop.hpp"
#include "epok/core/text.hpp"
#include "epok/drivers/probes.hpp"
#include "epok/vm/state.hpp"

namespace epok::vm {

Slot* arguments;

namespace {

/// A running method. It lives on the processor's stack, so that calls allocate nothing.
struct Frame {
    /// First, so that the interpreter's record of a call leads back to the frame.
    CallInfo call;
    /// For the C functions that the method calls.
    CallInfo callee;
    Object* self;
    const Body* body;
    Slot* mirrors;
    uint32_t depth;
};

/// Bounds the processor's stack, of which each running method takes about 350 bytes.
constexpr uint32_t max_depth = 128;

lua_State* interpreter;
/// Stands for the C++ that is outside every method.
Frame outermost;

Frame& frame_of(CallInfo* call) { return *reinterpret_cast<Frame*>(call); }

[[gnu::always_inline]] inline uint8_t* address(Object& self, uint32_t mirror) {
    Object* home = mirror & InOwner ? &self.actor() : &self;
    return reinterpret_cast<uint8_t*>(home) + (mirror & OffsetMask);
}

using Word [[gnu::may_alias]] = int32_t;

[[gnu::always_inline]] inline void load_mirrors(Object& self, const Body& body, Slot* slot) {
    for (const uint32_t *next = body.mirrors, *end = body.mirrors_end; next != end; ++slot) {
        const uint32_t mirror = *next++;
        if (__builtin_expect(mirror >> 16 == 0, true)) {
            slot->set(*reinterpret_cast<Word*>(reinterpret_cast<uint8_t*>(&self) + mirror));
        } else if (mirror & IsFlag) {
            slot->set(*reinterpret_cast<bool*>(address(self, mirror)));
        } else {
            slot->set(*reinterpret_cast<Word*>(address(self, mirror)));
        }
    }
}

[[gnu::always_inline]] inline void store_mirrors(Object& self, const Body& body, const Slot* slot) {
    for (const uint32_t *next = body.mirrors, *end = body.written_end; next != end; ++slot) {
        const uint32_t mirror = *next++;
        if (__builtin_expect(mirror >> 16 == 0, true)) {
            *reinterpret_cast<Word*>(reinterpret_cast<uint8_t*>(&self) + mirror) = slot->word;
        } else if (mirror & IsFlag) {
            *address(self, mirror) = slot->word;
        } else {
            *reinterpret_cast<Word*>(address(self, mirror)) = slot->word;
        }
    }
}

[[gnu::always_inline]] inline int call_binding(lua_State* state, CallInfo* call, Object& self) {
    TValue* operands = call->func + 1;
    const auto binding = reinterpret_cast<Binding>(clCvalue(call->func)->upvalue[0].value_.p);
    // A loop may spend nearly all of its time in bindings, where the watchdog sees only C++.
    keep_alive();
    const int results = binding(self, as_slots(operands));
    state->top = operands + results;
    return results;
}

script::Line line_of(const Body& body, int line) {
    // Chunks are named "@file".
    return {getstr(body.prototype->source) + 1, uint32_t(line)};
}

[[noreturn, gnu::cold, gnu::noinline]] void out_of_stack(const Body& body) {
    const script::Line line = line_of(body, body.prototype->linedefined);
    stop_script({(Message() << line.file << ":" << line.number).c_str()},
                "calls are nested too deeply for the Lua interpreter's stack");
}

void describe_position(Message& position) {
    CallInfo* call = interpreter->ci;
    if (!isLua(call)) call = call->previous;
    if (call == &outermost.call) return;
    const Body& body = *frame_of(call).body;
    const int next = call->u.l.savedpc - body.prototype->code;
    const script::Line line = line_of(body, body.prototype->lineinfo[next > 0 ? next - 1 : 0]);
    position << line.file << ":" << line.number;
}

/// Drops the frames that `stop_script` is about to leave.
void unwind(const void* resume_at) {
    CallInfo* call = interpreter->ci;
    while (call != &outermost.call && static_cast<const void*>(call) < resume_at) {
        if (isLua(call)) arguments = as_slots(call->u.l.base);
        call = call->previous;
    }
    interpreter->ci = call;
}

} // namespace

void attach(lua_State* state) {
    interpreter = state;
    arguments = as_slots(state->top + 1);
    outermost.call = state->base_ci;
    outermost.call.previous = &outermost.call;
    state->ci = &outermost.call;
    static constinit text::Root registers{};
    registers = {state->stack, state->stacksize * sizeof(TValue)};
    registers.add();
    on_script_unwind = unwind;
    describe_script_position = describe_position;
    is_interpreting = [] { return isLua(interpreter->ci) != 0; };
}

const Slot* run(Object& self, const Body& body) {
    lua_State* const state = interpreter;
    const Proto* const prototype = body.prototype;
    TValue* const base = reinterpret_cast<TValue*>(arguments);
    TValue* const top = base + prototype->maxstacksize;
    CallInfo* const caller = state->ci;

    Frame frame;
    frame.depth = frame_of(caller->previous).depth + 1;
    if (frame.depth > max_depth || top + spare_registers >= state->stack_last) out_of_stack(body);
    const bool counts_depth = body.counts_depth;
    if (counts_depth && ++call_depth > script::max_call_depth) {
        script::stop_deep_call(line_of(body, prototype->linedefined));
    }

    // What `lua_call` would set up, less the copying of arguments and results.
    setclLvalue(state, base - 1, body.closure);
    frame.call.func = base - 1;
    frame.call.top = top;
    frame.call.previous = caller;
    frame.call.next = &frame.callee;
    frame.call.nresults = 0;
    frame.call.callstatus = CIST_LUA;
    frame.call.u.l.base = base;
    frame.call.u.l.savedpc = prototype->code;
    frame.callee.previous = &frame.call;
    frame.self = &self;
    frame.body = &body;
    frame.mirrors = as_slots(base) + body.argument_words;
    load_mirrors(self, body, frame.mirrors);
    state->ci = &frame.call;
    state->top = top;
    arguments = as_slots(top + 1);

    luaV_execute(state);

    arguments = as_slots(base);
    if (counts_depth) --call_depth;
    store_mirrors(self, body, frame.mirrors);
    // No results were asked for, so they are still where the last instruction points.
    return as_slots(base + GETARG_A(frame.call.u.l.savedpc[-1]));
}

script::Line caller_line(uint32_t line) {
    return line_of(*frame_of(interpreter->ci->previous).body, line);
}

int call_independent(lua_State* state) {
    CallInfo* const call = state->ci;
    return call_binding(state, call, *frame_of(call->previous).self);
}

int call_reader(lua_State* state) {
    CallInfo* const call = state->ci;
    const Frame& frame = frame_of(call->previous);
    store_mirrors(*frame.self, *frame.body, frame.mirrors);
    return call_binding(state, call, *frame.self);
}

int call_writer(lua_State* state) {
    CallInfo* const call = state->ci;
    const Frame& frame = frame_of(call->previous);
    Object& self = *frame.self;
    const Body& body = *frame.body;
    store_mirrors(self, body, frame.mirrors);
    const int results = call_binding(state, call, self);
    load_mirrors(self, body, frame.mirrors);
    return results;
}

int runaway(lua_State* state) {
    const Frame& frame = frame_of(state->ci->previous);
    store_mirrors(*frame.self, *frame.body, frame.mirrors);
    script::stop_runaway_loop(caller_line(as_slots(state->top)[-1].word));
}

} // namespace epok::vm
