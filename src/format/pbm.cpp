#include "format/pbm.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "format/asides.hpp"
#include "format/file_rule.hpp"
#include "format/matrix.hpp"
#include "pattern/bit_grid.hpp"
#include "pattern/quadtree.hpp"
#include "support/memory.hpp"
#include "support/text.hpp"

namespace vivace::detail::format {
namespace {

/// Rows pass through a buffer of this many words, which stays in the first-level cache.
constexpr std::int64_t piece_words = 1024;
constexpr std::int64_t piece_bytes = 8 * piece_words;

/// 8 GiB, half of what can be read.
constexpr double max_written_bytes = 0x1p33;

std::shared_ptr<BitGrid> read_rows(Input& input, const PbmHeader& header, const Context& context) {
  require_memory(BitGrid::bytes_for(header.width, header.height), context.limit_bytes,
                 "the picture");
  auto grid = std::make_shared<BitGrid>(header.width, header.height);
  for (std::int64_t y = 0; y < header.height; ++y) {
    for (std::int64_t done = 0; done < header.row_bytes(); done += piece_bytes) {
      const std::size_t count = std::min(piece_bytes, header.row_bytes() - done);
      const std::string_view bytes = input.look_ahead(count);
      if (bytes.size() < count) {
        throw InputError(
            fmt::format("the picture is truncated: it has {} of {} rows", y, header.height));
      }
      unpack_pbm_row(bytes, grid->row(y) + done / 8);
      input.skip(count);
    }
  }
  return grid;
}

Reading read_pbm(Input& input, const Context& context) {
  const std::string_view head = input.look_ahead();
  std::string_view rest = head;
  const PbmHeader header = take_pbm_header(rest);
  const bool ends_in_return = head[head.size() - rest.size() - 1] == '\r';
  const FileRule rule = header.rule ? parse_file_rule(*header.rule, context) : FileRule();
  if (!header.rule) {
    require_no_rule_in_comments(header.metadata, context);
  }
  input.skip(head.size() - rest.size());

  Bounds area{0, 0, header.width, header.height};
  if (header.position) {
    area.x = header.position->x;
    area.y = header.position->y;
  } else if (rule.topology != Topology()) {
    area.x = -(header.width / 2);
    area.y = -(header.height / 2);
  }
  const bool has_pixels = header.width != 0 && header.height != 0;
  const std::shared_ptr<BitGrid> grid = has_pixels ? read_rows(input, header, context) : nullptr;
  const std::string_view extra = input.look_ahead(piece_bytes);
  require_picture_end(extra, is_pbm(trim(extra)), ends_in_return);
  if (has_pixels && !header.rule) {
    settle_colors(*grid, pbm_shades(), context);
  } else if (has_pixels && !is_set_alive(pbm_shades(true), context)) {
    invert(*grid);
  }
  PatternData data{.cells = has_pixels ? CellSet(Raster(grid, area.x, area.y)) : CellSet(),
                   .generation = header.generation,
                   .metadata = header.metadata,
                   .rectangle = area};
  apply_rule(rule, data);
  return {.data = std::move(data), .is_board = !header.rule};
}

void write_rows(const RowSource& rows, Output& output) {
  std::array<std::uint64_t, piece_words> words{};
  std::array<char, piece_bytes> bytes{};
  const std::int64_t row_bytes = ceil_divide(rows.width(), 8);
  for (std::int64_t y = 0; y < rows.height(); ++y) {
    for (std::int64_t done = 0; done < row_bytes; done += piece_bytes) {
      const std::int64_t count = std::min(piece_bytes, row_bytes - done);
      rows.read(y, done / 8, std::span(words).first(ceil_divide(count, 8)));
      pack_pbm_row(words.data(), std::span(bytes).first(count));
      output.put_block({bytes.data(), static_cast<std::size_t>(count)});
    }
  }
}

void write_pbm(const Pattern& pattern, const Dialect* /*dialect*/, Output& output,
               const Context& context) {
  const Bounds frame = pattern.frame();
  if (frame.width > Topology::max_side || frame.height > Topology::max_side ||
      approximate((frame.width + 7) / 8 * frame.height) > max_written_bytes) {
    throw LimitError(
        fmt::format("a picture of {} x {} cells is too large to write (the limit is 8 GiB, and {} "
                    "cells on a side); save the pattern as .mc",
                    describe_count(frame.width), describe_count(frame.height), Topology::max_side));
  }
  const Raster* whole = cells_of(pattern).rows_of(frame);
  if (whole == nullptr) {
    require_band_memory(frame, context);
  }
  PbmHeader header{.width = to_int64(frame.width),
                   .height = to_int64(frame.height),
                   .rule = pattern.rule().name() + pattern.topology().name(),
                   .generation = pattern.generation(),
                   .metadata = pattern.metadata()};
  if (!pattern.topology().is_finite()) {
    header.position = {frame.x, frame.y};
  }
  if (header.width == 0 || header.height == 0) {
    context.notice("the picture has no pixels, so other programs will not open it");
  }
  output.put(print_pbm_header(header));
  if (whole != nullptr) {
    write_rows(whole->rows(), output);
  } else {
    for_each_band(cells_of(pattern), frame, [&](const BitGrid& band) { write_rows(band, output); });
  }
}

}  // namespace

const Codec pbm_codec{.format = Format::pbm,
                      .name = "pbm",
                      .extensions = {".pbm"},
                      .holds = Holds::rule_and_grid,
                      .keeps_generation = true,
                      .is_binary = true,
                      .takes_alive = true,
                      .recognizes = is_pbm,
                      .read = read_pbm,
                      .write = write_pbm};

}  // namespace vivace::detail::format
