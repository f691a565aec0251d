// What is asked of a solution, and how one of its answers is judged.
#pragma once

#include <cstdint>

#include "check/boards.hpp"
#include "check/solution.hpp"

namespace vivace::detail::check {

struct Exercise {
  Edges edges = Edges::dead;
  Rule rule{};
  std::int64_t generations = 1;

  /// Throws InputError if no solution could be checked under it.
  void validate() const;

  /// An infinite board is judged inside a ring of dead cells that is this wide. The ring has room
  /// for one generation too many.
  [[nodiscard]] int margin() const {
    return edges == Edges::infinite ? static_cast<int>(generations) + 1 : 0;
  }

  /// The board inside that ring.
  [[nodiscard]] Rows with_margin(const Rows& board) const;

  /// Steps a board that has its margin.
  [[nodiscard]] Rows advanced(Rows board, std::int64_t count, Task& task) const;
};

/// One board, and what a solution made of it.
struct Trial {
  /// As the solution got it.
  Rows given{};
  /// These two have the margin.
  Rows board{};
  Rows expected{};
  /// If it `has_cells`, they have the margin too.
  Answer answer{};

  /// Whether the answer is a board that can be compared with `expected`, cell for cell.
  [[nodiscard]] bool has_cells() const { return answer.cause.empty(); }
  [[nodiscard]] bool is_right() const { return has_cells() && answer.cells == expected; }
};

[[nodiscard]] Trial judge(const Rows& board, Answer answer, const Exercise& exercise, Task& task);

}  // namespace vivace::detail::check
