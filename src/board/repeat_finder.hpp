#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace vivace::detail::board {

/// Finds when boards repeat, by Brent's method. It compares them with a saved copy, which is
/// renewed each time that the generation has doubled. All the words are compared, so a match is a
/// proof.
template <class Word>
class RepeatFinder {
 public:
  /// Prepares for another run, keeping the copy's memory.
  void reset() { period_ = landmark_generation_ = 0; }

  /// `generation` must be above 0, and must rise from call to call.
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

  /// How many of the next `generations` can be skipped, because they are whole periods.
  [[nodiscard]] std::int64_t skippable(std::int64_t generations) const {
    return period_ != 0 ? generations / period_ * period_ : 0;
  }

 private:
  std::int64_t period_ = 0;
  std::int64_t landmark_generation_ = 0;
  std::vector<Word> landmark_;
};

}  // namespace vivace::detail::board
