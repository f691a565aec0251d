#include "search/sat/bystanders.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <tuple>

#include "rule/background.hpp"
#include "support/disjoint_sets.hpp"

namespace vivace::detail::search::sat {
namespace {

// The number of each cell's part, phase after phase. A part holds all that is within two cells
// of it, all that it gives birth to, and its images under the symmetry.
std::vector<int> parts_of(const Object& object, const BoxSymmetry& symmetry) {
  const std::vector<Cells>& phases = object.phases;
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
    const Cell back = next == 0 ? object.shift : Cell{};
    box_around({x, y}, 2).for_each(join_in(phase));
    box_around({x - back.x, y - back.y}, 1).for_each(join_in(next));
    std::ranges::for_each(symmetry.orbit({x, y}), join_in(phase));
  }
  return parts.labels();
}

}  // namespace

std::vector<Recurrence> shorter_recurrences(const SearchOptions& options) {
  std::vector<Recurrence> shorter;
  Task task;
  for (const Integer& prime : prime_factors(options.period, task)) {
    const std::int64_t laps = to_int64(prime);
    if (options.dx % laps == 0 && options.dy % laps == 0 &&
        options.period / laps % background_period(options.rule) == 0) {
      shorter.push_back({options.period / laps, {options.dx / laps, options.dy / laps}});
    }
  }
  return shorter;
}

Object without_bystanders(const Object& object, const SearchOptions& options,
                          const BoxSymmetry& symmetry) {
  const std::vector<int> parts = parts_of(object, symmetry);
  const std::vector<Cells>& phases = object.phases;
  const std::vector<Recurrence> shorter = shorter_recurrences(options);
  std::vector<bool> is_kept(std::ranges::max(parts) + 1, true);
  const auto kept = [&] {
    Object some{std::vector<Cells>(phases.size()), object.shift};
    auto part = parts.begin();
    for (std::size_t phase = 0; phase < phases.size(); ++phase) {
      std::ranges::copy_if(phases[phase], std::back_inserter(some.phases[phase]),
                           [&](Cell /*cell*/) { return is_kept[*part++]; });
    }
    return some;
  };
  for (std::size_t part = is_kept.size(); part-- > 0;) {
    is_kept[part] = false;
    const std::vector<Cells> rest = kept().phases;
    is_kept[part] =
        rest.front().empty() || std::ranges::any_of(shorter, [&](const Recurrence& sooner) {
          return shift_between(shape_of(rest.front()), rest[sooner.period]) == sooner.shift;
        });
  }
  return kept();
}

}  // namespace vivace::detail::search::sat
