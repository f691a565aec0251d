#include "compiler/features.hpp"

#include <array>
#include <deque>

namespace vivace::detail::compiler {
namespace {

constexpr int cell_count = 9;
constexpr int center_cell = 4;

struct TwoBits {
  Signal low;
  Signal high;
};

// The four edge cells or the four corner cells of a neighbourhood, in clockwise order.
using Ring = std::array<Signal, 4>;

class FeatureMaker {
 public:
  // For B/S rules. The sum of one row serves three rows of output. The sum of two rows serves two
  // rows of output, because `unrolled` turns the circuit upside down for every other row.
  Features row_sums() && {
    std::array<TwoBits, 3> rows{};
    for (int row = 0; row < 3; ++row) {
      rows[row] = add(cell(3 * row), cell(3 * row + 2), cell(3 * row + 1));
    }
    const TwoBits ones = add(rows[1].low, rows[2].low);
    const TwoBits twos = add(rows[1].high, rows[2].high, ones.high);
    const TwoBits all_ones = add(ones.low, rows[0].low);
    const TwoBits all_twos = add(twos.low, rows[0].high, all_ones.high);
    const TwoBits fours = add(twos.high, all_twos.high);
    offer({cell(center_cell), rows[0].low, rows[0].high, ones.low, ones.high, twos.low, twos.high,
           all_ones.low, all_ones.high, all_twos.low, all_twos.high, fours.low, fours.high,
           gate(Op::bit_xor, rows[1].high, rows[2].high),
           gate(Op::bit_xor, twos.low, rows[0].high)});
    return std::move(made_);
  }

  // For hexagonal and von Neumann rules: how many of the neighbours that matter are alive.
  Features count(const RuleTable& table) && {
    std::deque<Signal> bits;
    for (int index = 0; index < cell_count; ++index) {
      const unsigned bit = 0400U >> index;
      const auto flipped = tabulate([&](unsigned cells) { return look_up(table, cells ^ bit); });
      if (index != center_cell && flipped != table) {
        bits.push_back(cell(index));
      }
    }
    offer({cell(center_cell)});
    while (!bits.empty()) {
      bits = add_all(bits);
    }
    return std::move(made_);
  }

  // For isotropic rules: features that no turn or reflection changes. They sort the 512
  // neighbourhoods into 102 cases.
  Features isotropic() && {
    const Ring edges{cell(1), cell(5), cell(7), cell(3)};
    const Ring corners{cell(0), cell(2), cell(8), cell(6)};
    const std::array<Signal, 3> first = describe(edges);
    const std::array<Signal, 3> second = describe(corners);
    const TwoBits ones = add(first[0], second[0]);
    const TwoBits twos = add(first[1], second[1], ones.high);
    const TwoBits fours = add(first[2], second[2], twos.high);
    offer({cell(center_cell), ones.low, ones.high, twos.low, twos.high, fours.low, fours.high});
    for (const Op op : {Op::bit_and, Op::bit_or, Op::bit_xor}) {
      relate(edges, corners, op);
      relate(corners, {edges[3], edges[0], edges[1], edges[2]}, op);
    }
    return std::move(made_);
  }

  Features cells() && {
    for (int index = 0; index < cell_count; ++index) {
      offer({cell(index)});
    }
    return std::move(made_);
  }

 private:
  Signal cell(int index) { return made_.builder.load(index / 3, index % 3 - 1); }
  Signal gate(Op op, Signal first, Signal second) { return made_.builder.add(op, first, second); }
  void offer(std::initializer_list<Signal> signals) {
    made_.signals.insert(made_.signals.end(), signals);
  }

  TwoBits add(Signal a, Signal b) { return {gate(Op::bit_xor, a, b), gate(Op::bit_and, a, b)}; }

  TwoBits add(Signal a, Signal b, Signal c) {
    const TwoBits first = add(a, b);
    const TwoBits second = add(first.low, c);
    return {second.low, gate(Op::bit_or, first.high, second.high)};
  }

  // Offers the lowest bit of the sum, and returns the carries.
  std::deque<Signal> add_all(std::deque<Signal> bits) {
    std::deque<Signal> carries;
    while (bits.size() > 1) {
      const bool is_full = bits.size() > 2;
      const TwoBits sum = is_full ? add(bits[0], bits[1], bits[2]) : add(bits[0], bits[1]);
      bits.erase(bits.begin(), bits.begin() + (is_full ? 3 : 2));
      bits.push_back(sum.low);
      carries.push_back(sum.high);
      offer({sum.high});
    }
    offer({bits.front()});
    return carries;
  }

  // A ring has six shapes, apart from turns. This offers features that tell them apart, and returns
  // the bits of the ring's count.
  std::array<Signal, 3> describe(const Ring& ring) {
    const TwoBits one = add(ring[0], ring[2]);
    const TwoBits other = add(ring[1], ring[3]);
    const auto [odd, bent] = add(one.low, other.low);
    const auto [one_line, all] = add(one.high, other.high);
    const Signal two = gate(Op::bit_or, bent, one_line);
    offer({odd, bent, one_line, all, two, gate(Op::bit_or, one.low, other.low),
           gate(Op::bit_or, one.high, other.high)});
    return {odd, two, all};
  }

  // Offers features that say how one ring is turned against the other. Cell i of `ring` lies
  // between cells i and i + 1 of `flanks`.
  void relate(const Ring& ring, const Ring& flanks, Op op) {
    std::array<Ring, 3> cases{};
    for (std::size_t index = 0; index < ring.size(); ++index) {
      const Signal pair = gate(op, flanks[index], flanks[(index + 1) % flanks.size()]);
      cases[0][index] = gate(Op::bit_and, ring[index], pair);
      cases[1][index] = gate(Op::and_not, ring[index], pair);
      cases[2][index] = gate(Op::and_not, pair, ring[index]);
    }
    for (const Ring& four : cases) {
      for (const Op join : {Op::bit_or, Op::bit_xor}) {
        offer({gate(join, gate(join, four[0], four[2]), gate(join, four[1], four[3]))});
      }
    }
  }

  Features made_;
};

}  // namespace

std::vector<Features> features_for(const RuleTable& table) {
  std::vector<Features> sets;
  sets.push_back(FeatureMaker().row_sums());
  sets.push_back(FeatureMaker().count(table));
  sets.push_back(FeatureMaker().isotropic());
  sets.push_back(FeatureMaker().cells());
  return sets;
}

}  // namespace vivace::detail::compiler
