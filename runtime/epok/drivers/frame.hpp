// Frames. The CPU lists the primitives of one frame while the GPU draws the frame before it.
//
// The GPU has no depth buffer, so primitives are sorted into an ordering table: an array of linked
// lists, one for each depth, which DMA sends from far to near.
//
// Video memory is 1024x512 cells. Two frame buffers, one shown while the other is drawn, take x
// 0-319 and y 0-479; the rest is for textures.
#pragma once

#include <stdint.h>

#include "nugget/dma.hpp"
#include "nugget/gpu.hpp"

namespace epok {

namespace generated {
/// The words for one frame's primitives, each of which takes its own size and one more. The build
/// works them out from what the game can draw. Only layers may use the second part, so that a
/// crowded scene keeps its HUD.
extern const uint32_t scene_words, layer_words;
/// Room for two frames.
extern uint32_t primitives[];
} // namespace generated

/// The primitives of one frame, sorted into an ordering table: first the backdrop, then the
/// depths from far to near, then the layers from 0 up.
class Frame {
public:
    /// Depths divide the distance from the camera to its far plane evenly; 0 is the nearest.
    static constexpr uint32_t depth_count = 2048;
    /// Layers lie in front of every depth, for 2D and UI.
    static constexpr uint32_t layer_count = 64;
    /// The layer behind every depth, for a sky.
    static constexpr uint32_t backdrop = layer_count;
#ifdef EPOK_PROFILE
    static constexpr uint32_t overlay_words = 2048;
#else
    /// The room that the profiler's overlay needs, beside the game's own.
    static constexpr uint32_t overlay_words = 0;
#endif
    /// The most GPU words in one primitive.
    static constexpr uint32_t max_packet_words = nugget::dma::max_packet_words;

    /// The colour that the frame starts from.
    uint32_t background;

    /// Adds a primitive among the 3D scene. `Packet` is any struct of up to 14 GPU words, and the
    /// caller fills it in. When the frame is full the primitive is counted as dropped, and the
    /// result is a place that nothing reads.
    template <class Packet> Packet& add_at_depth(uint32_t depth) {
        return *reinterpret_cast<Packet*>(insert(depth, words_of<Packet>()));
    }

    /// As `add_at_depth`, but in front of all that the layer has so far.
    template <class Packet> Packet& add_to_layer(uint32_t layer) {
        return *reinterpret_cast<Packet*>(append(layer, words_of<Packet>()));
    }

    /// For inner loops, which keep their place in a register: the first free word, if at least
    /// `words` are free for depths. Otherwise counts `primitives` as dropped and gives null.
    uint32_t* reserve(uint32_t words, uint32_t primitives) {
        return reserve_before(scene_end, words, primitives);
    }

    /// Keeps the reserved words before `end`.
    void commit(uint32_t* end) { next = end; }

    /// The end of the words that `reserve` can give.
    const uint32_t* limit() const { return scene_end; }

    /// Counts primitives that there was no room for.
    void drop(uint32_t primitives) { dropped += primitives; }

    /// The ordering table's entry for each depth.
    uint32_t* depths() { return table + layer_count; }

    /// Puts the packet of `words` words that follow `tag` right after an empty table entry.
    static void link(uint32_t& entry, uint32_t* tag, uint32_t words) {
        *tag = entry | words << 24;
        entry = address_of(tag);
    }

    /// For a split screen: makes `half` an empty frame with a share of this one's words. Nothing
    /// may be added here until `end_half`, which puts it in front of the backdrop so far.
    void begin_half(Frame& half, uint32_t index);
    void end_half(Frame& half);

private:
    friend class Display;
    template <uint32_t> friend class RectangleRun;

    template <class Packet> static constexpr uint32_t words_of() {
        static_assert(sizeof(Packet) % 4 == 0, "a primitive is made of whole words");
        static_assert(sizeof(Packet) <= sizeof(discarded),
                      "a primitive has at most 14 words: add a longer one as two");
        return sizeof(Packet) / 4;
    }
    static uint32_t address_of(const uint32_t* tag) {
        return reinterpret_cast<uintptr_t>(tag) & 0xffffff;
    }

    uint32_t* reserve_before(const uint32_t* limit, uint32_t words, uint32_t primitives) {
        if (next + words <= limit) [[likely]]
            return next;
        drop(primitives);
        return nullptr;
    }

    void clear(uint32_t* buffer);
    uint32_t* insert(uint32_t depth, uint32_t words);
    uint32_t* append(uint32_t layer, uint32_t words);

    uint32_t *next, *scene_end, *layers_end;
    uint32_t dropped;
    uint32_t discarded[max_packet_words];
    uint32_t* last_in_layer[layer_count + 1];
    uint32_t table[layer_count + depth_count + 1];
};

/// Puts frames on the screen. One turn of the main loop is `begin`, the drawing, `finish`, the wait
/// for the vertical blank, `show` and `submit`.
class Display {
public:
    /// Starts the GPU and the GTE.
    static void start(nugget::gpu::Video video);

    /// Gives an empty frame. The GPU may still be drawing the last one.
    static Frame& begin();

    /// The first row, in video memory, of the buffer that the frame from `begin` will be drawn in.
    static uint32_t drawn_top();

    /// Returns when the GPU has drawn the frame that was last submitted.
    static void finish() { nugget::gpu::wait(); }

    /// Displays the frame that was last submitted, if any. Call it in the vertical blank.
    static void show();

    /// Has the GPU start on the frame from `begin`, in the buffer that is not on display.
    static void submit();

    /// How many primitives have been left out of full frames.
    static uint32_t dropped_primitives();
};

} // namespace epok
