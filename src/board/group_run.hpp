// Steps a batch's boards in groups.
#pragma once

#include <atomic>
#include <memory>

#include "board/group.hpp"
#include "board/repeat_finder.hpp"

namespace vivace::detail::board {

/// Boards that are stepped in the same way.
struct Section {
  /// If the boards have generations of their own, they are in that order.
  std::span<const std::size_t> numbers;
  kernel::SliceRule::Kind kind;
  /// For the kind `circuit`.
  kernel::Circuit circuit{};
  /// How many of the boards have been taken.
  std::atomic<std::size_t> taken = 0;

  [[nodiscard]] kernel::SliceRule rule() const { return {kind, &circuit}; }
};

/// One thread's work on a Section. It can pause after any generation.
class GroupRun {
 public:
  GroupRun(const BatchJob& job, Section& section, int threads);

  /// Goes on for a few milliseconds at most. Throws InputError for a bad cell.
  void work(FrameVisitor visit);

  [[nodiscard]] bool is_busy() const { return finished_ < numbers_.size(); }

  /// The work left on the current group, measured in whole boards.
  [[nodiscard]] double unfinished() const;

 private:
  bool load();
  void step();
  void show(FrameVisitor visit);

  const BatchJob& job_;
  Section& section_;
  std::unique_ptr<Group> group_;

  // The current group. Its first `finished_` boards have had their last frame.
  std::span<const std::size_t> numbers_;
  std::size_t finished_ = 0;
  std::size_t frame_ = 0;
  std::int64_t generation_ = 0;
  RepeatFinder<std::uint64_t> repeats_;
};

}  // namespace vivace::detail::board
