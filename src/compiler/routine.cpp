#include "compiler/routine.hpp"

namespace vivace::detail {
namespace {

Signal shifted(Wiring& wiring, Signal words, int left) {
  return wiring.add({.op = left > 0 ? Op::shift_left : Op::shift_right,
                     .number = static_cast<std::int16_t>(std::abs(left)),
                     .operands{words}});
}

// `side` is -1 for the western neighbours, 1 for the eastern ones, and 0 for the cells themselves.
Signal line_up(Wiring& wiring, const RoutineShape& shape, int row, int side) {
  if (side == 0 || shape.lineup == Lineup::interleaved || shape.lineup == Lineup::gathered) {
    return wiring.load(row, side * shape.lanes);
  }
  const Signal within = shifted(wiring, wiring.load(row, 0), -side);
  return shape.lineup == Lineup::window
             ? within
             : wiring.add(Op::bit_or, within, shifted(wiring, wiring.load(row, side), 63 * side));
}

}  // namespace

Netlist unrolled(const Netlist& rule, const RoutineShape& shape) {
  Wiring wiring;
  std::vector<Signal> copies(rule.size());
  for (int row = 0; row < shape.rows; ++row) {
    const bool is_mirrored = shape.mirrors && row % 2 == 1;
    for (std::size_t signal = 0; signal < rule.size(); ++signal) {
      Gate gate = rule[signal];
      for (Signal& operand : std::span(gate.operands).first(gate.arity())) {
        operand = copies[operand];
      }
      if (gate.op == Op::load) {
        const int top = row * rows_per_output(shape.lineup);
        copies[signal] =
            line_up(wiring, shape, top + (is_mirrored ? 2 - gate.row : gate.row), gate.number);
      } else if (gate.op == Op::store) {
        wiring.store(row, gate.operands[0]);
      } else {
        copies[signal] = wiring.add(gate);
      }
    }
  }
  return wiring.gates();
}

}  // namespace vivace::detail
