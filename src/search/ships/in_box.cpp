#include "search/ships/in_box.hpp"

#include <algorithm>

#include "search/phases.hpp"
#include "support/named.hpp"

namespace vivace::detail::search::ships {

ShipsInBox::ShipsInBox(const SearchOptions& options) : options_(options) {
  if (options.dx != 0 || options.dy >= 0 || options.period > longest_period || options.count != 1 ||
      options.minimize || !has_strips(options.rule)) {
    return;
  }
  ShipRequest request{.rule = options.rule,
                      .speed = {static_cast<int>(-options.dy), static_cast<int>(options.period)}};
  std::int64_t width = options.width;
  if (const Form form = entry_named(named_forms, "symmetry", options.symmetry).form;
      form != Form::asymmetric) {
    request.form = form;
  } else {
    // A box moves with its ship, which may sway. An edge gains at most a cell a generation, and one
    // extreme of the sway follows the other within half a period.
    width += options.period / 2;
  }
  request.width = static_cast<int>(std::min<std::int64_t>(width, Topology::max_side));
  search_.emplace(request, options.memory_bytes);
}

std::optional<Object> ShipsInBox::run(std::uint64_t work, Task& task) {
  if (!search_) {
    return std::nullopt;
  }
  const std::uint64_t end = search_->work() + work;
  Task turn(task, [&] { return search_->work() >= end; });
  std::optional<Object> ship;
  const bool has_ended = turn.completes([&] {
    while (!ship && search_->find_ship(turn, [] {})) {
      ship = if_it_fits(search_->ships().back(), task);
      // The strip's other ships are longer, as a rule.
      search_->leave_strip();
    }
  });
  if (has_ended || turn.reason() == Reason::memory) {
    has_proved_none_ = search_->has_proved_none();
    search_.reset();
  }
  return ship;
}

std::optional<Object> ShipsInBox::if_it_fits(const Pattern& ship, Task& task) const {
  Object object{{}, {0, options_.dy}};
  const std::vector<Pattern> phases = fitting_phases(ship, options_, task);
  for (const Pattern& phase : phases) {
    object.phases.push_back(phase.cells());
  }
  return phases.empty() ? std::nullopt : std::optional(object);
}

}  // namespace vivace::detail::search::ships
