#pragma once

#include <cstddef>
#include <limits>

#include "search/ships/strip.hpp"

namespace vivace::detail::search::ships {

/// A piece of unfinished work: all the paths that begin with the first `fixed` rows of `path`, and
/// that do not come before `path` in dictionary order. So it is a depth-first search on hold.
struct Branch {
  Path path;
  std::size_t fixed = 0;

  /// Leaves out the paths that begin with the whole of `path`. Returns whether others remain.
  bool skip() {
    while (path.size() > fixed && path.back() == std::numeric_limits<Row>::max()) {
      path.pop_back();
    }
    if (path.size() == fixed) {
      return false;
    }
    ++path.back();
    return true;
  }

  [[nodiscard]] std::size_t bytes() const {
    constexpr std::size_t allocation_bytes = 16;
    return sizeof(Branch) + allocation_bytes + path.size() * sizeof(Row);
  }
};

}  // namespace vivace::detail::search::ships
