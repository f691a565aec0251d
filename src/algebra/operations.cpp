// Moving, cutting, turning and combining patterns. The work is in pattern/tree_algebra.hpp.
#include <fmt/format.h>

#include <array>
#include <utility>

#include "algebra/operand.hpp"
#include "pattern/tree_algebra.hpp"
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

}  // namespace

Pattern Pattern::translated(const Integer& dx, const Integer& dy, const AlgebraOptions& options,
                            const Control& control) const {
  detail::require_tree_level(std::max(detail::bit_length(dx), detail::bit_length(dy)));
  detail::Budget budget(options.memory_bytes, control);
  budget.hold(data_->cells.bytes());
  return reshaped(*this, data_->cells.translated(dx, dy, budget), [&](const Bounds& frame) {
    return Bounds{frame.x + dx, frame.y + dy, frame.width, frame.height};
  });
}

Pattern Pattern::cropped(const Bounds& region, const AlgebraOptions& options,
                         const Control& control) const {
  detail::require_region(region);
  detail::Budget budget(options.memory_bytes, control);
  budget.hold(data_->cells.bytes());
  return reshaped(*this, data_->cells.cropped(region, budget),
                  [&](const Bounds& frame) { return detail::intersection(frame, region); });
}

Pattern Pattern::transformed(Transform transform, const AlgebraOptions& options,
                             const Control& control) const {
  detail::Budget budget(options.memory_bytes, control);
  const detail::CellSet cells = detail::operand_with_states(*this, budget);
  budget.hold(cells.bytes());  // It is turned, and that copy is then moved.
  return reshaped(*this, detail::transformed(cells, transform, budget),
                  [&](const Bounds& frame) { return detail::transformed(frame, transform); });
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
  detail::Budget budget(options.memory_bytes, control);
  const detail::CellSet first = detail::operand_with_states(a, budget);
  const detail::CellSet second = detail::operand_with_states(b, budget);
  return detail::with_cell_set(a, detail::combined(first, second, operation, budget));
}

Pattern operator|(const Pattern& a, const Pattern& b) { return combine(a, b, Operation::bit_or); }

Pattern operator&(const Pattern& a, const Pattern& b) { return combine(a, b, Operation::bit_and); }

Pattern operator^(const Pattern& a, const Pattern& b) { return combine(a, b, Operation::bit_xor); }

Pattern operator-(const Pattern& a, const Pattern& b) { return combine(a, b, Operation::minus); }

}  // namespace vivace
