#pragma once

#include <array>
#include <memory>

#include "compiler/machine_code.hpp"
#include "rule/rule_table.hpp"
#include "vivace/rule.hpp"

namespace vivace::detail::kernel {

/// A two-state rule as a circuit of logic gates, for the kernels that were in use when it was made.
/// Life's circuit is built into the kernels, in `life-inl.hpp`. Any other is compiled, which takes
/// 0.4 to 3.5 ms, so each thread remembers its last few. Copies share the code.
class Circuit {
 public:
  /// Life's circuit. It allocates nothing.
  Circuit() = default;

  /// Compiles the table, even if it is Life's.
  explicit Circuit(const RuleTable& table);

  /// The same circuit, run by the interpreter instead of as machine code.
  [[nodiscard]] Circuit interpreted() const;

  [[nodiscard]] bool is_life() const { return routines_ == nullptr; }
  [[nodiscard]] bool is_machine_code() const { return is_life() || code_ != nullptr; }

  /// The time that it takes to step a vector of cells, where a gate of two inputs takes 1.
  [[nodiscard]] int cost() const;

  /// Must not be called if `is_life()`.
  void run(compiler::NeighborLayout layout, const compiler::Sweep& sweep) const;

 private:
  struct Routines;

  std::shared_ptr<const Routines> routines_;
  const compiler::MachineCode* code_ = nullptr;
};

/// The circuits that step a pattern: one for even generations and one for odd ones.
class CompiledRule {
 public:
  /// Steps the cells that differ from the background, as `rule/background.hpp` explains.
  /// This and `literal` throw InputError unless the rule `is_two_state`.
  explicit CompiledRule(const Rule& rule);

  /// Steps the cells themselves, even under B0. Only the dense engine can run that.
  [[nodiscard]] static CompiledRule literal(const Rule& rule);

  /// Takes a rule of any family, and treats B0 as the constructor or as `literal` does. Among the
  /// other families only Generations has a circuit, which steps the cells in state 1.
  [[nodiscard]] static CompiledRule of_any_family(const Rule& rule, bool is_literal = false);

  [[nodiscard]] const Rule& rule() const { return rule_; }
  [[nodiscard]] bool is_literal() const { return is_literal_; }

  /// The circuit that steps from a generation of this parity. Both are Life's, or neither is.
  [[nodiscard]] const Circuit& circuit(int parity) const { return circuits_[parity & 1]; }

  /// Whether even and odd generations step differently.
  [[nodiscard]] bool alternates() const { return alternates_; }

 private:
  CompiledRule(Rule rule, const RuleTable& even, const RuleTable& odd);

  Rule rule_;
  std::array<Circuit, 2> circuits_;
  bool alternates_;
  bool is_literal_ = false;
};

}  // namespace vivace::detail::kernel
