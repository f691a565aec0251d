#include "compiler/netlist.hpp"

#include <algorithm>
#include <optional>

namespace vivace::detail::compiler {
namespace {

Signal copy_cone(const Netlist& from, Signal signal, std::vector<std::optional<Signal>>& copies,
                 Netlist& to) {
  if (const std::optional<Signal> copy = copies[signal]) {
    return *copy;
  }
  Gate gate = from[signal];
  for (std::size_t index = 0; index < gate.arity(); ++index) {
    gate.operands[index] = copy_cone(from, gate.operands[index], copies, to);
  }
  to.push_back(gate);
  return copies[signal].emplace(static_cast<Signal>(to.size() - 1));
}

}  // namespace

Signal NetlistBuilder::add(Gate gate) {
  if (gate.has_two_inputs() && gate.op != Op::and_not && gate.operands[0] > gate.operands[1]) {
    std::swap(gate.operands[0], gate.operands[1]);
  }
  const auto [entry, is_new] = known_.try_emplace(gate, static_cast<Signal>(gates_.size()));
  if (is_new) {
    gates_.push_back(gate);
  }
  return entry->second;
}

Signal NetlistBuilder::load(int row, int number) {
  return add({Op::load, static_cast<std::uint8_t>(row), static_cast<std::int16_t>(number)});
}

void NetlistBuilder::store(int row, Signal signal) {
  add({.op = Op::store, .row = static_cast<std::uint8_t>(row), .operands{signal}});
}

Netlist pruned(const Netlist& netlist) {
  std::vector<std::optional<Signal>> copies(netlist.size());
  Netlist kept;
  for (std::size_t signal = 0; signal < netlist.size(); ++signal) {
    if (netlist[signal].op == Op::store) {
      copy_cone(netlist, static_cast<Signal>(signal), copies, kept);
    }
  }
  return kept;
}

int gate_count(const Netlist& netlist) {
  return static_cast<int>(
      std::ranges::count_if(netlist, [](const Gate& gate) { return gate.op > Op::store; }));
}

}  // namespace vivace::detail::compiler
