// Moving, cutting, turning and combining patterns. The work is in pattern/tree_algebra.hpp.
#include <fmt/format.h>

#include <array>
#include <utility>

#include "algebra/operand.hpp"
#include "algebra/seams.hpp"
#include "pattern/marks.hpp"
#include "pattern/tree_algebra.hpp"
#include "rule/rule_text.hpp"
#include "support/text.hpp"

namespace vivace {
namespace {

// The pattern with other cells. The rectangle of its input goes with them, unless a grid is its
// frame.
Pattern reshaped(const Pattern& pattern, const detail::CellSet& cells, const auto& reshape) {
  detail::PatternData data = detail::PatternAccess::data(pattern);
  data.cells = cells;
  const bool has_rectangle = data.rectangle && data.topology == Topology();
  data.rectangle = has_rectangle ? std::optional(reshape(pattern.frame())) : std::nullopt;
  return detail::make_pattern(std::move(data));
}

// Whether it has nothing that a combination could lose, so that it can begin a sum.
bool is_blank(const Pattern& pattern) {
  return pattern.rule() == Rule() && pattern.topology() == Topology() && pattern.empty();
}

}  // namespace

Rule detail::algebra::shared_rule(const Pattern& first, const Pattern& second) {
  if (first.rule() == second.rule() || data_of(first.rule()).base == second.rule() ||
      is_blank(second)) {
    return first.rule();
  }
  if (data_of(second.rule()).base == first.rule() || is_blank(first)) {
    return second.rule();
  }
  throw InputError(fmt::format("the patterns have different rules, {} and {}; give both the same",
                               quoted_rule(first.rule().name()),
                               quoted_rule(second.rule().name())));
}

void detail::algebra::throw_other_background(const Rule& rule) {
  throw InputError(fmt::format(
      "under {} the background flashes, and it is alive in only one of the patterns; advance one "
      "of them by a generation",
      quoted_rule(rule.name())));
}

Pattern Pattern::translated(const Integer& dx, const Integer& dy, const AlgebraOptions& options,
                            const Control& control) const {
  detail::require_tree_level(std::max(detail::bit_length(dx), detail::bit_length(dy)));
  compute_marks(control);
  detail::Task task(control, {.memory_bytes = options.memory_bytes});
  task.hold(data_->cells.bytes());
  return reshaped(*this, data_->cells.translated(dx, dy, task), [&](const Bounds& frame) {
    return Bounds{frame.x + dx, frame.y + dy, frame.width, frame.height};
  });
}

Pattern Pattern::cropped(const Bounds& region, const AlgebraOptions& options,
                         const Control& control) const {
  detail::require_region(region);
  compute_marks(control);
  detail::Task task(control, {.memory_bytes = options.memory_bytes});
  task.hold(data_->cells.bytes());
  return reshaped(*this, data_->cells.cropped(region, task),
                  [&](const Bounds& frame) { return detail::intersection(frame, region); });
}

Pattern Pattern::transformed(Transform transform, const AlgebraOptions& options,
                             const Control& control) const {
  const Topology grid = detail::algebra::transformed(topology(), transform);
  compute_marks(control);
  detail::Task task(control, {.memory_bytes = options.memory_bytes});
  const detail::CellSet cells = detail::algebra::operand_with_states(*this, task);
  task.hold(cells.bytes());  // It is turned, and that copy is then moved.
  const detail::CellSet turned = detail::transformed(cells, transform, task);
  if (grid == Topology()) {
    return reshaped(*this, turned,
                    [&](const Bounds& frame) { return detail::transformed(frame, transform); });
  }
  // The origin is half a cell from the middle of an even side.
  const Bounds from = detail::transformed(detail::grid_bounds(topology()), transform);
  const Bounds to = detail::grid_bounds(grid);
  detail::PatternData data = *data_;
  data.cells = turned.translated(to.width == 0 ? Integer(0) : Integer(to.x - from.x),
                                 to.height == 0 ? Integer(0) : Integer(to.y - from.y), task);
  data.topology = grid;
  data.rectangle.reset();
  return detail::make_pattern(std::move(data));
}

Operation operation_named(std::string_view name) {
  // In the order of Operation.
  constexpr std::array names{"or", "and", "xor", "minus"};
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (detail::equals_any_case(name, names[index])) {
      return static_cast<Operation>(index);
    }
  }
  throw InputError(fmt::format("unknown operation {}; the operations are or, and, xor and minus",
                               detail::quote(name)));
}

Pattern combine(const Pattern& a, const Pattern& b, Operation operation,
                const AlgebraOptions& options, const Control& control) {
  detail::PatternData data = detail::PatternAccess::data(a);
  data.rule = detail::algebra::shared_rule(a, b);
  if (b.topology() != Topology() && b.topology() != a.topology()) {
    throw InputError(fmt::format("the second pattern has the grid {}, and the first {}",
                                 b.topology().name(),
                                 a.topology() == Topology() ? "none" : a.topology().name()));
  }
  if (is_blank(a) && data.rule != a.rule()) {
    data.generation = b.generation();  // Under B0 it says what the cells mean.
  } else if (!is_blank(b) && detail::is_inverted(a) != detail::is_inverted(b)) {
    detail::algebra::throw_other_background(data.rule);
  }
  a.compute_marks(control);
  b.compute_marks(control);
  detail::Task task(control, {.memory_bytes = options.memory_bytes});
  const detail::CellSet first = detail::algebra::operand_with_states(a, task);
  const detail::CellSet second = detail::algebra::operand_with_states(b, task);
  data.cells = detail::has_marks(data.rule)
                   ? detail::combined_with_marks(first, second, operation, task)
                   : detail::combined(first, second, operation, task);
  data.metadata = {};
  return detail::make_pattern(std::move(data));
}

Pattern operator|(const Pattern& a, const Pattern& b) { return combine(a, b, Operation::bit_or); }

Pattern operator&(const Pattern& a, const Pattern& b) { return combine(a, b, Operation::bit_and); }

Pattern operator^(const Pattern& a, const Pattern& b) { return combine(a, b, Operation::bit_xor); }

Pattern operator-(const Pattern& a, const Pattern& b) { return combine(a, b, Operation::minus); }

}  // namespace vivace
