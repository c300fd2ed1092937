#include "epok/drivers/debug/profile.hpp"

#ifdef EPOK_PROFILE

#include "epok/core/operands.hpp"
#include "epok/drivers/debug/tiny_font.hpp"
#include "epok/drivers/frame.hpp"
#include "epok/drivers/probes.hpp"
#include "nugget/clock.hpp"

namespace epok {

extern "C" {
ProfileRing epok_profile;
}

namespace {

constexpr uint32_t leaving = 0x80000000;

/// The cycles spent in here, which the events' clock leaves out.
uint32_t overhead;

void record(uint32_t subject) {
    // What a call costs outside the two readings, as measured on empty functions.
    constexpr uint32_t unseen_cycles = 50;
    const uint32_t start = nugget::cycles();
    const uint32_t index = epok_profile.written;
    epok_profile.events[index % ProfileRing::capacity] = {start - overhead, subject};
    asm volatile("" ::: "memory");
    epok_profile.written = index + 1;
    overhead += nugget::cycles() - start + unseen_cycles;
}

} // namespace

ProfileScope::ProfileScope(const char* stage) : name(stage) { record(uintptr_t(name)); }
ProfileScope::~ProfileScope() { record(uintptr_t(name) - leaving); }

void profile_node(const char* name, uint32_t call_cycles) {
    overhead += call_cycles;
    record(uintptr_t(name));
}

extern "C" void __cyg_profile_func_enter(void* function, void*) { record(uintptr_t(function)); }
extern "C" void __cyg_profile_func_exit(void* function, void*) {
    record(uintptr_t(function) - leaving);
}

void profile::draw_overlay(Frame& frame) {
    namespace gpu = nugget::gpu;
    constexpr const char* labels[] = {"tick ", "draw ", "gpu  "};
    constexpr int32_t left = 16, bar_left = left + 10 * tiny_font::advance, budget_width = 100;
    constexpr const char* figures[] = {"fps  ", "tris "};
    constexpr int32_t height = 5 * tiny_font::line_height;
    epok_profile.primitives = frame.depths() + Frame::depth_count;
    if (!epok_profile.shows_overlay) return;
    EPOK_PROFILE_SCOPE("overlay");
    const auto paint = [&frame](const gpu::Rectangle& rectangle) {
        frame.add_to_layer<gpu::Rectangle>(Frame::layer_count - 1) = rectangle;
    };
    const auto box = [&paint](uint32_t color, int32_t x, int32_t y, int32_t width, int32_t height) {
        paint({gpu::Rectangle::code | color, gpu::xy(x, y), gpu::xy(width, height)});
    };
    int32_t y = gpu::screen_height - 16 - height;
    const auto write_line = [&](const Message& text) {
        for (uint32_t i = 0; i < text.size(); ++i)
            tiny_font::draw(text.c_str()[i], left + i * tiny_font::advance, y, paint);
        y += tiny_font::line_height;
    };
    box(0, left - 4, y - 4, bar_left + budget_width - left + 8, height + 4);
    for (uint32_t line = 0; line < 2; ++line)
        write_line(Message() << figures[line] << uint32_t{epok_profile.figures[line]});
    for (uint32_t bar = 0; bar < 3; ++bar) {
        const uint32_t share = epok_profile.bars[bar];
        const bool over = share > budget_width;
        box(gpu::rgb(64, 64, 64), bar_left, y, budget_width, 10);
        box(over ? gpu::rgb(255, 0, 0) : gpu::rgb(0, 255, 0), bar_left, y,
            over ? budget_width : share, 10);
        write_line(Message() << labels[bar] << share << "%");
    }
}

} // namespace epok

#endif
