#pragma once

#include <optional>

#include "engine/hashlife/worker.hpp"

namespace vivace::detail {

/// Chooses HashLife's steps, each a power of two or shorter than the kernel's full step.
///
/// Cells exist only between steps, so a step should take about a second. That costs little: two
/// steps need the same full results as one of twice the length, and only the short results above
/// them are extra. Where those are much of the work, steps grow however long they take.
class Pace {
 public:
  /// What the step in hand has taken so far.
  struct Cost {
    double seconds = 0;
    Work work;
  };

  /// `scale` is the side of a cell in bits, and so the number of generations that one counts as.
  Pace(std::optional<Integer> limit, int scale)
      : limit_(std::move(limit)),
        base_generations_(full_base_generations / scale),
        longest_step_(std::min<Integer>(first_step, limit_.value_or(first_step))) {}

  /// Under a rule that `alternates`, long steps must begin at an even generation.
  [[nodiscard]] Integer next_step(Integer remaining, bool alternates, int parity) const;

  void note_step(const Integer& step, const Cost& cost);

  /// Whether to abandon a step for shorter ones, which will find its results.
  [[nodiscard]] static bool is_overdue(const Integer& step, const Cost& cost);

  /// After a step is abandoned.
  void shorten(const Integer& step);

  /// A guess from the last step, which rises from 0 towards 1.
  [[nodiscard]] double share_done(const Cost& cost) const;

 private:
  /// Shorter first steps would each cost a pass over the whole pattern, for little progress.
  static constexpr int first_step = 64;

  std::optional<Integer> limit_;
  int base_generations_;
  Integer longest_step_;
  double last_seconds_ = 0;
};

}  // namespace vivace::detail
