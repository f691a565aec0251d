#include "kernel/circuit.hpp"

#include <array>
#include <bitset>
#include <map>

#include "compiler/count_circuit.hpp"
#include "compiler/synthesis.hpp"
#include "kernel/kernels.hpp"
#include "rule/family.hpp"
#include "support/integer.hpp"
#include "support/oracle.hpp"
#include "support/page_array.hpp"

namespace vivace::testing {
namespace {

using detail::RuleTable;
using detail::compiler::NeighborLayout;
using detail::kernel::Circuit;

// Random cells, laid out for a sweep, in which each of the 512 neighbourhoods occurs.
class Specimen {
 public:
  explicit Specimen(NeighborLayout layout)
      : layout_(layout),
        lanes_(detail::kernel::kernels().lanes),
        rows_(8 * (16 / lanes_) + 7),
        input_(3 * lanes_ * (3 * rows_ + 2)) {
    for (std::size_t word = 0; word < input_.size(); ++word) {
      input_[word] = detail::mix_bits(word + 1);
    }
    std::bitset<detail::neighborhood_count> seen;
    for (std::int64_t bit = 0; bit < 64 * lanes_ * rows_; ++bit) {
      unsigned cells = 0;
      for (int cell = 0; cell < 9; ++cell) {
        const std::int64_t top = bit / (64 * lanes_) * (layout == NeighborLayout::gathered ? 3 : 1);
        cells = 2 * cells + (layout == NeighborLayout::sliced
                                 ? neighbor(cell / 3 * rows_, bit, cell % 3)
                                 : neighbor(top + cell / 3, bit % (64 * lanes_), cell % 3 - 1));
      }
      seen.set(neighborhoods_.emplace_back(cells));
    }
    EXPECT_TRUE(seen.all());
  }

  [[nodiscard]] bool agrees(const Circuit& circuit, const RuleTable& table) const {
    detail::PageArray<std::uint64_t> output(lanes_ * (rows_ + 1));
    const std::int64_t stride = 3 * lanes_ * (layout_ == NeighborLayout::sliced ? rows_ : 1);
    circuit.run(layout_, {&input_[lanes_], stride, output.data(), lanes_, rows_});
    for (std::size_t bit = 0; bit < 64 * output.size(); ++bit) {
      const bool lives = bit < neighborhoods_.size() && detail::look_up(table, neighborhoods_[bit]);
      if ((output[bit / 64] >> bit % 64 & 1U) != (lives ? 1U : 0U)) {
        return false;
      }
    }
    return true;
  }

 private:
  [[nodiscard]] unsigned neighbor(std::int64_t row, std::int64_t x, int side) const {
    if (layout_ == NeighborLayout::window && (x % 64 + side < 0 || x % 64 + side > 63)) {
      return 0;
    }
    const bool is_beside = layout_ == NeighborLayout::plain || layout_ == NeighborLayout::window;
    const std::int64_t bit = 64 * lanes_ * (3 * row + 1) + x + side * (is_beside ? 1 : 64 * lanes_);
    return input_[bit / 64] >> bit % 64 & 1U;
  }

