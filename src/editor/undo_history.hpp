#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "vivace/pattern.hpp"

namespace vivace::detail::editor {

/// The pattern just after an edit. Edits are numbered from 1, in the order in which they were made.
/// Number 0 is a pattern as it was opened.
struct Edit {
  Pattern pattern{};
  std::uint64_t number = 0;
};

/// Everything that an undo restores.
struct EditorState {
  Pattern pattern{};
  /// The first generation, to which a rewind goes back.
  Edit start{};
  /// The last edit of each generation that was edited, oldest first. The list begins with `start`,
  /// unless old edits have been forgotten. Any later generation can be computed again from the
  /// latest edit before it.
  std::vector<Edit> edits{};
  std::optional<Bounds> selection{};
};

/// The editor's present state, the states to undo and redo, and some recent frames. The frames make
/// stepping back quick. When memory runs short, it forgets frames first, then the oldest states to
/// undo, and then the oldest edits.
class UndoHistory {
 public:
  UndoHistory(const Pattern& start, std::size_t memory_bytes);

  [[nodiscard]] const EditorState& now() const { return now_; }
  void select(const std::optional<Bounds>& selection) { now_.selection = selection; }

  /// Records an edit. With `continues`, one undo takes back both this edit and the one before.
  void edit(const Pattern& pattern, bool continues);
  /// Records a step to an earlier or later generation. One undo takes back a whole series of steps.
  void show(const Pattern& frame);
  /// Records that a pattern was opened or rewound.
  void begin_with(const Edit& start);

  [[nodiscard]] bool can_undo() const { return !earlier_.empty(); }
  [[nodiscard]] bool can_redo() const { return !later_.empty(); }
  void undo();
  void redo();

  /// The latest remembered pattern from which `generation` can be computed, if there is one.
  [[nodiscard]] std::optional<Pattern> latest_before(const Integer& generation) const;

  [[nodiscard]] std::uint64_t edit_count() const { return edit_count_; }

 private:
  void begin_change();
  void restore(std::deque<EditorState>& from, std::deque<EditorState>& to);
  void thin_frames();
  void fit_in_memory();
  [[nodiscard]] std::size_t bytes() const;

  std::size_t memory_bytes_;
  EditorState now_;
  std::deque<EditorState> earlier_;
  std::deque<EditorState> later_;
  std::map<Integer, Pattern> frames_;
  bool is_running_ = false;
  std::uint64_t edit_count_ = 0;
};

}  // namespace vivace::detail::editor
