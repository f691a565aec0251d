#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "engine/hashlife/node_task.hpp"

namespace vivace::detail::engine::hashlife {

/// A stack that can push and pop on a condition with no branch, which would be mispredicted.
class TaskStack {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] TaskId top() const { return ids_[size_ - 1]; }

  void clear() { size_ = 0; }

  /// Makes room for that many more.
  [[gnu::noinline]] void reserve(std::size_t count) {
    if (size_ + count > ids_.size()) {
      ids_.resize(2 * (size_ + count));
    }
  }

  [[gnu::always_inline]] void push_if(bool is_wanted, TaskId id) {
    if (size_ == ids_.size()) [[unlikely]] {
      reserve(1);
    }
    ids_[size_] = id;
    size_ += std::size_t{is_wanted};
  }

  /// The result is valid until the next push.
  std::span<const TaskId> pop(std::size_t most) {
    const std::size_t count = std::min(most, size_);
    size_ -= count;
    return {ids_.data() + size_, count};
  }

  void move_top(std::size_t most, TaskStack& other) {
    other.reserve(std::min(most, size_));
    other.append(pop(most));
  }

  void move_bottom(std::size_t count, TaskStack& other) {
    other.reserve(count);
    other.append(std::span(ids_).first(count));
    size_ -= count;
    std::ranges::copy(std::span(ids_).subspan(count, size_), ids_.begin());
  }

 private:
  void append(std::span<const TaskId> ids) {
    std::ranges::copy(ids, ids_.data() + size_);
    size_ += ids.size();
  }

  std::vector<TaskId> ids_;
  std::size_t size_ = 0;
};

}  // namespace vivace::detail::engine::hashlife
