#include "rule/joints.hpp"

#include <string>

namespace vivace::detail::inline rule {

Cell skew_of_torus(const Topology& grid) {
  const Cell corner{-(grid.width() / 2), -(grid.height() / 2)};
  const Cell east = grid.resolve({corner.x + grid.width(), corner.y}).value_or(corner);
  const Cell south = grid.resolve({corner.x, corner.y + grid.height()}).value_or(corner);
  return {corner.x - south.x, corner.y - east.y};
}

bool twists_rows(const Topology& bottle) {
  const std::string name = bottle.name();
  return name.find('*') < name.find(',');
}

}  // namespace vivace::detail::inline rule
