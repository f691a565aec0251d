#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "rule/rule_table.hpp"
#include "vivace/rule.hpp"

namespace vivace::detail {

/// Any function of the nine cells, as a reduced binary decision diagram: a list of gates, each of
/// which lets one cell choose between two earlier signals.
struct Diagram {
  /// Signals 0 and 1 are the constants, and gate i makes signal `i + 2`.
  static constexpr int constants = 2;

  /// Nine variables allow at most 1 + 2 + 4 + 8 + 16 + 32 + 64 + 12 + 2 gates.
  static constexpr int max_signals = constants + 141;

  struct Gate {
    std::uint8_t if_alive;
    std::uint8_t if_dead;

    friend bool operator==(const Gate&, const Gate&) = default;
  };

  /// The gates that ask one cell, which is numbered in reading order.
  struct Layer {
    int cell;
    std::vector<Gate> gates;
  };

  std::vector<Layer> layers;
  int output = 0;
};

/// A transition, compiled for the bit-sliced kernels in `circuits-inl.hpp`.
struct Circuit {
  enum class Kind : std::uint8_t { life, totalistic, diagram };

  Kind kind = Kind::life;
  /// For `totalistic`: bit n is set if n live neighbours give a live cell.
  unsigned birth = 0;
  unsigned survival = 0;
  Diagram diagram{};
};

/// The circuits that step a pattern: one for even generations and one for odd ones.
class CompiledRule {
 public:
  /// Steps the cells that differ from the background, as `rule/background.hpp` explains.
  explicit CompiledRule(const Rule& rule);

  /// Steps the cells themselves, even under B0. Only the dense engine can run that.
  [[nodiscard]] static CompiledRule literal(const Rule& rule);

  /// The circuit that steps from a generation of this parity. Both are of one kind.
  [[nodiscard]] const Circuit& circuit(int parity) const { return circuits_[parity & 1]; }

  /// Whether the two circuits differ.
  [[nodiscard]] bool alternates() const { return alternates_; }

 private:
  CompiledRule(const RuleTable& even, const RuleTable& odd);

  std::array<Circuit, 2> circuits_;
  bool alternates_;
};

}  // namespace vivace::detail
