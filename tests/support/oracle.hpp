// The obvious Life, on a set of cells, which judges every engine.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <random>
#include <vector>

#include "vivace/vivace.hpp"

namespace vivace::testing {

/// The pattern's live cells after `generations`, in reading order, as Golly stores them.
std::vector<Cell> oracle(const Pattern& pattern, int generations);

/// Whether `universe` holds exactly `expected`, and agrees on the population and bounds.
::testing::AssertionResult holds(const Universe& universe, const std::vector<Cell>& expected);

/// Runs `check` with each vector target that this processor has.
void on_every_target(const std::function<void()>& check);

/// Whether this build turns rules into machine code for the target that is in use.
bool compiles_rules();

/// Seeded, so that a failure repeats.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : generator_(seed) {}

  /// From `least` to `most`.
  int roll(int least, int most) {
    return least + static_cast<int>(generator_() % static_cast<unsigned>(most - least + 1));
  }

  Pattern soup(int width, int height) { return Pattern(Soup{width, height, generator_(), 0.4}); }

 private:
  std::mt19937_64 generator_;
};

/// `cells`, where they are, with the rule and grid of `model`.
Pattern placed_like(const Pattern& model, const std::vector<Cell>& cells);

/// The cells of `pattern`, moved, on the infinite plane.
Pattern moved(const Pattern& pattern, std::int64_t east, std::int64_t south);

}  // namespace vivace::testing
