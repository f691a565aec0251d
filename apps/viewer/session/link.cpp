#include "session/link.hpp"

#include <algorithm>

#include "vivace/detail/front_end.hpp"

namespace vivace::viewer {
namespace {

// Enough for Gemini. The text of a larger pattern would not fit in what a browser keeps.
constexpr std::size_t most_packed_bytes = std::size_t{64} << 20U;

// For each file. They leave room to read again whatever could be packed.
constexpr std::size_t most_bytes_to_read = 4 * most_packed_bytes;
constexpr Seconds most_time_to_read{5};

// With more cells than this, RLE is too long for a link anyway, and may be slow to write.
constexpr int most_cells_as_rle = 100'000;

}  // namespace

LinkedPatterns patterns_of_link(const Request& request, LoadOptions options) try {
  options.name = "the pattern";
  options.memory_bytes = most_bytes_to_read;
  if (request.has("rule")) {
    options.rule = request.text("rule");
  }
  if (request.has("pattern")) {
    return {with_options(pattern_named(request.text("pattern")), options)};
  }
  const auto read = [&](std::string_view file) {
    return file.empty() ? with_options(Pattern(), options)
                        : parse(file, options, {.time_limit = most_time_to_read});
  };
  const std::string_view files = request.bytes();
  const std::size_t end = std::min(request.get<std::size_t>("startBytes"), files.size());
  return {read(files.substr(0, end)),
          end < files.size() ? std::optional(read(files.substr(end))) : std::nullopt};
} catch (const StopError&) {
  throw LimitError("the pattern takes too long to read");
}

std::string packed(const Pattern& pattern) {
  const auto as = [&](Format format) {
    return to_string(pattern, {.form = format, .memory_bytes = most_packed_bytes});
  };
  const std::string tree = as(Format::macrocell);
  const Bounds area = occupied_bounds(pattern).value_or(Bounds{});
  const bool is_small =
      pattern.population() <= most_cells_as_rle &&
      area.width * area.height <= Integer(most_cells_as_rle) * most_cells_as_rle &&
      fits_int64(2 * (abs(area.x) + abs(area.y)));
  const std::string runs = is_small ? as(Format::rle) : tree;
  return gzipped(runs.size() < tree.size() ? runs : tree);
}

}  // namespace vivace::viewer
