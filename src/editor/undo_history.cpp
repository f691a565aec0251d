#include "editor/undo_history.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <utility>

#include "pattern/pattern_data.hpp"
#include "support/integer.hpp"

namespace vivace::detail::editor {
namespace {

// Higher limits would make editing slow, because each change adds up the memory of every entry.
constexpr std::size_t most_undo_steps = 1000;
constexpr std::size_t most_edits = 100;

// The gaps between frames grow with their age. So a step back reruns only a small part of the run.
constexpr std::size_t most_frames = 64;

}  // namespace

UndoHistory::UndoHistory(const Pattern& start, std::size_t memory_bytes)
    : memory_bytes_(memory_bytes), now_{start, {start}, {{start}}} {}

void UndoHistory::begin_change() {
  earlier_.push_back(now_);
  later_.clear();
}

void UndoHistory::edit(const Pattern& pattern, bool continues) {
  if (!continues) {
    begin_change();
  }
  is_running_ = false;
  const Edit entry{pattern, ++edit_count_};
  now_.pattern = pattern;
  if (now_.edits.back().pattern.generation() == pattern.generation()) {
    now_.edits.pop_back();
  }
  now_.edits.push_back(entry);
  if (pattern.generation() == now_.start.pattern.generation()) {
    now_.start = entry;
  }
  frames_.erase(pattern.generation());
  fit_in_memory();
}

void UndoHistory::show(const Pattern& frame) {
  if (!std::exchange(is_running_, true)) {
    begin_change();
  }
  now_.pattern = frame;
  std::erase_if(now_.edits,
                [&](const Edit& entry) { return entry.pattern.generation() > frame.generation(); });
  frames_.erase(frames_.upper_bound(frame.generation()), frames_.end());
  frames_[frame.generation()] = frame;
  fit_in_memory();
}

void UndoHistory::begin_with(const Edit& start) {
  EditorState first{start.pattern, start, {start}};
  begin_change();
  now_ = std::move(first);
  frames_.clear();
  is_running_ = false;
  fit_in_memory();
}

void UndoHistory::restore(std::deque<EditorState>& from, std::deque<EditorState>& to) {
  if (!from.empty()) {
    to.push_back(std::exchange(now_, from.back()));
    from.pop_back();
    frames_.clear();
    is_running_ = false;
  }
}

void UndoHistory::undo() { restore(earlier_, later_); }

void UndoHistory::redo() { restore(later_, earlier_); }

std::optional<Pattern> UndoHistory::latest_before(const Integer& generation) const {
  std::optional<Pattern> latest;
  for (const Edit& entry : now_.edits) {
    latest = entry.pattern.generation() <= generation ? entry.pattern : latest;
  }
  if (const auto after = frames_.upper_bound(generation);
      latest && after != frames_.begin() && std::prev(after)->first > latest->generation()) {
    return std::prev(after)->second;
  }
  return latest;
}

// Forgets the frame whose loss leaves the smallest gap, in proportion to the frame's age.
void UndoHistory::thin_frames() {
  auto least_missed = frames_.begin();
  double least_loss = INFINITY;
  for (auto frame = std::next(frames_.begin());
       frame != frames_.end() && std::next(frame) != frames_.end(); ++frame) {
    const double loss = approximate(std::next(frame)->first - std::prev(frame)->first) /
                        approximate(frames_.rbegin()->first - frame->first);
    if (loss < least_loss) {
      least_loss = loss;
      least_missed = frame;
    }
  }
  frames_.erase(least_missed);
}

void UndoHistory::fit_in_memory() {
  if (frames_.size() > most_frames) {
    thin_frames();
  }
  if (earlier_.size() > most_undo_steps) {
    earlier_.pop_front();
  }
  if (now_.edits.size() > most_edits) {
    now_.edits.erase(now_.edits.begin());
  }
  while (bytes() > memory_bytes_) {
    if (!frames_.empty()) {
      thin_frames();
    } else if (!earlier_.empty()) {
      earlier_.pop_front();
    } else if (now_.edits.size() > 1) {
      now_.edits.erase(now_.edits.begin());
    } else {
      break;
    }
  }
}

// The memory that the history holds, apart from the present pattern's. Patterns that differ by a
// small edit share one store of squares, and each store is counted once.
std::size_t UndoHistory::bytes() const {
  absl::flat_hash_map<const void*, std::size_t> stores;
  const auto count = [&](const Pattern& pattern) {
    std::size_t& most = stores[cells_of(pattern).store()];
    most = std::max(most, cells_of(pattern).bytes());
  };
  const auto count_all = [&](const EditorState& state) {
    count(state.pattern);
    count(state.start.pattern);
    std::ranges::for_each(state.edits, count, &Edit::pattern);
  };
  count_all(now_);
  std::ranges::for_each(earlier_, count_all);
  std::ranges::for_each(later_, count_all);
  for (const auto& [generation, frame] : frames_) {
    count(frame);
  }
  stores.erase(cells_of(now_.pattern).store());
  std::size_t sum = 0;
  for (const auto& [store, size] : stores) {
    sum += size;
  }
  return sum;
}

}  // namespace vivace::detail::editor
