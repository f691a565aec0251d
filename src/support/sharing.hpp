#pragma once

#include <atomic>
#include <utility>

namespace vivace::detail::inline support {

/// Reads and changes plain words that other threads may be using. A thread that knows that it is
/// alone skips the locked instructions, which take about 20 cycles each.
struct Sharing {
  bool is_shared = false;

  template <class Word>
  static Word load(const Word& word) {
    return std::atomic_ref(const_cast<Word&>(word)).load(std::memory_order_acquire);
  }

  template <class Word>
  static void store(Word& word, Word value) {
    std::atomic_ref(word).store(value, std::memory_order_release);
  }

  /// Returns false if another thread has changed `word` since it was read as `seen`.
  template <class Word>
  [[nodiscard]] bool replace(Word& word, Word seen, Word value) const {
    if (is_shared) {
      return std::atomic_ref(word).compare_exchange_strong(seen, value, std::memory_order_acq_rel);
    }
    word = value;
    return true;
  }

  /// These two return the old value.
  template <class Word>
  Word exchange(Word& word, Word value) const {
    return is_shared ? std::atomic_ref(word).exchange(value, std::memory_order_acq_rel)
                     : std::exchange(word, value);
  }

  template <class Word>
  Word subtract(Word& word, Word amount) const {
    return is_shared ? std::atomic_ref(word).fetch_sub(amount, std::memory_order_acq_rel)
                     : std::exchange(word, word - amount);
  }
};

}  // namespace vivace::detail::inline support
