#include "search/sat/phases.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <tuple>

#include "identify/periods.hpp"
#include "rule/background.hpp"
#include "support/disjoint_sets.hpp"

namespace vivace::detail::sat {
namespace {

bool takes(const Phases& phases, const Shortcut& shortcut) {
  return std::ranges::equal(phases.front(), phases[shortcut.generations], [&](Cell was, Cell is) {
    return is == Cell{was.x + shortcut.move.x, was.y + shortcut.move.y};
  });
}

// The number of each cell's part, phase after phase.
std::vector<int> parts_of(const Phases& phases, Cell move, const BoxSymmetry& symmetry) {
  absl::flat_hash_map<std::tuple<std::size_t, std::int64_t, std::int64_t>, int> numbers;
  for (std::size_t phase = 0; phase < phases.size(); ++phase) {
    for (const Cell cell : phases[phase]) {
      numbers.try_emplace({phase, cell.x, cell.y}, static_cast<int>(numbers.size()));
    }
  }
  DisjointSets parts(numbers.size());
  for (const auto& entry : numbers) {
    const auto [phase, x, y] = entry.first;
    const auto join_in = [&](std::size_t other_phase) {
      return [&, other_phase](Cell cell) {
        if (const auto other = numbers.find({other_phase, cell.x, cell.y});
            other != numbers.end()) {
          parts.join(entry.second, other->second);
        }
      };
    };
    const std::size_t next = (phase + 1) % phases.size();
    const Cell back = next == 0 ? move : Cell{};
    Rectangle{x, y, 1, 1}.grown(2).for_each(join_in(phase));
    Rectangle{x - back.x, y - back.y, 1, 1}.grown(1).for_each(join_in(next));
    std::ranges::for_each(symmetry.orbit({x, y}), join_in(phase));
  }
  return parts.labels();
}

}  // namespace

std::vector<Shortcut> shortcuts_of(const SearchOptions& options) {
  std::vector<Shortcut> shortcuts;
  for (const Integer& prime : prime_factors(options.period, [] {})) {
    const std::int64_t laps = prime.get_si();
    if (options.dx % laps == 0 && options.dy % laps == 0 &&
        options.period / laps % background_period(options.rule) == 0) {
      shortcuts.push_back({options.period / laps, {options.dx / laps, options.dy / laps}});
    }
  }
  return shortcuts;
}

Phases without_bystanders(const Phases& phases, const SearchOptions& options,
                          const BoxSymmetry& symmetry) {
  const std::vector<int> parts = parts_of(phases, {options.dx, options.dy}, symmetry);
  const std::vector<Shortcut> shortcuts = shortcuts_of(options);
  std::vector<bool> is_kept(std::ranges::max(parts) + 1, true);
  const auto kept = [&] {
    Phases some(phases.size());
    auto part = parts.begin();
    for (std::size_t phase = 0; phase < phases.size(); ++phase) {
      std::ranges::copy_if(phases[phase], std::back_inserter(some[phase]),
                           [&](Cell /*cell*/) { return is_kept[*part++]; });
    }
    return some;
  };
  for (std::size_t part = is_kept.size(); part-- > 0;) {
    is_kept[part] = false;
    const Phases rest = kept();
    is_kept[part] =
        rest.front().empty() ||
        std::ranges::any_of(shortcuts, [&](const auto& shortcut) { return takes(rest, shortcut); });
  }
  return kept();
}

PhasesKey key_of(const Phases& phases, const Rule& rule) {
  std::vector<PhasesKey> keys;
  for (const Orientation m : symmetries_of(rule)) {
    for (std::size_t phase = 0; phase < phases.size(); phase += background_period(rule)) {
      Cells cells = phases[phase];
      std::ranges::transform(cells, cells.begin(), [&](Cell cell) { return image_of(cell, m); });
      sort_cells(cells);
      PhasesKey& key = keys.emplace_back();
      for (const Cell cell : cells) {
        key.emplace_back(cell.y - cells.front().y, cell.x - cells.front().x);
      }
    }
  }
  return std::ranges::min(keys);
}

}  // namespace vivace::detail::sat
