#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace vivace::detail {

/// Brent's method, on the words of some boards: the landmark is a copy, which moves on whenever the
/// run has doubled. Equal words are a proof.
template <class Word>
class RepeatFinder {
 public:
  /// For another run. The copy's memory is kept.
  void reset() { period_ = landmark_generation_ = 0; }

  /// Generations rise from call to call, and are above 0.
  void look(std::int64_t generation, std::span<const Word> words) {
    if (period_ != 0) {
      return;
    }
    if (landmark_generation_ != 0 && std::ranges::equal(words, landmark_)) {
      period_ = generation - landmark_generation_;
    } else if (generation / 2 >= landmark_generation_) {
      landmark_.assign(words.begin(), words.end());
      landmark_generation_ = generation;
    }
  }

  /// How many of the next `generations` are known to be whole repeats.
  [[nodiscard]] std::int64_t skippable(std::int64_t generations) const {
    return period_ != 0 ? generations / period_ * period_ : 0;
  }

 private:
  std::int64_t period_ = 0;
  std::int64_t landmark_generation_ = 0;
  std::vector<Word> landmark_;
};

}  // namespace vivace::detail
