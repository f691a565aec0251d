#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "vivace/pattern.hpp"

namespace vivace::detail {

/// A pattern as an edit left it. Edits are numbered from 1, in the order made.
struct Draft {
  Pattern pattern{};
  std::uint64_t edit = 0;
};

/// All that an undo brings back.
struct Moment {
  Pattern pattern{};
  Draft start{};
  /// The last edit of each generation on the way here, which begins with `start` unless memory ran
  /// short. Any generation since the first follows from the last of these before it.
  std::vector<Draft> drafts{};
  std::optional<Bounds> selection{};
};

/// The present moment, those to undo and redo, and frames from which to step back quickly.
/// To keep within its memory it forgets frames first, then moments, and then drafts.
class Past {
 public:
  Past(const Pattern& start, std::size_t memory_bytes);

  [[nodiscard]] const Moment& now() const { return now_; }
  void select(const std::optional<Bounds>& selection) { now_.selection = selection; }

  /// With `continues`, one undo takes back this change and the one before.
  void edit(const Pattern& pattern, bool continues);
  /// An earlier or later generation of the present. A series of these is one change.
  void show(const Pattern& frame);
  void begin_with(const Draft& start);

  [[nodiscard]] bool can_undo() const { return !earlier_.empty(); }
  [[nodiscard]] bool can_redo() const { return !later_.empty(); }
  void undo();
  void redo();

  /// The latest pattern that leads to an earlier `generation`, unless that is forgotten.
  [[nodiscard]] std::optional<Pattern> latest_before(const Integer& generation) const;

  [[nodiscard]] std::uint64_t edits() const { return edits_; }

 private:
  void begin_change();
  void trade(std::deque<Moment>& from, std::deque<Moment>& to);
  void thin_frames();
  void fit_in_memory();
  [[nodiscard]] std::size_t bytes() const;

  std::size_t memory_bytes_;
  Moment now_;
  std::deque<Moment> earlier_;
  std::deque<Moment> later_;
  std::map<Integer, Pattern> frames_;
  bool is_running_ = false;
  std::uint64_t edits_ = 0;
};

}  // namespace vivace::detail
