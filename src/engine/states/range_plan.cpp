#include "engine/states/range_plan.hpp"

#include <algorithm>
#include <utility>

#include "pattern/box.hpp"

namespace vivace::detail::engine::states {
namespace {

// A run takes two taps, so a shorter run is as cheap with one tap for each cell.
constexpr int shortest_run = 3;

// The step of each Along.
constexpr std::array<std::pair<int, int>, kernel::along_count> run_steps{
    {{0, 0}, {1, 0}, {1, 1}, {-1, 1}}};

// Works out how each cell's weight changes when the neighbourhood moves down a row, and covers
// those changes with long straight runs. `down` is -1 to turn the neighbourhood upside down.
std::vector<kernel::Tap> taps_of(const Weights& weights, int down) {
  const int reach = weights.reach();
  Weights changes(reach + 1);
  for (int dy = -reach - 1; dy <= reach; ++dy) {
    for (int dx = -reach; dx <= reach; ++dx) {
      changes.set(dx, dy, weights.at(dx, down * dy) - weights.at(dx, down * (dy + 1)));
    }
  }
  std::vector<kernel::Tap> taps;
  const auto cover = [&](int dx, int dy, int weight) {
    std::array<int, kernel::along_count> lengths{shortest_run - 1};
    for (int along = 1; along < kernel::along_count; ++along) {
      const auto [x, y] = run_steps[along];
      while (changes.at(dx + x * lengths[along], dy + y * lengths[along]) == weight) {
        ++lengths[along];
      }
    }
    const auto best = std::ranges::max_element(lengths) - lengths.begin();
    const auto [x, y] = run_steps[best];
    const auto tap = [&](int steps, int sign) {
      taps.push_back({static_cast<kernel::Along>(best), dx + x * steps + reach,
                      reach - dy - y * steps, sign * weight});
    };
    tap(lengths[best] - 1, 1);
    if (best != 0) {
      tap(-1, -1);
    }
    for (int step = 0; step < lengths[best]; ++step) {
      changes.set(dx + x * step, dy + y * step, 0);
    }
  };
  for (int dy = -reach - 1; dy <= reach; ++dy) {
    for (int dx = -reach; dx <= reach; ++dx) {
      if (changes.at(dx, dy) != 0) {
        cover(dx, dy, changes.at(dx, dy));
      }
    }
  }
  return taps;
}

Counts complement(const Counts& counts, CountInterval all) {
  Counts others;
  for (const auto& [least, most] : counts) {
    others.push_back({std::exchange(all.least, most + 1), least - 1});
  }
  others.push_back(all);
  std::erase_if(others, [](CountInterval each) { return each.least > each.most; });
  return others;
}

Counts taken_from(std::int32_t total, Counts counts) {
  for (CountInterval& each : counts) {
    each = {total - each.most, total - each.least};
  }
  std::ranges::reverse(counts);
  return counts;
}

bool is_plain_square(const Surroundings& around) {
  const int reach = around.weights.reach();
  bool is_plain = reach <= kernel::SquareRangeJob::most_reach && around.state_weights.empty() &&
                  !around.is_triangular;
  box_around({}, reach).for_each([&](Cell cell) {
    is_plain =
        is_plain && around.weights.at(static_cast<int>(cell.x), static_cast<int>(cell.y)) == 1;
  });
  return is_plain;
}

// A cell that is `distance` outside the box sees only the lines of its neighbourhood from there on.
int birth_reach_of(const Surroundings& around, std::int32_t least_count) {
  const Weights& weights = around.weights;
  const int reach = weights.reach();
  const std::int64_t heaviest =
      around.state_weights.empty() ? 1 : std::ranges::max(around.state_weights);
  std::array<std::int64_t, 4> seen{};
  for (int distance = reach; distance > 0; --distance) {
    for (int along = -reach; along <= reach; ++along) {
      const std::array sides{weights.at(distance, along), weights.at(-distance, along),
                             weights.at(along, distance), weights.at(along, -distance)};
      for (std::size_t side = 0; side < sides.size(); ++side) {
        seen[side] += heaviest * std::max(sides[side], 0);
      }
    }
    if (std::ranges::max(seen) >= least_count) {
      return distance;
    }
  }
  return 0;
}

}  // namespace

RangePlan::RangePlan(const RangeRule& rule, Background background)
    : taps{taps_of(rule.around.weights, 1)},
      is_wide(rule.counts().most - rule.counts().least + 2 > UINT16_MAX),
      birth_reach(rule.around.weights.reach()) {
  if (rule.around.is_triangular) {
    taps.push_back(taps_of(rule.around.weights, -1));
  }
  for (const std::vector<kernel::Tap>& each : taps) {
    for (const kernel::Tap& tap : each) {
      sums |= 1U << static_cast<int>(tap.along);
    }
  }
  for (const int parity : {0, 1}) {
    birth[parity] = rule.birth;
    survival[parity] = rule.survival;
    if (is_alive(background, parity)) {
      birth[parity] = taken_from(rule.count_amid(1), rule.survival);
      survival[parity] = taken_from(rule.count_amid(1), rule.birth);
    }
    if (is_alive(background, 1 - parity)) {
      birth[parity] = complement(birth[parity], rule.counts());
      survival[parity] = complement(survival[parity], rule.counts());
    }
  }
  const auto is_one_interval = [&](const Counts& counts) {
    return counts.size() == 1 && counts[0].least >= 0 && counts[0].most <= rule.counts().most;
  };
  is_square = is_plain_square(rule.around) && std::ranges::all_of(birth, is_one_interval) &&
              std::ranges::all_of(survival, is_one_interval);
  if (background == Background::dead && !rule.birth.empty() && rule.weight_of(0) == 0) {
    birth_reach = birth_reach_of(rule.around, rule.birth.front().least);
  }
}

}  // namespace vivace::detail::engine::states
