// Life backwards, and the search for still lifes, oscillators and ships, on a SAT solver.
//
// Each call takes any two-state rule of the 3 x 3 cells, and checks what it finds by running it.
// It throws InputError for a bad argument, or if the library was built without the solver, and
// LimitError, before any work, if the problem is too large for the memory. It may run on any
// thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vivace/run.hpp"

namespace vivace {

enum class SearchStatus : std::uint8_t {
  found,
  none,     ///< Proved: there is none on this grid, within this margin, or in this box.
  unknown,  ///< The call ended first.
};

[[nodiscard]] std::string_view status_name(SearchStatus status) noexcept;

struct ReverseOptions {
  std::int64_t generations = 1;
  /// For boards alone, as in StepOptions. A Pattern has its own.
  Edges edges = Edges::dead;
  Rule rule{};
  /// For a Pattern alone: how far beyond its bounds a predecessor may reach. By default a finite
  /// side of a grid is searched whole, and an infinite one for `generations` + 2 cells.
  std::optional<std::int64_t> margin{};
  /// Go on to look for the fewest cells.
  bool minimize = false;
  /// In a batch, for each board.
  std::optional<Seconds> time_limit{};
  /// 0 means all cores. With more than one, which predecessor is found may vary from run to run.
  unsigned threads = 0;
  /// 0 means half of the memory available.
  std::size_t memory_bytes = 0;
  /// Told of the best so far, on the caller's thread.
  Notice notice{};
};

struct Reversal {
  SearchStatus status = SearchStatus::unknown;
  /// What was found: the one for a Pattern, and the other for a board.
  std::optional<Pattern> pattern{};
  Matrix<std::uint8_t> board{};
  Integer population{};
  /// Whether it is proved that none on the grid, or within the margin, has fewer cells.
  bool minimal = false;
  /// The margin that was searched, unless the whole grid was.
  std::optional<std::int64_t> margin{};
  /// After `none`: whether the input has no parent whatever surrounds it, if that was settled.
  std::optional<bool> garden_of_eden{};
  /// What cut the call short, if anything did: `time-limit`, `memory` or `interrupted`.
  std::string reason{};
};

namespace detail {
std::vector<Reversal> reverse(const ErasedBoard& boards, const ReverseOptions& options,
                              const Control& control);
}  // namespace detail

/// A pattern that becomes exactly this one. A stop keeps the best so far.
[[nodiscard]] Reversal reverse(const Pattern& pattern, const ReverseOptions& options = {},
                               const Control& control = {});

/// The same for a board, as `step` takes it.
[[nodiscard]] Reversal reverse(const Board auto& board, const ReverseOptions& options = {},
                               const Control& control = {}) {
  return detail::reverse(detail::erase(board), options, control).front();
}

/// Without this, an unqualified call could also mean `std::reverse`.
[[nodiscard]] inline Reversal reverse(const std::vector<std::vector<int>>& board,
                                      const ReverseOptions& options = {},
                                      const Control& control = {}) {
  return detail::reverse(detail::erase(board), options, control).front();
}

/// The same for each board of a batch.
template <class Value>
[[nodiscard]] std::vector<Reversal> reverse(BatchView<Value> batch,
                                            const ReverseOptions& options = {},
                                            const Control& control = {}) {
  return detail::reverse(detail::erase_all(batch), options, control);
}

struct SearchOptions {
  /// The box that holds every phase. A ship's moves with it.
  std::int64_t width = 0;
  std::int64_t height = 0;
  /// Exactly this period, in which it moves `dx` cells east and `dy` south.
  std::int64_t period = 1;
  std::int64_t dx = 0;
  std::int64_t dy = 0;
  /// The least that every phase has, by apgsearch's names: `C1`, `D2_+1`, `D8_4` and so on.
  std::string symmetry = "C1";
  Rule rule{};
  /// How many to find. They differ by more than place, phase and orientation.
  std::size_t count = 1;
  /// As in ReverseOptions.
  std::optional<Seconds> time_limit{};
  unsigned threads = 0;
  std::size_t memory_bytes = 0;
  Notice notice{};
};

struct Findings {
  SearchStatus status = SearchStatus::unknown;
  /// Each has the top-left cell of its bounds at (0, 0).
  std::vector<Pattern> patterns{};
  /// Whether it is proved that the box holds no others.
  bool complete = false;
  /// As in Reversal.
  std::string reason{};
};

/// Still lifes, oscillators or ships. A stop keeps those found so far.
[[nodiscard]] Findings search(const SearchOptions& options, const Control& control = {});

}  // namespace vivace
