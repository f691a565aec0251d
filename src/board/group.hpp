// A group is some boards of a batch that are stepped together.
#pragma once

#include <memory>

#include "board/batch_job.hpp"

namespace vivace::detail::board {

class Group {
 public:
  Group() = default;
  Group(const Group&) = delete;
  Group& operator=(const Group&) = delete;
  virtual ~Group() = default;

  /// The most boards that it takes.
  [[nodiscard]] virtual std::size_t capacity() const = 0;

  /// The vectors that a generation steps.
  [[nodiscard]] virtual std::int64_t vectors() const = 0;

  /// Throws InputError for a bad cell.
  virtual void load(std::span<const std::size_t> numbers) = 0;

  virtual void step() = 0;

  /// The loaded boards from `first` up to `end`. The result is valid until the next call.
  [[nodiscard]] virtual PackedBoards boards(std::size_t first, std::size_t end) = 0;

  /// Words that are equal at two generations only if the boards from `first` on are equal.
  [[nodiscard]] virtual std::span<const std::uint64_t> words(std::size_t first) = 0;
};

/// The fastest kind of group for `count` boards, which are stepped `generations` times between two
/// frames. `job` and the rule's circuit must outlive it.
[[nodiscard]] std::unique_ptr<Group> make_group(const BatchJob& job, const kernel::SliceRule& rule,
                                                std::int64_t count, std::int64_t generations);

}  // namespace vivace::detail::board
