#pragma once

#include <cstdint>

#include "pattern/row_source.hpp"
#include "vivace/pattern.hpp"

namespace vivace::detail::inline pattern {

/// The cells of a soup. Each word is a pure function of the seed, its row and its column, so any
/// part can be made on its own, and a smaller soup is the corner of a larger one.
///
/// Users keep seeds, so this function can never change.
class SoupRows final : public RowSource {
 public:
  /// Throws InputError for a size or density out of range.
  explicit SoupRows(const Soup& soup);

  [[nodiscard]] std::size_t bytes() const override { return 0; }

 private:
  void fill(std::int64_t y, std::int64_t first_word, std::span<std::uint64_t> words) const override;
  [[nodiscard]] std::uint64_t word_at(std::uint64_t counter) const;

  std::uint64_t key_;
  /// The density, in units of 2^-32.
  std::uint64_t threshold_ = 0;
};

}  // namespace vivace::detail::inline pattern
