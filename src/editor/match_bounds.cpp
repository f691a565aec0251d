#include <map>

#include "pattern/tree_algebra.hpp"
#include "vivace/detail/editor.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace {

std::vector<Bounds> match_bounds(const Pattern& needle, std::span<const Match> matches) {
  std::map<std::int64_t, Bounds> phases;
  std::vector<Bounds> rectangles;
  for (const Match& match : matches) {
    const auto [phase, is_new] = phases.try_emplace(match.phase);
    if (is_new) {
      phase->second = evolve(without_marks(needle), match.phase).bounds().value_or(Bounds{});
    }
    const Bounds turned = detail::transformed(phase->second, match.transform);
    rectangles.push_back({match.x, match.y, turned.width, turned.height});
  }
  return rectangles;
}

}  // namespace vivace
