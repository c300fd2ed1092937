// Runs of textured rectangles. Each node of the GPU's list costs a link and a step of the DMA, so
// rectangles share nodes; but a node over 14 words can overrun the GPU's queue on a console.
#pragma once

#include "epok/drivers/frame.hpp"

namespace epok {

/// Adds commands of three or four words to a layer. Nothing else may add to it meanwhile.
template <uint32_t words> class RectangleRun {
public:
    RectangleRun(Frame& frame, uint32_t layer) : frame_(frame), layer_(layer) {}

    /// The GPU passes over words of zero.
    ~RectangleRun() {
        while (free_ != end_) add(0, 0, 0, 0);
    }

    /// Chooses the texture page of the rectangles that follow.
    void use_page(uint32_t page) { add(nugget::gpu::draw_mode(page), 0, 0, 0); }

    void add(uint32_t command, uint32_t xy, uint32_t uv, uint32_t size) {
        if (free_ == end_) {
            free_ = frame_.add_to_layer<Packet>(layer_).content;
            end_ = free_ + sizeof(Packet) / 4;
        }
        *free_++ = command;
        *free_++ = xy;
        *free_++ = uv;
        if (words == 4) *free_++ = size;
    }

private:
    struct Packet {
        uint32_t content[12];
    };

    Frame& frame_;
    const uint32_t layer_;
    uint32_t *free_ = nullptr, *end_ = nullptr;
};

} // namespace epok
