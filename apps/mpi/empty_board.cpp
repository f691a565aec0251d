#include "empty_board.hpp"

#include <fmt/format.h>

#include "format/asides.hpp"
#include "format/file_rule.hpp"
#include "pattern/pattern_data.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::mpi {
namespace {

void require_filled(const Topology& grid, const detail::format::PbmHeader& picture) {
  if (grid != Topology() && (grid.width() != picture.width || grid.height() != picture.height)) {
    throw InputError(fmt::format("vivace-mpi needs cells that fill their grid, not {} x {} in {}",
                                 picture.width, picture.height, grid.name()));
  }
}

detail::format::FileRule own_rule(const detail::format::PbmHeader& picture,
                                  const LoadOptions& options) {
  const auto ignore = [](std::string_view /*notice*/) {};
  const detail::format::Context context{
      .limit_bytes = 0, .notice = ignore, .replaces_rule = options.rule.has_value()};
  if (!picture.rule) {
    detail::format::require_no_rule_in_comments(picture.metadata, context);
    return {.topology = Topology::plane(picture.width, picture.height)};
  }
  detail::format::FileRule own = detail::format::parse_file_rule(*picture.rule, context);
  require_filled(own.topology, picture);
  if (picture.position && own.topology != Topology()) {
    const Bounds grid = detail::grid_bounds(own.topology);
    if (picture.position->x != grid.x || picture.position->y != grid.y) {
      throw InputError("the picture's position is not the corner of its grid");
    }
  }
  return own;
}

}  // namespace

Pattern empty_board_of(const detail::format::PbmHeader& picture, const LoadOptions& options) {
  if (picture.width == 0 || picture.height == 0) {
    throw InputError("the picture has no cells");
  }
  const detail::format::FileRule own = own_rule(picture, options);
  const Pattern empty_board =
      with_options(detail::make_pattern({.rule = own.rule,
                                         .topology = own.topology,
                                         .generation = picture.generation,
                                         .metadata = picture.metadata,
                                         .rectangle = Bounds{0, 0, picture.width, picture.height}}),
                   options);
  require_filled(empty_board.topology(), picture);
  return empty_board_of(empty_board);
}

Pattern empty_board_of(const Pattern& pattern) {
  detail::require_two_state(pattern.rule(), "vivace-mpi");
  const Topology& grid = pattern.topology();
  if (!grid.is_finite() || (grid != Topology::plane(grid.width(), grid.height()) &&
                            grid != Topology::torus(grid.width(), grid.height()))) {
    throw InputError(
        fmt::format("vivace-mpi cannot run {}; use --edges dead or --edges wrap",
                    grid == Topology() ? "the infinite plane" : "the grid " + grid.name()));
  }
  detail::PatternData data = detail::PatternAccess::data(pattern);
  data.cells = {};
  return detail::make_pattern(std::move(data));
}

}  // namespace vivace::mpi
