// A gate of three inputs is half of a full adder. So two gates sum a row, and four more sum three
// rows. That gives the lowest bit of the count of all nine cells, and three bits that add up to its
// number of pairs, from 0 to 4. One gate on those three can test for any set of such numbers.
//
// The search tries each two such tests. With the lowest bit and the cell itself, they make four
// signals, and any function of four signals takes at most three gates. A signal is represented by
// the set of cases in which it is 1, where a case is a count and the cell's state.
#include "compiler/count_circuit.hpp"

#include <array>
#include <bit>
#include <span>
#include <vector>

namespace vivace::detail::compiler {
namespace {

// Bit `2 * count + is_alive`.
using Cases = std::uint32_t;

constexpr Cases live_cells = 0xaaaaa;
constexpr Cases odd_counts = 0xccccc;
constexpr int most_pairs = 4;

struct Wire {
  Signal signal;
  Cases cases;
};

using Wires = std::array<Wire, 3>;
using Four = std::array<Wire, 4>;

// The cases that must come out alive, and those that must come out dead.
struct Goal {
  Cases alive;
  Cases dead;

  [[nodiscard]] Goal within(Cases cases) const { return {alive & cases, dead & cases}; }
  [[nodiscard]] bool is_mixed() const { return alive != 0 && dead != 0; }
};

Cases where(const Wire& wire, bool is_set) { return is_set ? wire.cases : ~wire.cases; }

Cases cases_of_entry(const Wires& inputs, int entry) {
  return where(inputs[0], (entry & 4) != 0) & where(inputs[1], (entry & 2) != 0) &
         where(inputs[2], (entry & 1) != 0);
}

class Search {
 public:
  explicit Search(NetlistBuilder& builder) : builder_(builder) {}

  // The gates that a failed attempt has made are never used, so they are pruned.
  std::optional<Wire> solve(const Goal& goal, const Four& wires, int gates) {
    for (std::size_t index = 0; index < wires.size(); ++index) {
      const Wire& first = wires[index];
      const Wires others{wires[(index + 1) % 4], wires[(index + 2) % 4], wires[(index + 3) % 4]};
      const std::optional<Wire> found = gates == 1   ? gate(goal, others)
                                        : gates == 2 ? chain(goal, wires, others)
                                                     : choice(goal, first, others);
      if (found) {
        return found;
      }
    }
    return std::nullopt;
  }

 private:
  std::optional<Wire> gate(const Goal& goal, const Wires& inputs) {
    std::int16_t table = 0;
    Cases cases = 0;
    for (int entry = 0; entry < 8; ++entry) {
      const Cases own = cases_of_entry(inputs, entry);
      if (goal.within(own).is_mixed()) {
        return std::nullopt;
      }
      if ((goal.alive & own) != 0) {
        table = static_cast<std::int16_t>(table | 1 << entry);
        cases |= own;
      }
    }
    return Wire{builder_.add({.op = Op::look_up,
                              .number = table,
                              .operands{inputs[0].signal, inputs[1].signal, inputs[2].signal}}),
                cases};
  }

  // A gate on another gate and two wires. Wherever those two do not settle the outcome, the inner
  // gate must give it or its inverse.
  std::optional<Wire> chain(const Goal& goal, const Four& wires, const Wires& three) {
    for (int attempt = 0; attempt < 3 * 8; ++attempt) {
      const Wire& first = three[attempt / 8];
      const Wire& second = three[(attempt / 8 + 1) % 3];
      Goal inner{0, 0};
      for (int entry = 0; entry < 4; ++entry) {
        const Goal part = goal.within(where(first, entry / 2 != 0) & where(second, entry % 2 != 0));
        const bool inverts = (attempt % 8 >> entry & 1) != 0;
        if (part.is_mixed()) {
          inner.alive |= inverts ? part.dead : part.alive;
          inner.dead |= inverts ? part.alive : part.dead;
        }
      }
      if (const std::optional<Wire> found = solve(inner, wires, 1)) {
        return gate(goal, {*found, first, second});
      }
    }
    return std::nullopt;
  }

