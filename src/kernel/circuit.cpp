#include "kernel/circuit.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "rule/background.hpp"

namespace vivace::detail {
namespace {

// The cells in the order in which their layers are computed.
using CellOrder = std::array<int, 9>;

std::optional<Circuit> as_totalistic(const RuleTable& table) {
  Circuit circuit{Circuit::Kind::totalistic};
  const auto counts_for = [&](unsigned cells) -> unsigned& {
    return (cells & center_bit) != 0 ? circuit.survival : circuit.birth;
  };
  for (unsigned cells = 0; cells < neighborhood_count; ++cells) {
    counts_for(cells) |= (look_up(table, cells) ? 1U : 0U)
                         << std::popcount(cells & moore_neighbors);
  }
  const RuleTable by_counts = tabulate([&](unsigned cells) {
    return (counts_for(cells) >> std::popcount(cells & moore_neighbors) & 1U) != 0;
  });
  return by_counts == table ? std::optional(circuit) : std::nullopt;
}

// Starts with the table's 512 outcomes, and merges pairs of them, one cell at a time.
Diagram diagram_in_order(const RuleTable& table, const CellOrder& order) {
  std::array<unsigned, neighborhood_count> cells{};
  std::array<std::uint8_t, neighborhood_count> signals{};
  for (unsigned index = 0; index < neighborhood_count; ++index) {
    if (index != 0) {
      cells[index] = cells[index & (index - 1)] | 0400U >> order[std::countr_zero(index)];
    }
    signals[index] = look_up(table, cells[index]) ? 1 : 0;
  }
  Diagram diagram;
  std::size_t first_signal = Diagram::constants;
  std::size_t count = neighborhood_count;
  for (const int cell : order) {
    std::vector<Diagram::Gate> gates;
    count /= 2;
    for (std::size_t index = 0; index < count; ++index) {
      const Diagram::Gate gate{signals[2 * index + 1], signals[2 * index]};
      signals[index] = gate.if_alive;
      if (gate.if_alive != gate.if_dead) {
        const auto position =
            static_cast<std::size_t>(std::ranges::find(gates, gate) - gates.begin());
        gates.resize(std::max(gates.size(), position + 1), gate);
        signals[index] = static_cast<std::uint8_t>(first_signal + position);
      }
    }
    first_signal += gates.size();
    if (!gates.empty()) {
      diagram.layers.push_back({cell, std::move(gates)});
    }
  }
  diagram.output = signals[0];
  return diagram;
}

// The order of the cells changes the diagram's size. Swapping pairs while that helps takes
// under a millisecond. The output is the last signal, so its number measures the size.
Circuit as_diagram(const RuleTable& table) {
  CellOrder order{0, 1, 2, 5, 8, 7, 6, 3, 4};
  Diagram best = diagram_in_order(table, order);
  for (bool improved = true; std::exchange(improved, false);) {
    for (std::size_t first = 0; first < order.size(); ++first) {
      for (std::size_t second = 0; second < first; ++second) {
        CellOrder other = order;
        std::swap(other[first], other[second]);
        if (Diagram trial = diagram_in_order(table, other); trial.output < best.output) {
          best = std::move(trial);
          order = other;
          improved = true;
        }
      }
    }
  }
  return {.kind = Circuit::Kind::diagram, .diagram = std::move(best)};
}

}  // namespace

CompiledRule::CompiledRule(const Rule& rule)
    : CompiledRule(stored_transition(rule, 0), stored_transition(rule, 1)) {}

CompiledRule CompiledRule::literal(const Rule& rule) { return {table_of(rule), table_of(rule)}; }

CompiledRule::CompiledRule(const RuleTable& even, const RuleTable& odd) : alternates_(even != odd) {
  if (even == life_table && !alternates_) {
    return;
  }
  const auto compile = [](const RuleTable& table) {
    const std::optional<Circuit> totalistic = as_totalistic(table);
    return totalistic ? *totalistic : as_diagram(table);
  };
  // Inverting every cell keeps a rule totalistic, so the two kinds agree.
  circuits_[0] = compile(even);
  circuits_[1] = alternates_ ? compile(odd) : circuits_[0];
}

}  // namespace vivace::detail
