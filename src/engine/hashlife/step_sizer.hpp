#pragma once

#include <optional>

#include "engine/hashlife/worker.hpp"

namespace vivace::detail::engine::hashlife {

/// Chooses the length of each of HashLife's steps. A step's number of generations is a power of
/// two, unless it is under 16, which is the number that the vector code advances at a time.
///
/// The cells can be read only between steps, so a step should take about a second. Keeping the
/// steps that short costs little. Two steps need the same full results as one step of twice the
/// length, and only their short results are extra (node_task.hpp defines both kinds). But if short
/// results are much of the work, the steps are made longer, even if each then takes over a second.
class StepSizer {
 public:
  /// What the present step has taken so far.
  struct Cost {
    double seconds = 0;
    Work work;
  };

  /// No step is longer than `limit`. `scale` is the side of a cell in bits: see
  /// `state_squares.hpp`.
  StepSizer(std::optional<Integer> limit, int scale)
      : limit_(std::move(limit)),
        base_generations_(full_base_generations / scale),
        longest_step_(std::min<Integer>(first_step, limit_.value_or(first_step))) {}

  /// Under a rule that `alternates`, long steps must begin at an even generation.
  [[nodiscard]] Integer next_step(Integer remaining, bool alternates, int parity) const;

  void note_step(const Integer& step, const Cost& cost);

  /// Whether to abandon a step for shorter ones. They can use the results that it has found.
  [[nodiscard]] static bool is_overdue(const Integer& step, const Cost& cost);

  /// After a step is abandoned.
  void shorten(const Integer& step);

  /// Guesses how much of the present step is done, from the time of the last step. It rises from 0
  /// towards 1.
  [[nodiscard]] double share_done(const Cost& cost) const;

 private:
  /// Shorter first steps would each cost a pass over the whole pattern, for little progress.
  static constexpr int first_step = 64;

  std::optional<Integer> limit_;
  int base_generations_;
  Integer longest_step_;
  double last_seconds_ = 0;
};

}  // namespace vivace::detail::engine::hashlife
