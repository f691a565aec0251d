#pragma once

#include <memory>
#include <vector>

#include "engine/states/bytes.hpp"
#include "engine/states/range_plan.hpp"
#include "kernel/circuit.hpp"
#include "support/page_array.hpp"

namespace vivace::detail {

/// One generation of a rectangle of cells, at a byte each, under a rule of any family but the
/// two-state one. Each thread needs its own.
class alignas(64) StateStepper {
 public:
  explicit StateStepper(const CompiledRule& rule);

  /// Another for the same rule.
  [[nodiscard]] StateStepper twin() const { return {rule_, plan_}; }

  /// The side of the squares that it steps best. Smaller ones would be mostly margin.
  [[nodiscard]] int best_side() const;

  /// About the memory that it takes for those.
  [[nodiscard]] std::size_t bytes() const;

  /// Zeros for `area` and all that it can see, which the caller then fills in.
  Bytes begin(const Box& area);

  /// The next state of that area, which lasts until the next `begin`. `parity` is the generation's.
  ConstBytes step(int parity);

  /// The least rectangle of the cells that it changed or, if `counts_live`, that were or are alive.
  [[nodiscard]] Box changes(bool counts_live) const;

 private:
  StateStepper(const CompiledRule& rule, std::shared_ptr<const RangePlan> plan);

  /// Those run on bits, and never come here.
  void step_family(const TwoStateRule& /*rule*/, int /*parity*/) {}
  void step_family(const GenerationsRule& rule, int parity);
  void step_family(const RuleTree& tree, int parity);
  void step_family(const RangeRule& rule, int parity);
  void count(const RangeRule& rule, std::span<const Tap> taps, int parity, std::uint8_t* lives);

  [[nodiscard]] Bytes view(PageArray<std::uint8_t>& buffer) const {
    return {buffer.data(), stride_, {area_.least.x - reach_, area_.least.y - reach_}};
  }
  [[nodiscard]] std::size_t window_bytes() const { return stride_ * area_.grown(reach_).height(); }

  CompiledRule rule_;
  std::shared_ptr<const RangePlan> plan_;
  int reach_;
  Box area_ = empty_box;
  std::ptrdiff_t stride_ = 0;
  /// These are all laid out as the area and its margin.
  PageArray<std::uint8_t> cells_;
  PageArray<std::uint8_t> weights_;
  PageArray<std::uint8_t> next_;
  PageArray<std::uint8_t> odd_next_;
  PageArray<std::uint64_t> scratch_;
  std::vector<const void*> tapped_;
};

}  // namespace vivace::detail
