#include "search/ships/states.hpp"

#include <algorithm>

namespace vivace::detail::search::ships {

int least_turn(std::span<const Row> level) {
  int turn = 1;
  while (level.size() % turn != 0 ||
         !std::equal(level.begin() + turn, level.end(), level.begin())) {
    ++turn;
  }
  return turn;
}

int least_turn(std::span<const Row> path, Speed speed) {
  const int rows = speed.level_rows();
  int turn = 1;
  for (std::size_t start = 0; turn != rows && start + rows <= path.size(); start += rows) {
    turn = std::lcm(turn, least_turn(path.subspan(start, rows)));
  }
  return turn;
}

void make_state_key(std::span<const Row> path, Speed speed, std::string& key) {
  const std::span rows = path.last(std::min<std::size_t>(path.size(), speed.state_rows()));
  key.assign(reinterpret_cast<const char*>(rows.data()), rows.size_bytes());
  // With levels of several rows, the future also depends on the place in the period, and on
  // whether the path has shown its whole period yet.
  if (speed.level_rows() != 1) {
    key.push_back(static_cast<char>(path.size() % speed.period));
    key.push_back(static_cast<char>(least_turn(path, speed)));
  }
}

}  // namespace vivace::detail::search::ships
