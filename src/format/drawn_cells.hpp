// The cells that a PNG of ours shows, in a chunk of their own. Pixels could not give them back:
// states may share a colour, and a cell at the edge may show only its grid line.
//
// The chunk is the length of a PBM or RLE file, in four bytes, and then that file through zlib.
// It is empty if the picture has several cells to a pixel.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "format/codec.hpp"

namespace vivace::detail {

/// By the case of its letters it is optional and private, and a program that changes the pixels
/// must drop it.
constexpr std::string_view drawn_cells_chunk = "viVC";

/// The colours of the themes that a reader knows again. The light ground is plain white.
constexpr std::uint32_t dark_ground_color = 0x0d1420;
constexpr std::uint32_t dark_cell_color = 0x5eead4;
constexpr std::uint32_t light_cell_color = 0x0f5e66;

/// The cells in `view`, with their place, rule, grid and generation, but none of the comments.
/// Their frame is all of the view if `is_view_chosen`, and otherwise their own.
std::string pack_drawn_cells(const Pattern& pattern, const Bounds& view, bool is_view_chosen);

/// Throws InputError for an empty chunk, or a damaged one.
Reading read_drawn_cells(std::string_view chunk, const Context& context);

}  // namespace vivace::detail
