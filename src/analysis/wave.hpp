#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>
#include <thread>
#include <utility>

#include "vivace/control.hpp"

namespace vivace::detail {

/// One soup can take seconds, so the caller's thread serves the Control during a wave too.
class Wave {
 public:
  /// On the caller's thread, it ends by serving the Control until the other parts have ended.
  class Part {
   public:
    explicit Part(Wave& wave) : wave_(wave) { ++wave_.running_; }
    Part(const Part&) = delete;
    Part& operator=(const Part&) = delete;
    ~Part() {
      for (--wave_.running_; wave_.is_caller() && wave_.running_ > 0;) {
        std::this_thread::sleep_for(std::chrono::microseconds(50));
        wave_.report();
      }
    }

   private:
    Wave& wave_;
  };

  Wave(const Control& control, std::function<void()> report)
      : stop_(control.stop), report_(std::move(report)) {}

  bool should_stop() {
    // Reading the clock at each call would cost a census over 1%.
    if (is_caller() && ++calls_ % 64 == 0) {
      report();
    }
    return has_failed_ || stop_.stop_requested();
  }

  /// What the progress callback threw.
  void rethrow() const {
    if (failure_) {
      std::rethrow_exception(failure_);
    }
  }

 private:
  [[nodiscard]] bool is_caller() const { return std::this_thread::get_id() == caller_; }

  void report() noexcept {
    try {
      if (!has_failed_) {
        report_();
      }
    } catch (...) {
      failure_ = std::current_exception();
      has_failed_ = true;
    }
  }

  std::stop_token stop_;
  std::function<void()> report_;
  std::thread::id caller_ = std::this_thread::get_id();
  std::atomic<int> running_ = 0;
  std::atomic<bool> has_failed_ = false;
  std::exception_ptr failure_;
  unsigned calls_ = 0;
};

}  // namespace vivace::detail
