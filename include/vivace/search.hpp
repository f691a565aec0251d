// Runs Life backwards, and searches for still lifes, oscillators and ships.
//
// Each call may be made from any thread, checks each answer by running it, and throws InputError
// for a bad argument. A search by speed works a row at a time. The other calls use a SAT solver,
// and accept any two-state rule on the 3 x 3 neighbourhood. They throw InputError if the library
// was built without the solver, and LimitError, before any work, if the problem would not fit in
// memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vivace/identify.hpp"
#include "vivace/partial.hpp"
#include "vivace/run.hpp"

namespace vivace {

enum class SearchStatus : std::uint8_t {
  found,
  none,     ///< Proved: there is none on this grid, or within this margin, box or width.
  unknown,  ///< The call ended before it had an answer.
};

[[nodiscard]] std::string_view status_name(SearchStatus status) noexcept;

struct ReverseOptions {
  std::int64_t generations = 1;
  /// These two apply only to boards, as in StepOptions. A Pattern has its own edges and rule.
  Edges edges = Edges::dead;
  Rule rule{};
  /// For a Pattern only: how many cells a predecessor may reach beyond the pattern's bounds. By
  /// default, the whole grid is searched in a direction in which it is finite. In an infinite
  /// direction the default margin is `generations` + 2.
  std::optional<std::int64_t> margin{};
  /// After finding a predecessor, keep looking for one with fewer cells.
  bool minimize = false;
  /// In a batch, the limit applies to each board separately.
  std::optional<Seconds> time_limit{};
  /// 0 means all cores. With more than one, which predecessor is found may vary from run to run.
  unsigned threads = 0;
  /// 0 means half of the memory available.
  std::size_t memory_bytes = 0;
  /// Receives a message for each better predecessor, on the caller's thread.
  Notice notice{};
  /// For a batch, as in StepOptions.
  std::span<const std::int64_t> each_generations{};
  std::span<const Rule> each_rule{};
  /// Always give a result: a predecessor, or else what comes nearest to one when the time is up.
  /// The time limit is then 10 seconds, unless one is given.
  bool nearest = false;
};

struct Reversal {
  SearchStatus status = SearchStatus::unknown;
  /// The predecessor that was found: `pattern` if the input was a Pattern, and `board` if a board.
  std::optional<Pattern> pattern{};
  Matrix<std::uint8_t> board{};
  Integer population{};
  /// Whether it is proved that no predecessor on the grid, or within the margin, has fewer cells.
  bool minimal = false;
  /// The margin that was searched. It is empty if the whole grid was searched.
  std::optional<std::int64_t> margin{};
  /// With the status `none`: whether the input has no parent, whatever cells surround it. It is
  /// empty if that could not be decided.
  std::optional<bool> garden_of_eden{};
  /// What cut the call short, if anything did: `time-limit`, `memory` or `interrupted`.
  std::string reason{};
  /// With `nearest`: the cells in which the result's future differs from the input. The status is
  /// `found` only if this is 0. If there is no `reason`, it is proved that no result is nearer.
  std::optional<std::uint64_t> errors{};
};

namespace detail {
std::vector<Reversal> reverse(const ErasedBoard& boards, const ReverseOptions& options,
                              const Control& control);
}  // namespace detail

/// Finds a pattern that evolves into exactly this one. After a stop, it returns the best so far.
[[nodiscard]] Reversal reverse(const Pattern& pattern, const ReverseOptions& options = {},
                               const Control& control = {});

/// The same for a board, as `step` takes it.
[[nodiscard]] Reversal reverse(const Board auto& board, const ReverseOptions& options = {},
                               const Control& control = {}) {
  return detail::reverse(detail::erase(board), options, control).front();
}

/// Without this overload, an unqualified call with a vector could also mean `std::reverse`.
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
  /// The box that must hold every phase. A ship's box moves with the ship. A partial pattern is
  /// its own box, so leave these 0 for one. With a `speed` there is no height, and all the phases
  /// must fit in the same `width` columns. If that is 0, the search widens until it finds a ship.
  std::int64_t width = 0;
  std::int64_t height = 0;
  /// The exact period, in which the object moves `dx` cells east and `dy` cells south. 0 means
  /// 1, except that a partial pattern of several generations then need not repeat at all.
  std::int64_t period = 0;
  std::int64_t dx = 0;
  std::int64_t dy = 0;
  /// A symmetry that every phase must have, by apgsearch's names: `C1`, `D2_+1`, `D8_4` and so on.
  /// With a `speed` it is `C1`, `D2_+1`, `D2_+2` or `gutter`. If it is empty, any symmetry will do.
  std::string symmetry{};
  /// Any rule but Life replaces that of a partial pattern.
  Rule rule{};
  /// How many objects to find. Objects that differ only in place, phase or orientation count as
  /// one. For a partial pattern, every different generation 0 counts.
  std::size_t count = 1;
  /// As in ReverseOptions.
  std::optional<Seconds> time_limit{};
  unsigned threads = 0;
  std::size_t memory_bytes = 0;
  Notice notice{};
  /// The most live cells that generation 0 may have.
  std::optional<std::uint64_t> max_cells{};
  /// Find the patterns with the fewest cells in generation 0, smallest first.
  bool minimize = false;
  /// A speed such as `2c/5`, in place of the height, the period and the move. The search then finds
  /// a ship that heads north with exactly that period, under an isotropic rule without B0. It takes
  /// neither `max_cells` nor `minimize`. The remaining options go only with a speed.
  std::string speed{};
  /// The search goes on from this file if it exists. It replaces the file atomically when it ends,
  /// and once in each `save_every`, which is a minute by default.
  std::filesystem::path checkpoint{};
  std::optional<Seconds> save_every{};
  /// Receives the longest partial ship when that has grown, at most once in five seconds, and on
  /// the caller's thread.
  std::function<void(const Pattern&)> show_partial{};
  /// Receives the cause each time that the checkpoint cannot be saved, on the caller's thread. The
  /// search goes on. Without it, an unfinished search whose last save fails throws IoError.
  Notice save_failed{};
};

