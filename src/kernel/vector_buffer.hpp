#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "kernel/slices_job.hpp"
#include "support/integer.hpp"

namespace vivace::detail::kernel {

/// Words that are aligned for the kernels. They are on the heap, which reuses its pages. Faulting
/// in fresh pages would cost more than a few generations.
class VectorBuffer {
 public:
  /// If it has to grow, it forgets its words.
  std::uint64_t* reserve(std::int64_t count) {
    if (words() < count) {
      lines_ = std::vector<Line>();
      lines_.resize(ceil_divide(count, line_words));
    }
    return data();
  }

  [[nodiscard]] std::int64_t words() const { return std::ssize(lines_) * line_words; }
  [[nodiscard]] std::uint64_t* data() { return reinterpret_cast<std::uint64_t*>(lines_.data()); }
  [[nodiscard]] const std::uint64_t* data() const {
    return reinterpret_cast<const std::uint64_t*>(lines_.data());
  }

 private:
  struct alignas(8 * line_words) Line {
    std::array<std::uint64_t, line_words> words;
  };

  std::vector<Line> lines_;
};

}  // namespace vivace::detail::kernel
