#include "epok/drivers/debug/crash.hpp"

#include "epok-config.hh"
#include "epok/core/report.hpp"
#include "epok/core/script_stop.hpp"
#include "epok/drivers/debug/mailbox.hpp"
#include "epok/drivers/debug/tiny_font.hpp"
#include "epok/drivers/probes.hpp"
#include "nugget/clock.hpp"
#include "nugget/serial.hpp"
#include "nugget/start.hpp"

namespace epok {
namespace {

namespace gpu = nugget::gpu;

constexpr uint32_t pulses_until_hang = 5 * nugget::cycles_per_second / nugget::timer_period;
constexpr uint32_t stack_canary = 0x57ac57ac;

class CrashScreen {
public:
    CrashScreen() {
        gpu::start(EPOK_PAL ? gpu::Video::pal : gpu::Video::ntsc);
        gpu::send(gpu::clip_to(gpu::screen_width - 1, gpu::screen_height - 1), gpu::draw_mode(0),
                  0);
        gpu::send(gpu::Fill::code | gpu::rgb(96, 0, 0), 0,
                  gpu::xy(gpu::screen_width, gpu::screen_height));
        gpu::show(0, 0);
    }

    void print(const char* line) {
        if (EPOK_DEVELOPMENT) nugget::serial::write_line(line);
        y_ = tiny_font::print(line, margin, y_) + 2 * tiny_font::line_height;
    }

    void print(const char* label, uint32_t value) {
        char digits[9] = {};
        for (int i = 0; i < 8; ++i) digits[i] = "0123456789abcdef"[value >> (28 - 4 * i) & 15];
        print((Message() << label << digits).c_str());
    }

private:
    static constexpr int32_t margin = 16;

    int32_t y_ = 24;
};

void explain(Fault fault) {
    static constexpr const char* titles[] = {"CPU exception", "Stack overflow", "The game hangs",
                                             "Halted"};
    CrashScreen screen;
    screen.print(titles[uint32_t(fault) - 1]);
    if (epok_mailbox.halt_reason) screen.print(epok_mailbox.halt_reason);
    if (!EPOK_DEVELOPMENT) return;
    screen.print("PC      ", nugget_registers.pc);
    screen.print("RA      ", nugget_registers.ra);
    if (fault == Fault::Exception) {
        screen.print("Cause   ", nugget_registers.cause >> 2 & 31);
        screen.print("Address ", nugget_registers.bad_address);
    }
    if (epok_mailbox.script_position) screen.print(epok_mailbox.script_position);
}

/// Runs on the interrupt stack.
[[noreturn]] void stop(Fault fault) {
    // Reporting may fault in its turn, on memory that the first fault has ruined.
    if (epok_mailbox.fault == Fault::None) {
        epok_mailbox.fault = fault;
        Message position;
        if (describe_script_position) describe_script_position(position);
        if (position.size()) epok_mailbox.script_position = position.c_str();
        explain(fault);
        nugget_stop(nugget::Status::Exception);
    }
    nugget_stop(nugget::Status::Exception);
}

bool stack_overflowed() {
    const uint32_t sp = nugget_registers.sp;
    const bool in_scratchpad = sp - 0x1f800000 <= 1024;
    return (sp < uintptr_t(nugget_stack_limit) && !in_scratchpad) ||
           nugget_stack_limit[0] != stack_canary;
}

void check() {
    epok_mailbox.heartbeat = epok_mailbox.heartbeat + 1;
    // The interpreter cannot hang, since every loop of a script has a limit.
    time_stalled = is_interpreting && is_interpreting() ? 0 : time_stalled + 1;
    if (stack_overflowed()) stop(Fault::StackOverflow);
    if (time_stalled > pulses_until_hang) stop(Fault::Hang);
}

} // namespace

void crash::start_watching() {
    nugget_stack_limit[0] = stack_canary;
    nugget::on_pulse(check);
}

void platform::halt(const char* reason) {
    epok_mailbox.halt_reason = reason;
    // The trap records where the game was.
    asm volatile("break" ::: "memory");
    __builtin_unreachable();
}

} // namespace epok

void nugget_on_exception() {
    using namespace epok;
    if (epok_mailbox.halt_reason) stop(Fault::Halt);
    stop(stack_overflowed() ? Fault::StackOverflow : Fault::Exception);
}
