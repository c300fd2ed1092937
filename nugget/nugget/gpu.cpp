#include "nugget/gpu.hpp"

#include "nugget/dma.hpp"
#include "nugget/io.hpp"

namespace nugget::gpu {
namespace {

enum class Control : uint32_t {
    reset = 0,
    blank = 3,
    dma_direction = 4,
    display_origin = 5,
    horizontal_range = 6,
    vertical_range = 7,
    display_mode = 8,
};

constexpr uint32_t clear_texture_cache = 0x01000000;
constexpr uint32_t copy_to_vram = 0xa0000000;
constexpr uint32_t ready_for_command = 1 << 26, ready_for_block = 1 << 28;

volatile uint32_t& data_port() { return io<uint32_t>(0x1f801810); }
volatile uint32_t& control_port() { return io<uint32_t>(0x1f801814); }

constexpr uint32_t word(Control command, uint32_t value) { return uint32_t(command) << 24 | value; }

void control(Control command, uint32_t value) { control_port() = word(command, value); }

/// A video mode. The frame's place on the tube is given by its left edge, in video clocks from the
/// sync pulse, and its middle scanline.
struct Timing {
    uint32_t words[3];

    constexpr Timing(uint32_t mode, uint32_t left, uint32_t middle)
        : words{word(Control::display_mode, mode),
                word(Control::horizontal_range, left | (left + 8 * screen_width) << 12),
                word(Control::vertical_range,
                     (middle - screen_height / 2) | (middle + screen_height / 2) << 10)} {}
};

constexpr uint32_t width_320 = 1, at_50_hz = 8;
/// By `Video`.
constexpr Timing timings[] = {{width_320, 600, 0x88}, {width_320 | at_50_hz, 624, 0xa3}};

} // namespace

void start(Video video) {
    constexpr uint32_t cpu_to_gpu = 2;
    dma::enable(dma::Channel::gpu);
    dma::enable(dma::Channel::ordering_table);
    control(Control::reset, 0);
    for (const uint32_t setting : timings[uint32_t(video)].words) control_port() = setting;
    control(Control::dma_direction, cpu_to_gpu);
}

void show(uint32_t x, uint32_t y) {
    control(Control::display_origin, x | y << 10);
    control(Control::blank, 0);
}

void draw(const void* first_packet) {
    wait();
    dma::send_list(first_packet);
}

void send(uint32_t first, uint32_t second, uint32_t third) {
    wait();
    data_port() = first;
    data_port() = second;
    data_port() = third;
}

bool busy() { return dma::busy(dma::Channel::gpu) || !(control_port() & ready_for_command); }

void wait() {
    while (busy()) idle();
}

void upload(uint32_t x, uint32_t y, uint32_t width, uint32_t height, const void* cells) {
    const uint32_t words = (width * height + 1) / 2;
    if (words == 0) return;
    wait();
    data_port() = copy_to_vram;
    data_port() = xy(x, y);
    data_port() = xy(width, height);

    // DMA moves only whole blocks, so the CPU sends the odd words first.
    const auto* next = static_cast<const uint32_t*>(cells);
    for (uint32_t odd = words % dma::block_words; odd != 0; --odd) {
        while (!(control_port() & ready_for_block)) continue;
        data_port() = *next++;
    }
    if (words >= dma::block_words)
        dma::send_blocks(dma::Channel::gpu, next, words / dma::block_words);
    wait();
    data_port() = clear_texture_cache;
}

} // namespace nugget::gpu
