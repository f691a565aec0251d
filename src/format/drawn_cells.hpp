// A PNG that Vivace draws stores the cells that it shows in a chunk of its own. The cells could not
// be recovered from the pixels: states may share a colour, and a cell at the edge may show only its
// grid line.
//
// The chunk holds the length of a PBM or RLE file in four bytes, and then that file, compressed by
// zlib. The chunk is empty if the picture has several cells to a pixel.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "format/codec.hpp"

namespace vivace::detail::format {

/// In PNG, the case of these letters marks the chunk as optional, private, and to be dropped by any
/// program that changes the pixels.
constexpr std::string_view drawn_cells_chunk = "viVC";

/// The themes' colours, which the PNG reader recognises. The light theme's background is white.
constexpr std::uint32_t dark_ground_color = 0x0d1420;
constexpr std::uint32_t dark_cell_color = 0x5eead4;
constexpr std::uint32_t light_cell_color = 0x0f5e66;

/// The chunk for the cells in `view`, with their position, rule, grid and generation, but without
/// comments. If `is_view_chosen`, the pattern's frame becomes the whole view.
std::string pack_drawn_cells(const Pattern& pattern, const Bounds& view, bool is_view_chosen);

/// Throws InputError for an empty chunk, or a damaged one.
Reading read_drawn_cells(std::string_view chunk, const Context& context);

}  // namespace vivace::detail::format
