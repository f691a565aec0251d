// A routine has no branches, so every future use of a signal is known. When the registers run out,
// the signal that is next needed latest gives up its register (Belady's rule). With AsmJit's own
// allocator, large circuits run half as fast.
#include "compiler/program.hpp"

#include <algorithm>
#include <limits>
#include <optional>

namespace vivace::detail::compiler {
namespace {

class Allocator {
 public:
  Allocator(const Netlist& routine, const Machine& machine)
      : machine_(machine), values_(routine.size()), uses_after_(routine.size()) {
    for (std::size_t time = routine.size(); time-- > 0;) {
      for (std::size_t index = routine[time].arity(); index-- > 0;) {
        uses_after_[time][index] =
            std::exchange(values_[routine[time].operands[index]].next_use, time);
      }
    }
    for (; now_ < routine.size(); ++now_) {
      translate(routine[now_]);
    }
  }

  Program program;

 private:
  static constexpr std::size_t never = std::numeric_limits<std::size_t>::max();

  // A signal may be in a register (`held`), in memory (`home`), or in both.
  struct Value {
    std::optional<Place> held;
    std::optional<Place> home;
    std::size_t next_use = never;
    std::size_t last_use = 0;

    [[nodiscard]] Place place() const { return held ? *held : home.value_or(Place{}); }
  };

  void move(Place to, Place from) { program.instructions.push_back({Op::load, 0, to, {from}}); }

  [[nodiscard]] bool is_dead(std::size_t signal) const { return values_[signal].next_use == never; }

  void spill(std::size_t signal) {
    Value& value = values_[signal];
    if (!value.home && !is_dead(signal)) {
      // A slot is not free if the present gate is its last reader, since that gate has not run yet.
      const auto is_free = [&](std::size_t owner) {
        return is_dead(owner) && values_[owner].last_use < now_;
      };
      const auto slot = static_cast<std::uint16_t>(std::ranges::find_if(slot_owners_, is_free) -
                                                   slot_owners_.begin());
      slot_owners_.resize(std::max<std::size_t>(slot_owners_.size(), slot + 1U));
      slot_owners_[slot] = signal;
      program.spill_slots = static_cast<int>(slot_owners_.size());
      move(value.home.emplace(Place{Place::Kind::spill_slot, slot}), value.place());
    }
  }

  Place take_register(std::size_t signal) {
    const auto is_free = [&](std::size_t owner) { return is_dead(owner); };
    auto index =
        static_cast<std::uint16_t>(std::ranges::find_if(owners_, is_free) - owners_.begin());
    if (index == machine_.registers) {
      const auto next_use = [&](std::size_t owner) { return values_[owner].next_use; };
      index = static_cast<std::uint16_t>(std::ranges::max_element(owners_, {}, next_use) -
                                         owners_.begin());
    }
    if (index == owners_.size()) {
      owners_.push_back(signal);
      program.registers = index + 1;
    } else {
      spill(owners_[index]);
      values_[std::exchange(owners_[index], signal)].held.reset();
    }
    return values_[signal].held.emplace(Place{.index = index});
  }

  void fetch(Signal signal) {
    if (const Value value = values_[signal]; !value.held) {
      move(take_register(signal), value.place());
    }
  }

  // The operand that may stay in memory, if any.
  [[nodiscard]] std::optional<std::size_t> memory_operand(const Gate& gate) const {
    if (!machine_.reads_memory || gate.arity() < 2) {
      return std::nullopt;
    }
    return gate.op == Op::and_not ? 0 : gate.arity() - 1;
  }

  void translate(Gate gate) {
    if (gate.arity() == 0) {
      values_[now_].home = {gate.op == Op::load ? Place::Kind::input_row : Place::Kind::ones,
                            gate.row, gate.number};
      return;
    }
    const Gate original = gate;
    if (gate.has_two_inputs() && gate.op != Op::and_not && !values_[gate.operands[0]].held) {
      std::swap(gate.operands[0], gate.operands[1]);
    }
    // A `look_up` overwrites its first input. So that input is copied, before any operand's
    // register is freed.
    const std::size_t first = gate.op == Op::look_up ? 1 : 0;
    for (std::size_t index = first; index < gate.arity(); ++index) {
      if (index != memory_operand(gate)) {
        fetch(gate.operands[index]);
      }
    }
    Instruction instruction{gate.op, gate.number, {}, {}};
    if (gate.op == Op::look_up) {
      instruction.result = copy_for_overwriting(gate);
    }
    for (std::size_t index = 0; index < gate.arity(); ++index) {
      instruction.inputs[index] =
          index < first ? instruction.result : values_[gate.operands[index]].place();
    }
    for (std::size_t index = 0; index < gate.arity(); ++index) {
      values_[original.operands[index]].next_use = uses_after_[now_][index];
      values_[original.operands[index]].last_use = now_;
    }
    if (gate.op == Op::store) {
      move({Place::Kind::output_row, gate.row}, instruction.inputs[0]);
      return;
    }
    instruction.result = gate.op == Op::look_up ? instruction.result : take_register(now_);
    program.instructions.push_back(instruction);
  }

  Place copy_for_overwriting(const Gate& gate) {
    const Value source = values_[gate.operands[0]];
    if (source.held && uses_after_[now_][0] == never) {
      owners_[source.held->index] = now_;
      return values_[now_].held.emplace(*source.held);
    }
    const Place copy = take_register(now_);
    move(copy, source.place());
    return copy;
  }

  Machine machine_;
  std::vector<Value> values_;
  // For each operand of each gate: when that signal is read next.
  std::vector<std::array<std::size_t, 3>> uses_after_;
  std::vector<std::size_t> owners_;
  std::vector<std::size_t> slot_owners_;
  std::size_t now_ = 0;
};

}  // namespace

Program allocate_registers(const Netlist& routine, const Machine& machine) {
  return Allocator(routine, machine).program;
}

}  // namespace vivace::detail::compiler
