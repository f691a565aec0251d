#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "cuda/rules.hpp"
#include "cuda/stream.hpp"
#include "vivace/detail/device_boards.hpp"

namespace vivace::detail::cuda {

/// Boards of one size in a GPU's memory, at a bit per cell. There is room for two copies, and each
/// pass reads one and writes the other. Row y of every board lies before row y + 1 of any, so that
/// even with small boards, neighbouring threads use neighbouring words.
class Boards {
 public:
  /// All dead. No side may be 0. A board's row takes `row_words`, or as few as it can. Throws
  /// LimitError, with `what` in the message, if the GPU has too little memory.
  Boards(const Stream& stream, Shape shape, bool wraps, Rules rules, std::string_view what,
         Index row_words = 0);

  /// Reads the caller's cells, and waits for that. Returns the place in reading order of the first
  /// that is not 0 or 1, if there is one.
  [[nodiscard]] std::optional<std::int64_t> pack(const board::DeviceArray& array);
  void unpack(const board::DeviceArray& array) const;

  /// Copies rows that have the layout of these. `download` must not directly follow `pack`.
  void upload(std::span<const std::byte> rows);
  void download(std::span<std::byte> rows) const;

  /// Makes each board stop at its own generation.
  void set_last_generations(std::span<const std::int64_t> generations);

  /// Queues one pass from generation `first`, and returns its generations, which are at most
  /// `generations`.
  int advance(std::int64_t first, std::int64_t generations);

  /// Adds each board's population to its entry in `counts`, which has integers of 32 or 64 bits.
  void count(void* counts, int bits) const;

  /// These are for a single board.
  [[nodiscard]] std::uint64_t population() const;
  [[nodiscard]] std::uint64_t digest() const;

 private:
  void sum(std::string_view type, bool hashes, void* sums) const;
  [[nodiscard]] std::uint64_t total(bool hashes) const;

  Stream stream_;
  Shape shape_;
  Rules rules_;
  int window_words_;
  Kernel advance_;
  std::shared_ptr<void> memory_;
  /// The layout that a pass writes.
  Bits spare_{};
  /// The same, except after `pack`, which leaves no gaps.
  Bits cells_{};
  /// For a kernel's answer.
  unsigned long long* number_ = nullptr;
  std::shared_ptr<const std::int64_t> last_generations_;
};

}  // namespace vivace::detail::cuda
