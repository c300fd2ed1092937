#include "epok/drivers/frame.hpp"

#include "nugget/dma.hpp"
#include "nugget/gte.hpp"

namespace epok {
namespace gpu = nugget::gpu;
namespace {

/// The packet that opens a frame: it aims the GPU at one of the two frame buffers and clears it.
struct Preamble {
    uint32_t tag;
    uint32_t mode, clip_from, clip_to, offset;
    gpu::Fill fill;
};

Frame frames[2];
Preamble preamble;
uint32_t submitted;

uint32_t top_of_buffer(uint32_t frame_number) { return frame_number % 2 * gpu::screen_height; }

} // namespace

void Frame::clear(uint32_t* buffer) {
    // The table is drawn from its last entry to its first.
    nugget::dma::clear_ordering_table(table, layer_count + depth_count + 1);
    for (uint32_t layer = 0; layer < layer_count; ++layer)
        last_in_layer[layer] = &table[layer_count - 1 - layer];
    last_in_layer[backdrop] = &table[layer_count + depth_count];
    next = buffer;
    scene_end = buffer + generated::scene_words;
    layers_end = scene_end + generated::layer_words;
    background = 0;
}

uint32_t* Frame::insert(uint32_t depth, uint32_t words) {
    uint32_t* tag = reserve(1 + words, 1);
    if (!tag) return discarded;
    next += 1 + words;
    link(depths()[depth < depth_count ? depth : depth_count - 1], tag, words);
    return tag + 1;
}

uint32_t* Frame::append(uint32_t layer, uint32_t words) {
    uint32_t* tag = reserve_before(layers_end, 1 + words, 1);
    if (!tag) return discarded;
    next += 1 + words;
    uint32_t*& last = last_in_layer[layer <= backdrop ? layer : layer_count - 1];
    const uint32_t last_tag = *last;
    *tag = (last_tag & 0xffffff) | words << 24;
    *last = (last_tag & 0xff000000) | address_of(tag);
    last = tag;
    return tag + 1;
}

void Display::start(gpu::Video video) {
    gpu::start(video);
    nugget::gte::enable();
}

Frame& Display::begin() {
    Frame& frame = frames[submitted % 2];
    frame.clear(generated::primitives +
                submitted % 2 * (generated::scene_words + generated::layer_words));
    return frame;
}

uint32_t Display::drawn_top() { return top_of_buffer(submitted); }

void Display::show() {
    if (submitted != 0) gpu::show(0, top_of_buffer(submitted - 1));
}

void Display::submit() {
    finish();
    const Frame& frame = frames[submitted % 2];
    const uint32_t top = top_of_buffer(submitted++);
    const uint32_t* first_entry = &frame.table[Frame::layer_count + Frame::depth_count];
    preamble = {
        .tag = Frame::address_of(first_entry) | (sizeof(Preamble) / 4 - 1) << 24,
        .mode = gpu::draw_mode(0),
        .clip_from = gpu::clip_from(0, top),
        .clip_to = gpu::clip_to(gpu::screen_width - 1, top + gpu::screen_height - 1),
        .offset = gpu::draw_offset(0, top),
        .fill = {gpu::Fill::code | frame.background, gpu::xy(0, top),
                 gpu::xy(gpu::screen_width, gpu::screen_height)},
    };
    gpu::draw(&preamble);
}

uint32_t Display::dropped_primitives() { return frames[0].dropped + frames[1].dropped; }

} // namespace epok
