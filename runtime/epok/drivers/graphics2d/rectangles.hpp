// Runs of textured rectangles. Each node of the GPU's list costs a link and a step of the DMA, so
// rectangles share nodes; but a node over 14 words can overrun the GPU's queue on a console.
#pragma once

#include "epok/drivers/frame.hpp"

namespace epok {

/// Adds commands of three or four words to a layer. Nothing else may add to the frame meanwhile, so
/// each packet can lead to the next before that is written.
template <uint32_t words> class RectangleRun {
public:
    RectangleRun(Frame& frame, uint32_t layer)
        : frame_(frame), layer_(layer), last_room_(frame.layers_end - packet_size),
          free_(frame.next), end_(free_) {}

    ~RectangleRun() {
        if (free_ == frame_.next) return;
        uint32_t* const tag = end_ - packet_size;
        uint32_t*& last = frame_.last_in_layer[layer_];
        const uint32_t last_tag = *last;
        *tag = (last_tag & 0xffffff) | (free_ - tag - 1) << 24;
        *last = (last_tag & 0xff000000) | Frame::address_of(frame_.next);
        last = tag;
        frame_.commit(free_);
    }

    /// Chooses the texture page of the rectangles that follow. The GPU passes over words of zero.
    void use_page(uint32_t page) { add(nugget::gpu::draw_mode(page), 0, 0, 0); }

    void add(uint32_t command, uint32_t xy, uint32_t uv, uint32_t size) {
        if (free_ == end_) {
            if (free_ > last_room_) [[unlikely]]
                return frame_.drop(1);
            end_ += packet_size;
            *free_++ = Frame::address_of(end_) | (packet_size - 1) << 24;
        }
        *free_++ = command;
        *free_++ = xy;
        *free_++ = uv;
        if (words == 4) *free_++ = size;
    }

private:
    /// In words, with its tag.
    static constexpr uint32_t packet_size = 13;

    Frame& frame_;
    const uint32_t layer_;
    const uint32_t* const last_room_;
    uint32_t *free_, *end_;
};

} // namespace epok
