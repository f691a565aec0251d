#include "rule/symmetry.hpp"

#include <cstdlib>

#include "rule/family.hpp"

namespace vivace::detail::inline rule {
namespace {

constexpr Orientation sixth_turn{1, -1, 1, 0};

// Every power of `turn`, each with its transpose.
std::vector<Orientation> dihedral_group(Orientation turn, int order) {
  std::vector<Orientation> group;
  for (Orientation m = no_turn; order > 0; --order) {
    group.push_back(m);
    group.push_back({m.yx, m.yy, m.xx, m.xy});
    m = composed(turn, m);
  }
  return group;
}

unsigned neighbor_bit(int x, int y) {
  return std::abs(x) > 1 || std::abs(y) > 1 ? 0 : 1U << static_cast<unsigned>(4 - x - 3 * y);
}

}  // namespace

unsigned oriented(unsigned cells, Orientation m) {
  unsigned image = 0;
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) {
      if ((cells & neighbor_bit(x, y)) != 0) {
        image |= neighbor_bit(m.xx * x + m.xy * y, m.yx * x + m.yy * y);
      }
    }
  }
  return image;
}

// A shear takes two corners out of the neighbourhood, so it passes only if the rule ignores them.
bool commutes(const RuleTable& table, Orientation m) {
  for (unsigned cells = 0; cells < neighborhood_count; ++cells) {
    if (look_up(table, cells) != look_up(table, oriented(cells, m))) {
      return false;
    }
  }
  return true;
}

std::vector<Orientation> symmetries_of(const Rule& rule) {
  std::vector<Orientation> square = dihedral_group(quarter_turn, 4);
  if (rule == Rule()) {
    return square;
  }
  const auto fails = [&](Orientation m) { return !commutes(table_of(rule), m); };
  if (std::erase_if(square, fails) == 0) {
    return square;
  }
  std::vector<Orientation> hexagonal = dihedral_group(sixth_turn, 6);
  std::erase_if(hexagonal, fails);
  return hexagonal.size() > square.size() ? hexagonal : square;
}

}  // namespace vivace::detail::inline rule
