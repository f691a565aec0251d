#include "setting.hpp"

#include <fmt/core.h>

#include "format/file_rule.hpp"
#include "pattern/pattern_data.hpp"
#include "rule/rule_text.hpp"

namespace vivace::mpi {
namespace {

void require_filled(const Topology& grid, const detail::PbmHeader& picture) {
  if (grid != Topology() && (grid.width() != picture.width || grid.height() != picture.height)) {
    throw InputError(fmt::format("vivace-mpi needs cells that fill their grid, not {} x {} in {}",
                                 picture.width, picture.height, grid.name()));
  }
}

detail::FileRule own_rule(const detail::PbmHeader& picture, const LoadOptions& options) {
  if (!picture.rule) {
    return {.topology = Topology::plane(picture.width, picture.height)};
  }
  const auto ignore = [](std::string_view /*notice*/) {};
  detail::FileRule own = detail::parse_file_rule(
      *picture.rule,
      {.limit_bytes = 0, .notice = ignore, .replaces_rule = options.rule.has_value()});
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

Pattern setting_of(const detail::PbmHeader& picture, const LoadOptions& options) {
  if (picture.width == 0 || picture.height == 0) {
    throw InputError("the picture has no cells");
  }
  const Topology plane = Topology::plane(picture.width, picture.height);
  const Topology torus = Topology::torus(picture.width, picture.height);
  detail::FileRule chosen = own_rule(picture, options);
  if (options.rule) {
    const detail::RuleAndGrid given = detail::parse_rule_and_grid(*options.rule);
    chosen.rule = given.rule;
    chosen.topology = given.topology.value_or(chosen.topology);
    require_filled(chosen.topology, picture);
  }
  if (options.edges) {
    chosen.topology = options.edges == Edges::dead   ? plane
                      : options.edges == Edges::wrap ? torus
                                                     : Topology();
  }
  if (chosen.topology != plane && chosen.topology != torus) {
    throw InputError(fmt::format("vivace-mpi cannot run {}; use --edges dead or --edges wrap",
                                 chosen.topology == Topology()
                                     ? "the infinite plane"
                                     : "the grid " + chosen.topology.name()));
  }
  return Pattern()
      .with_rule(chosen.rule)
      .with_topology(chosen.topology)
      .with_generation(picture.generation)
      .with_metadata(picture.metadata);
}

}  // namespace vivace::mpi
