#pragma once

#include <cstddef>

#include "support/memory.hpp"
#include "support/watch.hpp"
#include "vivace/error.hpp"

namespace vivace::detail {

/// The memory limit and the Control of one call that has no use for a partial result.
class Budget {
 public:
  /// 0 bytes means the default limit. `control` must outlive this.
  explicit Budget(std::size_t memory_bytes, const Control& control = unwatched())
      : limit_bytes_(memory_limit(memory_bytes)), watch_(control) {}

  [[nodiscard]] std::size_t limit_bytes() const { return limit_bytes_; }

  /// Counts memory that stays in use until the call ends. Throws as `check`.
  void hold(std::size_t bytes) {
    held_bytes_ += bytes;
    check(0);
  }

  /// Throws LimitError if `bytes` do not fit beside those held, and StopError after a stop.
  /// It is cheap enough for an inner loop.
  void check(std::size_t bytes) {
    if (held_bytes_ + bytes > limit_bytes_) {
      throw_out_of_memory(limit_bytes_);
    }
    if (checks_++ % checks_per_poll == 0) {
      poll();
    }
  }

  /// Throws StopError after a stop.
  void poll() {
    if (watch_.should_stop([this] { return share_done_; })) {
      throw StopError();
    }
  }

  void set_share_done(double share) { share_done_ = share; }

 private:
  // A check follows about a tenth of a microsecond of work, and a poll reads the clock.
  static constexpr std::size_t checks_per_poll = 256;

  static const Control& unwatched() {
    static const Control control;
    return control;
  }

  std::size_t limit_bytes_;
  std::size_t held_bytes_ = 0;
  Watch watch_;
  std::size_t checks_ = 0;
  double share_done_ = 0;
};

}  // namespace vivace::detail