  NeighborLayout layout_;
  std::int64_t lanes_;
  std::int64_t rows_;
  detail::PageArray<std::uint64_t> input_;
  std::vector<unsigned> neighborhoods_;
};

// A random rule, in which the neighbourhoods of one kind have one outcome.
RuleTable random_table(Dice& dice, const std::function<unsigned(unsigned)>& kind_of) {
  const int share = dice.roll(1, 9);
  std::map<unsigned, bool> outcomes;
  return detail::tabulate([&](unsigned cells) {
    return outcomes.try_emplace(kind_of(cells), dice.roll(0, 9) < share).first->second;
  });
}

std::function<unsigned(unsigned)> count_of(unsigned neighbors) {
  return [=](unsigned cells) { return std::popcount(cells & neighbors) + (cells & 0020U); };
}

unsigned least_image(unsigned cells) {
  unsigned least = cells;
  for (int image = 0; image < 8; ++image) {
    unsigned next = 0;
    for (int cell = 0; cell < 9; ++cell) {
      const int from = image % 2 == 0 ? cell % 3 * 3 + cell / 3 : (2 - cell / 3) * 3 + cell % 3;
      next |= (cells >> from & 1U) << cell;
    }
    least = std::min(least, cells = next);
  }
  return least;
}

void check_tables(const std::vector<RuleTable>& tables) {
  on_every_target([&] {
    const std::array specimens{Specimen(NeighborLayout::sliced), Specimen(NeighborLayout::plain),
                               Specimen(NeighborLayout::window),
                               Specimen(NeighborLayout::gathered)};
    for (std::size_t index = 0; index < tables.size(); ++index) {
      const Circuit fastest(tables[index]);
      ASSERT_EQ(fastest.is_machine_code(), compiles_rules());
      for (const Circuit& circuit : {fastest, fastest.interpreted()}) {
        for (const Specimen& specimen : specimens) {
          ASSERT_TRUE(specimen.agrees(circuit, tables[index])) << "table " << index;
        }
      }
    }
  });
}

void check_family(const std::function<unsigned(unsigned)>& kind_of) {
  Dice dice(21);
  std::vector<RuleTable> tables(200);
  std::ranges::generate(tables, [&] { return random_table(dice, kind_of); });
  check_tables(tables);
}

TEST(Circuits, MatchTotalisticRules) { check_family(count_of(0757)); }
TEST(Circuits, MatchHexagonalRules) { check_family(count_of(0653)); }
TEST(Circuits, MatchVonNeumannRules) { check_family(count_of(0252)); }
TEST(Circuits, MatchIsotropicRules) { check_family(least_image); }
TEST(Circuits, MatchAnyTable) { check_family(std::identity()); }

TEST(Circuits, MatchRulesThatNeedNoGate) {
  std::vector tables{RuleTable{}, detail::tabulate([](unsigned /*cells*/) { return true; })};
  for (unsigned bit = 1; bit < detail::neighborhood_count; bit *= 2) {
    for (const unsigned wanted : {0U, bit}) {
      tables.push_back(detail::tabulate([&](unsigned cells) { return (cells & bit) == wanted; }));
    }
  }
  check_tables(tables);
}

// Only AVX-512 runs gates of three inputs, so they are followed here by hand on any processor.
RuleTable table_from(const detail::compiler::Netlist& netlist) {
  return detail::tabulate([&](unsigned cells) {
    std::vector<unsigned> bits;
    for (const detail::compiler::Gate& gate : netlist) {
      unsigned index = 0;
      std::ranges::for_each(gate.inputs(), [&](auto input) { index = 2 * index + bits[input]; });
      if (gate.op == detail::compiler::Op::load) {
        bits.push_back(cells >> (7 - 3 * gate.row - gate.number) & 1U);
      } else if (gate.op == detail::compiler::Op::look_up) {
        bits.push_back(gate.number >> index & 1);
      } else {
        bits.push_back(gate.op == detail::compiler::Op::ones ? 1 : index);
      }
    }
    return bits.back() != 0;
  });
}

TEST(Circuits, KeepTheirMeaningInGatesOfThreeInputs) {
  Dice dice(22);
  for (int round = 0; round < 60; ++round) {
    const RuleTable table = random_table(dice, round % 2 == 0 ? count_of(0757) : least_image);
    EXPECT_EQ(table,
              table_from(detail::compiler::with_three_inputs(detail::compiler::synthesize(table))));
  }
}

TEST(Circuits, AreSmallForMostRulesThatOnlyCount) {
  Dice dice(23);
  int found = 0;
  for (int round = 0; round < 500; ++round) {
    const RuleTable table = random_table(dice, count_of(0757));
    if (const auto netlist = detail::compiler::count_circuit(table)) {
      ++found;
      ASSERT_EQ(table, table_from(*netlist));
      EXPECT_LE(detail::compiler::gate_count(*netlist), 11 + 4);
    }
  }
  EXPECT_GT(found, 375);
  EXPECT_FALSE(detail::compiler::count_circuit(detail::table_of(Rule("B2-a/S12"))));
}

TEST(Circuits, UseTheRulesSymmetry) {
  const auto gates = [](const char* rule) {
    const detail::compiler::Netlist netlist =
        detail::compiler::synthesize(detail::table_of(Rule(rule)));
    return detail::compiler::gate_count(
               detail::compiler::unrolled(netlist, {NeighborLayout::sliced, 1, 8, true})) /
           8;
  };
  EXPECT_LE(gates("B36/S23"), 27);
  EXPECT_LE(gates("B2/S34H"), 27);
  EXPECT_LE(gates("B2-a/S12"), 45);
}

}  // namespace
}  // namespace vivace::testing
