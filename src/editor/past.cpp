#include "editor/past.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <utility>

#include "pattern/pattern_data.hpp"
#include "support/integer.hpp"

namespace vivace::detail {
namespace {

// More would make each change slow, since it adds up the memory of them all.
constexpr std::size_t most_moments = 1000;
constexpr std::size_t most_drafts = 100;

// They are spaced in proportion to their age, so a step back reruns a small part of the run.
constexpr std::size_t most_frames = 64;

}  // namespace

Past::Past(const Pattern& start, std::size_t memory_bytes)
    : memory_bytes_(memory_bytes), now_{start, {start}, {{start}}} {}

void Past::begin_change() {
  earlier_.push_back(now_);
  later_.clear();
}

void Past::edit(const Pattern& pattern, bool continues) {
  if (!continues) {
    begin_change();
  }
  is_running_ = false;
  const Draft draft{pattern, ++edits_};
  now_.pattern = pattern;
  if (now_.drafts.back().pattern.generation() == pattern.generation()) {
    now_.drafts.pop_back();
  }
  now_.drafts.push_back(draft);
  if (pattern.generation() == now_.start.pattern.generation()) {
    now_.start = draft;
  }
  frames_.erase(pattern.generation());
  fit_in_memory();
}

void Past::show(const Pattern& frame) {
  if (!std::exchange(is_running_, true)) {
    begin_change();
  }
  now_.pattern = frame;
  std::erase_if(now_.drafts, [&](const Draft& draft) {
    return draft.pattern.generation() > frame.generation();
  });
  frames_.erase(frames_.upper_bound(frame.generation()), frames_.end());
  frames_[frame.generation()] = frame;
  fit_in_memory();
}

void Past::begin_with(const Draft& start) {
  Moment first{start.pattern, start, {start}};
  begin_change();
  now_ = std::move(first);
  frames_.clear();
  is_running_ = false;
  fit_in_memory();
}

void Past::trade(std::deque<Moment>& from, std::deque<Moment>& to) {
  if (!from.empty()) {
    to.push_back(std::exchange(now_, from.back()));
    from.pop_back();
    frames_.clear();
    is_running_ = false;
  }
}

void Past::undo() { trade(earlier_, later_); }

void Past::redo() { trade(later_, earlier_); }

std::optional<Pattern> Past::latest_before(const Integer& generation) const {
  std::optional<Pattern> latest;
  for (const Draft& draft : now_.drafts) {
    latest = draft.pattern.generation() <= generation ? draft.pattern : latest;
  }
  if (const auto after = frames_.upper_bound(generation);
      latest && after != frames_.begin() && std::prev(after)->first > latest->generation()) {
    return std::prev(after)->second;
  }
  return latest;
}

// Forgets the frame that leaves the smallest gap for its age.
void Past::thin_frames() {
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

void Past::fit_in_memory() {
  if (frames_.size() > most_frames) {
    thin_frames();
  }
  if (earlier_.size() > most_moments) {
    earlier_.pop_front();
  }
  if (now_.drafts.size() > most_drafts) {
    now_.drafts.erase(now_.drafts.begin());
  }
  while (bytes() > memory_bytes_) {
    if (!frames_.empty()) {
      thin_frames();
    } else if (!earlier_.empty()) {
      earlier_.pop_front();
    } else if (now_.drafts.size() > 1) {
      now_.drafts.erase(now_.drafts.begin());
    } else {
      break;
    }
  }
}

// Beyond that of the present pattern. Small edits share one store of squares, which counts once.
std::size_t Past::bytes() const {
  absl::flat_hash_map<const void*, std::size_t> stores;
  const auto count = [&](const Pattern& pattern) {
    std::size_t& most = stores[cells_of(pattern).store()];
    most = std::max(most, cells_of(pattern).bytes());
  };
  const auto count_all = [&](const Moment& moment) {
    count(moment.pattern);
    count(moment.start.pattern);
    std::ranges::for_each(moment.drafts, count, &Draft::pattern);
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

}  // namespace vivace::detail
