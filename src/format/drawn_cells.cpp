#include "format/drawn_cells.hpp"

#include <png.h>
#include <zlib.h>

#include <new>
#include <utility>

#include "support/memory.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::detail::format {
namespace {

constexpr std::size_t length_bytes = 4;

Bytef* zlib_bytes(std::string& text) { return reinterpret_cast<Bytef*>(text.data()); }

std::string drawn_file(const Pattern& pattern, const Bounds& view, bool is_view_chosen) {
  PatternData data = PatternAccess::data(pattern);
  Task task;
  data.cells = data.cells.cropped(view, task);
  data.metadata = {};
  data.has_margins = true;
  if (is_view_chosen && data.topology == Topology()) {
    data.rectangle = view;
  } else if (data.rectangle) {
    data.rectangle = intersection(*data.rectangle, view);
  }
  const Pattern shown = PatternAccess::make(std::move(data));
  // PBM is quicker and smaller than RLE. But it cannot hold states or a rule file, and it always
  // covers the whole of a finite grid.
  const bool suits_pbm = shown.rule().states() == 2 && !is_from_file(shown.rule()) &&
                         (!shown.topology().is_finite() || united(view, shown.frame()) == view);
  return to_string(shown, {.form = suits_pbm ? Format::pbm : Format::rle});
}

}  // namespace

std::string pack_drawn_cells(const Pattern& pattern, const Bounds& view, bool is_view_chosen) {
  std::string file = drawn_file(pattern, view, is_view_chosen);
  uLongf size = compressBound(file.size());
  std::string chunk(length_bytes + size, '\0');
  png_save_uint_32(zlib_bytes(chunk), static_cast<png_uint_32>(file.size()));
  if (compress2(zlib_bytes(chunk) + length_bytes, &size, zlib_bytes(file), file.size(),
                Z_BEST_SPEED) != Z_OK) {
    throw std::bad_alloc();
  }
  return chunk.substr(0, length_bytes + size);
}

Reading read_drawn_cells(std::string_view chunk, const Context& context) {
  if (chunk.size() < length_bytes) {
    throw InputError("the picture was drawn with several cells to a pixel, so they are lost");
  }
  const auto* bytes = reinterpret_cast<const Bytef*>(chunk.data());
  uLongf size = png_get_uint_32(bytes);
  require_memory(static_cast<double>(size), context.limit_bytes, "the picture");
  std::string file(size, '\0');
  if (uncompress(zlib_bytes(file), &size, bytes + length_bytes, chunk.size() - length_bytes) !=
          Z_OK ||
      size != file.size()) {
    throw InputError("the picture's note of its cells is damaged");
  }
  Input input(text_source(file), context.limit_bytes);
  const bool is_pbm_file = pbm_codec.recognizes(input.look_ahead());
  Reading reading = (is_pbm_file ? pbm_codec : rle_codec).read(input, context);
  PatternData& data = reading.data;
  data.has_margins = false;
  const bool is_plain_board = data.rule == Rule() && data.topology.is_finite() &&
                              data.topology.kind() == Topology::Kind::plane;
  reading.format = is_plain_board ? Format::digits : Format::rle;
  return reading;
}

}  // namespace vivace::detail::format
