#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/states/bytes.hpp"
#include "engine/states/range_plan.hpp"
#include "kernel/circuit.hpp"
#include "support/page_array.hpp"

namespace vivace::detail::engine::states {

/// Steps a rectangle of cells, at a byte each, by one generation. It takes any rule that the
/// two-state kernels do not. Each thread needs its own stepper.
class alignas(64) StateStepper {
 public:
  explicit StateStepper(const kernel::CompiledRule& rule);

  /// Another stepper for the same rule.
  [[nodiscard]] StateStepper twin() const { return {rule_, plan_}; }

  /// The side of the squares that it steps best. Smaller ones would be mostly margin.
  [[nodiscard]] int best_side() const;

  /// About how much memory it takes to step a square of that side.
  [[nodiscard]] std::size_t bytes() const;

  /// Returns a buffer of zeros for `area` and for a margin of the rule's reach. The caller fills in
  /// the cells, which must all lie in `live`, if that is given.
  Bytes begin(const Box& area, const std::optional<Box>& live = {});

  /// As in a RangePlan. It is nothing for a rule whose cells are not worth boxing in.
  [[nodiscard]] std::optional<int> birth_reach() const;

  /// The next state of that area, which lasts until the next `begin`. `parity` is the generation's.
  ConstBytes step(int parity);

  /// The smallest box around the cells that the step changed. With `counts_live`, it also holds
  /// every cell that was or is alive.
  [[nodiscard]] Box changes(bool counts_live) const;

  /// The smallest box around the cells of the area that are not dead after the step.
  [[nodiscard]] Box live_cells() const;

 private:
  StateStepper(const kernel::CompiledRule& rule, std::shared_ptr<const RangePlan> plan);

  /// Two-state rules run on bits, and never come here.
  void step_family(const TwoStateRule& /*rule*/, int /*parity*/) {}
  void step_family(const GenerationsRule& rule, int parity);
  void step_family(const RuleTree& tree, int parity);
  void step_family(const RangeRule& rule, int parity);
  [[nodiscard]] kernel::RangeWindow range_window(bool is_weighed, std::uint8_t* lives) const;
  void count_square(const RangeRule& rule, int parity);
  [[nodiscard]] Box differences(const PageArray<std::uint8_t>& before, bool counts_live) const;
  void count(const RangeRule& rule, std::span<const kernel::Tap> taps, int parity,
             std::uint8_t* lives);

  [[nodiscard]] Bytes view(PageArray<std::uint8_t>& buffer) const {
    return {buffer.data(), stride_, {area_.least.x - reach_, area_.least.y - reach_}};
  }
  [[nodiscard]] std::size_t window_bytes() const { return stride_ * area_.grown(reach_).height(); }

  kernel::CompiledRule rule_;
  std::shared_ptr<const RangePlan> plan_;
  int reach_;
  Box area_ = empty_box;
  Box live_ = empty_box;
  std::ptrdiff_t stride_ = 0;
  /// These are all laid out as the area and its margin.
  PageArray<std::uint8_t> cells_;
  PageArray<std::uint8_t> weights_;
  PageArray<std::uint8_t> next_;
  PageArray<std::uint8_t> odd_next_;
  PageArray<std::uint8_t> row_sums_;
  PageArray<std::uint64_t> scratch_;
  std::vector<const void*> tapped_;
};

}  // namespace vivace::detail::engine::states
