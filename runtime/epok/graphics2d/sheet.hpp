// Images that are too large for one texture, and Aseprite files.
#pragma once

#include "epok/assets.hpp"
#include "epok/graphics2d/canvas.hpp"

namespace epok {

/// A named run of a sheet's frames.
struct Flipbook {
    struct Step {
        int32_t frame;
        /// How long it is shown, in a sprite's units of progress.
        uint32_t length;
    };

    /// The id of its name, as a text.
    uint32_t id;
    /// The mean speed that its file gives it.
    Fixed frames_per_second;
    uint32_t step_count;
    Relative<Step> steps;
};

/// An image as a grid of cells, whose visible parts the build has gathered into textures.
struct Sheet {
    struct Cell {
        /// Where the visible part is on its page, and in the cell.
        uint8_t u, v, left, top;
        uint16_t width, height, page;
    };

    Pixels size;
    /// The size of a frame when a sprite gives none.
    Pixels frame_size;
    Pixels cell_size;
    int32_t columns;
    uint32_t flipbook_count;
    /// In rows.
    Relative<Cell> cells;
    /// The ids of the textures.
    Relative<uint32_t> pages;
    Relative<Flipbook> flipbooks;

    /// The sheet that was made of a texture's file, or null.
    static const Sheet* of(TextureRef texture);

    /// The flipbook of this name, or null.
    const Flipbook* flipbook(TextRef name) const;
};
static_assert(sizeof(Sheet::Cell) == 10 && sizeof(Flipbook) == 16 && sizeof(Sheet) == 44);

} // namespace epok
