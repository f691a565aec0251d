#include <fmt/format.h>

#include <algorithm>

#include "objects/evolver.hpp"
#include "pattern/marks.hpp"
#include "pattern/partial_data.hpp"
#include "support/atomic_file.hpp"

namespace vivace {
namespace detail {
namespace {

Object oscillator_of(const Pattern& pattern, Task& task) {
  // A longer drawing would have more cells than a partial pattern may, at a usual size.
  constexpr std::int64_t longest_period = 10'000;
  require_no_walls(pattern, "a rotor");
  const Pattern living = without_marks(pattern);
  const World world(living, task);
  if (!world.is_two_state_plane()) {
    throw InputError("a rotor needs a two-state 3 x 3 rule, on the infinite plane");
  }
  const Cells cells = local_cells(living, task.limit_bytes(), task);
  require_partial_size(static_cast<double>(cells.size()));
  std::optional<Object> object =
      Evolver(world, task.limit_bytes()).find_object(cells, longest_period);
  if (!object || object->moves()) {
    throw InputError("only an oscillator has a rotor, and this is none of period up to 10,000");
  }
  // A drawing begins at an even generation, which matters where the background flashes.
  std::ranges::rotate(object->phases, object->phases.begin() + world.parity % world.stride);
  return *object;
}

// The cells that are alive in some phases, but not in all.
Cells changing_cells(const Object& object) {
  Cells changing;
  for (const Cells& phase : object.phases) {
    std::ranges::set_symmetric_difference(phase, object.phases.front(),
                                          std::back_inserter(changing), {}, reading_order,
                                          reading_order);
  }
  sort_cells(changing);
  changing.erase(std::unique(changing.begin(), changing.end()), changing.end());
  return changing;
}

}  // namespace
}  // namespace detail

std::string rotor(const Pattern& oscillator, std::optional<std::int64_t> margin,
                  const Control& control) {
  using namespace detail;
  if (margin.value_or(0) < 0) {
    throw InputError("the margin cannot be negative");
  }
  Task task(control);
  const Object object = oscillator_of(oscillator, task);
  const Cells changing = changing_cells(object);
  if (changing.empty()) {
    throw InputError("no cell of this pattern changes against the background, so it has no rotor");
  }
  const Box inner = box_of(changing);
  const Box own = box_of(object.phases.front());
  const auto usual =
      std::max<std::int64_t>({4, inner.least.x - own.least.x, inner.least.y - own.least.y,
                              own.most.x - inner.most.x, own.most.y - inner.most.y});
  const Box box = inner.grown(std::min(margin.value_or(usual), PartialPattern::max_cells));
  require_partial_size(box.area() * static_cast<double>(object.period() + 1));

  const auto holds = [](const Cells& cells, Cell cell) {
    return std::ranges::binary_search(cells, reading_order(cell), {}, reading_order);
  };
  std::string text = fmt::format("!Rule: {}\n", without_marks(oscillator).rule().name());
  for (std::int64_t time = 0; time <= object.period(); ++time) {
    text += time == 0 ? "" : "\n";
    box.for_each([&](Cell cell) {
      const bool is_alive = holds(object.phases[time % object.period()], cell);
      text += !holds(changing, cell) ? '=' : is_alive ? 'O' : '.';
      text += cell.x == box.most.x ? "\n" : "";
    });
  }
  return text;
}

void save_rotor(const Pattern& oscillator, const std::filesystem::path& path,
                std::optional<std::int64_t> margin, const Control& control) {
  detail::AtomicFile::save(path, rotor(oscillator, margin, control));
}

}  // namespace vivace
