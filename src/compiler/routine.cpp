#include "compiler/routine.hpp"

namespace vivace::detail::compiler {
namespace {

Signal shifted(NetlistBuilder& builder, Signal words, int left) {
  return builder.add({.op = left > 0 ? Op::shift_left : Op::shift_right,
                      .number = static_cast<std::int16_t>(std::abs(left)),
                      .operands{words}});
}

// `side` is -1 for the western neighbours, 1 for the eastern ones, and 0 for the cells themselves.
Signal line_up(NetlistBuilder& builder, const RoutineShape& shape, int row, int side) {
  if (shape.layout == NeighborLayout::sliced) {
    return builder.load(side + 1, row * shape.lanes);
  }
  if (side == 0 || shape.layout == NeighborLayout::gathered) {
    return builder.load(row, side * shape.lanes);
  }
  const Signal within = shifted(builder, builder.load(row, 0), -side);
  return shape.layout == NeighborLayout::window
             ? within
             : builder.add(Op::bit_or, within,
                           shifted(builder, builder.load(row, side), 63 * side));
}

}  // namespace

Netlist unrolled(const Netlist& rule, const RoutineShape& shape) {
  NetlistBuilder builder;
  std::vector<Signal> copies(rule.size());
  for (int row = 0; row < shape.rows; ++row) {
    const bool is_mirrored = shape.mirrors && row % 2 == 1;
    for (std::size_t signal = 0; signal < rule.size(); ++signal) {
      Gate gate = rule[signal];
      for (Signal& operand : std::span(gate.operands).first(gate.arity())) {
        operand = copies[operand];
      }
      if (gate.op == Op::load) {
        const int top = shape.layout == NeighborLayout::gathered ? 3 * row : row;
        copies[signal] =
            line_up(builder, shape, top + (is_mirrored ? 2 - gate.row : gate.row), gate.number);
      } else if (gate.op == Op::store) {
        builder.store(row, gate.operands[0]);
      } else {
        copies[signal] = builder.add(gate);
      }
    }
  }
  return builder.gates();
}

}  // namespace vivace::detail::compiler
