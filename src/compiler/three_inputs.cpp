// Rewrites a netlist with gates of three inputs, which AVX-512 runs in one instruction each. The
// method is the one that maps logic to the lookup tables of an FPGA. A cut of a gate is a set of
// earlier signals that determine its result. Any cut of up to three signals can become one gate.
#include <absl/container/inlined_vector.h>

#include <algorithm>

#include "compiler/routine.hpp"

namespace vivace::detail::compiler {
namespace {

struct Cut {
  // In rising order.
  std::array<Signal, 3> leaves{};
  std::size_t size = 0;

  [[nodiscard]] std::span<const Signal> signals() const { return {leaves.data(), size}; }
};

using Cuts = absl::InlinedVector<Cut, 8>;

void add_unions(const Cuts& firsts, const Cuts& seconds, Cuts& cuts) {
  for (const Cut& first : firsts) {
    for (const Cut& second : seconds) {
      std::array<Signal, 6> all{};
      const auto size = static_cast<std::size_t>(
          std::ranges::set_union(first.signals(), second.signals(), all.begin()).out - all.begin());
      const Cut cut{{all[0], all[1], all[2]}, size};
      if (size <= cut.leaves.size() && std::ranges::count(cuts, cut.leaves, &Cut::leaves) == 0) {
        cuts.push_back(cut);
      }
    }
  }
}

std::uint8_t table_of(const Netlist& netlist, Signal signal, const Cut& cut) {
  constexpr std::array<std::uint8_t, 3> inputs{0xf0, 0xcc, 0xaa};
  for (std::size_t index = 0; index < cut.size; ++index) {
    if (cut.leaves[index] == signal) {
      return inputs[index];
    }
  }
  const Gate& gate = netlist[signal];
  return apply(gate.op, table_of(netlist, gate.operands[0], cut),
               table_of(netlist, gate.operands[1], cut));
}

// Each gate takes its cheapest cut, where a signal's cost is divided among the gates that read it.
// The readers are counted in `former`, an earlier version of the netlist with the same signals.
Netlist cover(const Netlist& netlist, const std::vector<Cuts>& cuts, const Netlist& former) {
  std::vector<float> readers(netlist.size());
  for (std::size_t signal = netlist.size(); signal-- > 0;) {
    if (readers[signal] > 0 || former[signal].op == Op::store) {
      std::ranges::for_each(former[signal].inputs(), [&](Signal input) { ++readers[input]; });
    }
  }
  std::vector<float> shares(netlist.size());
  const auto cost = [&](const Cut& cut) {
    float sum = 1;
    std::ranges::for_each(cut.signals(), [&](Signal leaf) { sum += shares[leaf]; });
    return sum;
  };
  Netlist covered = netlist;
  for (std::size_t signal = 0; signal < netlist.size(); ++signal) {
    if (netlist[signal].has_two_inputs()) {
      Cut cut = std::ranges::min(std::span(cuts[signal]).subspan(1), {}, cost);
      shares[signal] = cost(cut) / std::max(readers[signal], 1.0F);
      const std::uint8_t table = table_of(netlist, static_cast<Signal>(signal), cut);
      std::ranges::fill(std::span(cut.leaves).subspan(cut.size), cut.leaves[0]);
      covered[signal] = {.op = Op::look_up, .number = table, .operands = cut.leaves};
    }
  }
  return covered;
}

}  // namespace

Netlist with_three_inputs(const Netlist& netlist) {
  std::vector<Cuts> cuts(netlist.size());
  for (std::size_t signal = 0; signal < netlist.size(); ++signal) {
    cuts[signal].push_back({{static_cast<Signal>(signal)}, 1});
    if (const Gate& gate = netlist[signal]; gate.has_two_inputs()) {
      add_unions(cuts[gate.operands[0]], cuts[gate.operands[1]], cuts[signal]);
    }
  }
  return pruned(cover(netlist, cuts, cover(netlist, cuts, netlist)));
}

}  // namespace vivace::detail::compiler