/// A cell of a partial pattern that cannot be as it is drawn. It may lie in the dead space just
/// outside the drawing.
struct Contradiction {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t generation = 0;

  friend bool operator==(const Contradiction&, const Contradiction&) = default;
};

struct Findings {
  SearchStatus status = SearchStatus::unknown;
  /// From a box or a speed, each has the top-left cell of its bounds at (0, 0). From a partial
  /// pattern, each is a generation 0 in place, with the drawing's top-left cell at (0, 0).
  std::vector<Pattern> patterns{};
  /// Whether it is proved that there are no others.
  bool complete = false;
  /// What cut the search short, as in Reversal.
  std::string reason{};
  /// Whether it is proved that no answer has fewer cells than the first pattern.
  bool minimal = false;
  /// With the status `none`, if the known cells alone show why.
  std::optional<Contradiction> contradiction{};
  /// With the status `unknown`, what was ruled out: every answer in a smaller box, such as `6x6`,
  /// or every answer to a partial pattern with up to this many cells.
  std::string size_excluded{};
  std::optional<std::uint64_t> cells_excluded{};
  /// With a speed: the greatest width that is proved to hold no ship of the symmetry asked for.
  std::optional<std::int64_t> widths_excluded{};
  /// With a speed and no ship: the longest front end of one that the search met, if it met any.
  std::optional<Pattern> partial{};
  /// Whether the `checkpoint` holds the search as it ended.
  bool is_saved = false;
};

/// Finds still lifes, oscillators or ships. After a stop, it returns those found so far.
[[nodiscard]] Findings search(const SearchOptions& options, const Control& control = {});

/// Fills in the unknown cells of a partial pattern.
[[nodiscard]] Findings search(const PartialPattern& partial, const SearchOptions& options = {},
                              const Control& control = {});

}  // namespace vivace
