#pragma once

#include <array>
#include <cstdint>

#include "rule/rule_table.hpp"
#include "vivace/rule.hpp"

namespace vivace::detail {

/// A transition, compiled for the bit-sliced kernels in `circuits-inl.hpp`.
struct Circuit {
  enum class Kind : std::uint8_t { life, totalistic };

  Kind kind = Kind::life;
  /// For `totalistic`: bit n is set if n live neighbours give a live cell.
  unsigned birth = 0;
  unsigned survival = 0;
};

/// The circuits that step a pattern: one for even generations and one for odd ones.
class Program {
 public:
  explicit Program(const Rule& rule);

  /// The circuit that steps from a generation of this parity. Both are of one kind.
  [[nodiscard]] const Circuit& circuit(int parity) const { return circuits_[parity & 1]; }

  /// Whether the two circuits differ.
  [[nodiscard]] bool alternates() const { return alternates_; }

 private:
  std::array<Circuit, 2> circuits_;
  bool alternates_ = false;
};

}  // namespace vivace::detail
