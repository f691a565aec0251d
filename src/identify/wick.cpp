#include "identify/wick.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "support/disjoint_sets.hpp"
#include "support/integer.hpp"

namespace vivace::detail::identify {
namespace {

// The cells that touch, and groups of those that together decide a birth, are one object.
class Bonds {
 public:
  Bonds(const Cells& cells, const RuleTable& transition) : sets_(cells.size()) {
    for (int index = 0; index < std::ssize(cells); ++index) {
      indices_[reading_order(cells[index])] = index;
    }
    for (int index = 0; index < std::ssize(cells); ++index) {
      for (const std::optional<int> other : around(cells[index])) {
        sets_.join(index, other.value_or(index));
      }
    }
    const std::vector<int> islands = sets_.labels();
    for (const Cell& cell : cells) {
      for (int place = 0; place < 9; ++place) {
        join_if_decisive(around(neighbor(cell, place)), islands, transition);
      }
    }
  }

  // The same for all the cells of one object.
  [[nodiscard]] int object_of(int index) { return sets_.root(index); }

 private:
  // The index of each live cell of a neighbourhood, in reading order.
  using Neighbors = std::array<std::optional<int>, 9>;

  static Cell neighbor(Cell cell, int place) {
    return {cell.x + place % 3 - 1, cell.y + place / 3 - 1};
  }

  [[nodiscard]] std::optional<int> index_of(Cell cell) const {
    const auto found = indices_.find(reading_order(cell));
    return found == indices_.end() ? std::nullopt : std::optional(found->second);
  }

  [[nodiscard]] Neighbors around(Cell cell) const {
    Neighbors neighbors;
    for (int place = 0; place < 9; ++place) {
      neighbors[place] = index_of(neighbor(cell, place));
    }
    return neighbors;
  }

  void join_if_decisive(const Neighbors& neighbors, const std::vector<int>& islands,
                        const RuleTable& transition) {
    std::map<int, unsigned> by_island;
    unsigned all = 0;
    int any = 0;
    for (unsigned place = 0; place < 9; ++place) {
      if (const std::optional<int> index = neighbors[place]) {
        by_island[islands[*index]] |= 256U >> place;
        all |= 256U >> place;
        any = *index;
      }
    }
    const bool is_born_apart = std::ranges::any_of(
        by_island, [&](const auto& island) { return look_up(transition, island.second); });
    if (is_born_apart != look_up(transition, all)) {
      for (const std::optional<int> index : neighbors) {
        sets_.join(any, index.value_or(any));
      }
    }
  }

  absl::flat_hash_map<std::pair<std::int64_t, std::int64_t>, int> indices_;
  DisjointSets sets_;
};

}  // namespace

bool is_wick(const Cells& cells, Cell step, std::int64_t repeats, const RuleTable& transition) {
  Bonds bonds(cells, transition);
  // Each object, with the places of its cells within their own repeats.
  std::set<std::tuple<int, std::int64_t, std::int64_t>> seen;
  for (int index = 0; index < std::ssize(cells); ++index) {
    const auto [x, y] = cells[index];
    const std::int64_t repeat =
        floor_divide(x * step.x + y * step.y, step.x * step.x + step.y * step.y);
    if (repeat >= -repeats && repeat < repeats &&
        !seen.emplace(bonds.object_of(index), x - repeat * step.x, y - repeat * step.y).second) {
      return true;
    }
  }
  return false;
}

}  // namespace vivace::detail::identify
