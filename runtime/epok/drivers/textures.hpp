// Textures in video memory.
//
// The GPU draws only from VRAM, which is one image of 1024x512 16-bit words that the CPU cannot
// address: rectangles are sent to it through the GPU. A texel takes 4, 8 or 16 bits, and the first
// two index a palette, which is a row of VRAM too. A primitive names a page (a corner at a multiple
// of 64 words and 256 rows) and reaches 256x256 texels from there. The build finds every texture
// its place, so nothing is allocated here.
#pragma once

namespace epok {

/// Sends the current scene's textures and palettes to the places that the build gave them.
void upload_textures();

} // namespace epok
