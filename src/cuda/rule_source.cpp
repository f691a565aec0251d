#include "cuda/rule_source.hpp"

#include <fmt/format.h>

#include <iterator>

#include "compiler/routine.hpp"
#include "compiler/synthesis.hpp"
#include "rule/symmetry.hpp"

namespace vivace::detail::cuda {
namespace {

using compiler::Netlist;
using compiler::Op;
using compiler::Signal;

// The rows that are stepped together share their sums and shifts. A larger circuit has little to
// share, and with many rows it would be slow to compile and would outgrow the cache.
constexpr int rows_of_small_circuit = 8;
constexpr int rows_of_large_circuit = 2;
constexpr int most_gates_of_small_circuit = 50;

// The wiring of kernel/life-inl.hpp, which the rule compiler does not find.
Netlist life_netlist() {
  compiler::NetlistBuilder builder;
  const auto gate = [&](std::int16_t table, Signal a, Signal b, Signal c) {
    return builder.add({.op = Op::look_up, .number = table, .operands{a, b, c}});
  };
  const auto sum = [&](Signal a, Signal b, Signal c) {
    return std::pair{gate(0x96, a, b, c), gate(0xe8, a, b, c)};
  };
  const auto row_sum = [&](int row) {
    const std::array cells{builder.load(row, -1), builder.load(row, 0), builder.load(row, 1)};
    return sum(cells[0], cells[1], cells[2]);
  };
  const auto above = row_sum(0);
  const auto below = row_sum(2);
  const std::array cells{builder.load(1, -1), builder.load(1, 0), builder.load(1, 1)};
  const auto ones = sum(cells[0], cells[2], above.first);
  const Signal first = gate(0x3e, ones.first, below.first, cells[1]);
  const Signal second = gate(0x3d, ones.second, first, cells[1]);
  builder.store(0, gate(0xd0, gate(0x49, above.second, second, below.second), first, second));
  return builder.gates();
}

Netlist netlist_of(const RuleTable& table) {
  return table == life_table ? life_netlist() : compiler::synthesize(table);
}

// In the layout `sliced`, a load's `row` is the first index of Neighbors and its `number` the
// second.
std::string statements_for(const RuleTable& table, const Netlist& netlist, int rows) {
  const bool mirrors = table != life_table && commutes(table, mirror_y);
  const Netlist routine = compiler::with_three_inputs(
      compiler::unrolled(netlist, {compiler::NeighborLayout::sliced, 1, rows, mirrors}));
  std::string text;
  const auto out = std::back_inserter(text);
  for (std::size_t signal = 0; signal < routine.size(); ++signal) {
    const auto& [op, row, number, inputs] = routine[signal];
    if (op == Op::store) {
      fmt::format_to(out, "next[{}] = s{};\n", row, inputs[0]);
    } else if (op == Op::load) {
      fmt::format_to(out, "const Word s{} = cells[{}][{}];\n", signal, row, number);
    } else if (op == Op::ones) {
      fmt::format_to(out, "const Word s{} = ~Word{{0}};\n", signal);
    } else {
      fmt::format_to(out, "const Word s{} = gate<{}>(s{});\n", signal, number,
                     fmt::join(inputs, ", s"));
    }
  }
  return text;
}

}  // namespace

std::string rule_source(const RuleTable& even, const RuleTable& odd) {
  const Netlist netlist = netlist_of(even);
  const int rows = compiler::gate_count(netlist) <= most_gates_of_small_circuit
                       ? rows_of_small_circuit
                       : rows_of_large_circuit;
  std::string body = statements_for(even, netlist, rows);
  if (odd != even) {
    body = fmt::format("if (parity == 0) {{\n{}}} else {{\n{}}}\n", body,
                       statements_for(odd, netlist_of(odd), rows));
  }
  return fmt::format(R"(#include "advance.hpp"
namespace vivace::detail::cuda {{
struct Compiled {{
static constexpr int rows = {};
Compiled(const RuleWords&, Index) {{}}
void step(const Neighbors<rows>& cells, int parity, Word (&next)[rows]) const {{
{}}}
}};
}}
)",
                     rows, body);
}

}  // namespace vivace::detail::cuda