  std::optional<Wire> choice(const Goal& goal, const Wire& test, const Wires& others) {
    const std::optional<Wire> if_set = gate(goal.within(test.cases), others);
    const std::optional<Wire> if_clear = gate(goal.within(~test.cases), others);
    return if_set && if_clear ? gate(goal, {*if_set, *if_clear, test}) : std::nullopt;
  }

  NetlistBuilder& builder_;
};

struct Sum {
  Signal low;
  Signal high;
};

Sum full_adder(NetlistBuilder& builder, const std::array<Signal, 3>& bits) {
  return {builder.add({.op = Op::look_up, .number = 0x96, .operands = bits}),
          builder.add({.op = Op::look_up, .number = 0xe8, .operands = bits})};
}

// The test of whether bit n of `numbers` is set, for n pairs. `pairs` has one bit that counts
// twice, and then two that count once.
Wire test_of(NetlistBuilder& builder, const std::array<Signal, 3>& pairs, unsigned numbers) {
  unsigned table = 0;
  for (unsigned entry = 0; entry < 8; ++entry) {
    table |= (numbers >> (std::popcount(entry) + entry / 4) & 1U) << entry;
  }
  Cases cases = 0;
  for (int number = 0; number <= most_pairs; ++number) {
    cases |= (numbers >> number & 1U) * 0xfU << 4 * number;
  }
  return {builder.add(
              {.op = Op::look_up, .number = static_cast<std::int16_t>(table), .operands = pairs}),
          cases};
}

Goal goal_of(CountRule rule) {
  Goal goal{0, 0};
  for (int neighbors = 0; neighbors <= 8; ++neighbors) {
    for (const bool is_alive : {false, true}) {
      ((rule & count_bit(is_alive, neighbors)) != 0 ? goal.alive : goal.dead) |=
          Cases{1} << (2 * neighbors + (is_alive ? 3 : 0));
    }
  }
  return goal;
}

// Whether no two cases that agree on all the wires have different outcomes.
bool is_settled_by(const Goal& goal, const Four& wires) {
  for (int entry = 0; entry < 16; ++entry) {
    const Cases cases =
        cases_of_entry({wires[0], wires[1], wires[2]}, entry) & where(wires[3], entry >= 8);
    if (goal.within(cases).is_mixed()) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::optional<Netlist> count_circuit(const RuleTable& table) {
  const std::optional<CountRule> rule = count_rule_of(table);
  if (!rule) {
    return std::nullopt;
  }
  NetlistBuilder builder;
  std::array<Sum, 3> rows{};
  for (int row = 0; row < 3; ++row) {
    rows[row] =
        full_adder(builder, {builder.load(row, -1), builder.load(row, 1), builder.load(row, 0)});
  }
  const Sum ones = full_adder(builder, {rows[0].low, rows[1].low, rows[2].low});
  const Sum twos = full_adder(builder, {rows[0].high, rows[1].high, rows[2].high});
  // A test's inverse would serve no better, so none holds the last number.
  std::vector<Wire> tests;
  for (unsigned numbers = 1; numbers < 1U << most_pairs; ++numbers) {
    tests.push_back(test_of(builder, {twos.high, twos.low, ones.high}, numbers));
  }
  const Goal goal = goal_of(*rule);
  std::vector<Four> choices;
  for (const Wire& first : tests) {
    for (const Wire& second : std::span<const Wire>(tests.data(), &first)) {
      const Four wires{first, second, {ones.low, odd_counts}, {builder.load(1, 0), live_cells}};
      if (is_settled_by(goal, wires)) {
        choices.push_back(wires);
      }
    }
  }
  for (int gates = 1; gates <= 3; ++gates) {
    for (const Four& wires : choices) {
      if (const std::optional<Wire> result = Search(builder).solve(goal, wires, gates)) {
        builder.store(0, result->signal);
        return pruned(builder.gates());
      }
    }
  }
  return std::nullopt;
}

}  // namespace vivace::detail::compiler
