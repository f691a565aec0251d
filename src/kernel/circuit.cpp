#include "kernel/circuit.hpp"

#include <algorithm>
#include <climits>
#include <deque>

#include "compiler/count_circuit.hpp"
#include "compiler/synthesis.hpp"
#include "kernel/kernels.hpp"
#include "rule/background.hpp"
#include "rule/symmetry.hpp"

namespace vivace::detail::kernel {
namespace {

constexpr int life_gates = 17;

// The interpreter reads each gate's inputs from memory, and stores its result.
constexpr int interpreter_slowdown = 4;

// Enough for a program that goes back and forth between some rules. Each takes a few pages.
constexpr std::size_t remembered_circuits = 16;

// A loop over several rows is worth its time to compile only if neighbouring rows share many gates.
std::vector<compiler::Loop> loops_for(const compiler::Netlist& rule, compiler::RoutineShape shape) {
  const compiler::Loop single{shape, compiler::unrolled(rule, shape)};
  shape.rows = 2;
  if (shape.layout == compiler::NeighborLayout::gathered ||
      4 * compiler::gate_count(compiler::unrolled(rule, shape)) >
          7 * compiler::gate_count(single.routine)) {
    return {single};
  }
  shape.rows = compiler::most_loop_rows;
  return {{shape, compiler::unrolled(rule, shape)}, single};
}

}  // namespace

struct Circuit::Routines {
  explicit Routines(const RuleTable& rule) : table(rule) {
    const compiler::Netlist netlist = compiler::synthesize(table);
    const RuleTable swapped =
        tabulate([&](unsigned cells) { return look_up(table, oriented(cells, diagonal_mirror)); });
    const compiler::Netlist transposed = swapped == table ? netlist : compiler::synthesize(swapped);
    // It serves only the machine code, since the interpreter has no gates of three inputs.
    const std::optional<compiler::Netlist> counting =
        target->instruction_set == compiler::InstructionSet::avx512 ? compiler::count_circuit(table)
                                                                    : std::nullopt;
    compiler::Loops loops;
    for (std::size_t layout = 0; layout < compiler::layout_count; ++layout) {
      const auto kind = static_cast<compiler::NeighborLayout>(layout);
      const bool is_sliced = kind == compiler::NeighborLayout::sliced;
      loops[layout] = loops_for(is_sliced ? transposed : netlist,
                                {kind, static_cast<int>(target->lanes), 1,
                                 commutes(table, is_sliced ? mirror_x : mirror_y)});
      // The interpreter's registers are in memory, so it has as many as it needs.
      programs[layout] =
          compiler::allocate_registers(loops[layout].back().routine, {INT_MAX, true});
      if (const auto& [shape, routine] = loops[layout].front(); is_sliced) {
        gates_per_row = 1 + compiler::gate_count(routine) / shape.rows;
      }
      if (counting) {
        loops[layout] = loops_for(*counting, {kind, static_cast<int>(target->lanes), 1, false});
      }
    }
    code = compiler::MachineCode::load(compiler::assemble(loops, target->instruction_set));
  }

  RuleTable table;
  const Kernels* target = &kernels();
  std::array<compiler::Program, compiler::layout_count> programs;
  int gates_per_row = 0;
  std::unique_ptr<compiler::MachineCode> code;
};

Circuit::Circuit(const RuleTable& table) {
  thread_local std::deque<std::shared_ptr<const Routines>> remembered;
  const auto found = std::ranges::find_if(remembered, [&](const auto& known) {
    return known->table == table && known->target == &kernels();
  });
  routines_ = found != remembered.end()
                  ? *found
                  : remembered.emplace_front(std::make_shared<const Routines>(table));
  remembered.resize(std::min(remembered.size(), remembered_circuits));
  code_ = routines_->code.get();
}

Circuit Circuit::interpreted() const {
  Circuit copy = *this;
  copy.code_ = nullptr;
  return copy;
}

int Circuit::cost() const {
  if (is_life()) {
    return life_gates;
  }
  return routines_->gates_per_row * (is_machine_code() ? 1 : interpreter_slowdown);
}

void Circuit::run(compiler::NeighborLayout layout, const compiler::Sweep& sweep) const {
  if (code_ != nullptr) {
    code_->run(layout, sweep);
  } else {
    routines_->target->interpret(routines_->programs[static_cast<std::size_t>(layout)], layout,
                                 sweep);
  }
}

CompiledRule::CompiledRule(const Rule& rule)
    : CompiledRule(rule, stored_transition(rule, 0), stored_transition(rule, 1)) {}

CompiledRule CompiledRule::literal(const Rule& rule) {
  CompiledRule compiled(rule, table_of(rule), table_of(rule));
  compiled.is_literal_ = true;
  return compiled;
}

CompiledRule CompiledRule::of_any_family(const Rule& rule, bool is_literal) {
  is_literal = is_literal || data_of(rule).is_literal;
  if (is_two_state(rule)) {
    return is_literal ? literal(rule) : CompiledRule(rule);
  }
  const auto* generations = std::get_if<GenerationsRule>(&data_of(rule).family);
  const RuleTable& table = generations != nullptr ? generations->table : life_table;
  CompiledRule compiled(rule, table, table);
  compiled.is_literal_ = is_literal;
  compiled.alternates_ = !is_literal && background_of(rule) == Background::flashing;
  return compiled;
}

CompiledRule::CompiledRule(Rule rule, const RuleTable& even, const RuleTable& odd)
    : rule_(std::move(rule)), alternates_(even != odd) {
  if (even != life_table || alternates_) {
    circuits_ = {Circuit(even), Circuit(odd)};
  }
}

}  // namespace vivace::detail::kernel
