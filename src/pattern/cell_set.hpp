#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "pattern/quadtree.hpp"
#include "pattern/raster.hpp"
#include "support/task.hpp"

namespace vivace::detail::inline pattern {

class CellSet;

/// Cells that are worked out when they are first wanted, by any thread.
class DeferredCells {
 public:
  DeferredCells() = default;
  DeferredCells(const DeferredCells&) = delete;
  DeferredCells& operator=(const DeferredCells&) = delete;
  virtual ~DeferredCells() = default;

  /// Every call returns the same set, which is not deferred. Throws LimitError or StopError.
  [[nodiscard]] virtual const CellSet& cells(const Control& control) const = 0;
};

/// An immutable set of live cells, cheap to copy and safe to share between threads.
///
/// The cells are stored as either a Quadtree or a Raster. A Quadtree can hold any set. A Raster is
/// a full rectangle, which lets a soup or a dense grid pass through a Pattern without a copy.
///
/// If some cells have states above 1, one Quadtree holds all the live cells, and further trees,
/// called planes, hold their states. Plane i has the cells for which bit i of (state - 1) is set.
/// The live cells and the planes together are the layers. Calls that give a tree or leaves tell
/// only which cells are live; `pattern/states.hpp` reads the states.
///
/// A set has no rule, so "live" here means any state but 0. See `pattern/marks.hpp` for rules under
/// which some states are only marks.
class CellSet {
 public:
  /// No cells.
  CellSet() : CellSet(Quadtree()) {}
  CellSet(Quadtree tree);
  CellSet(Raster raster);

  /// The live cells, and then the planes.
  explicit CellSet(std::vector<Quadtree> layers);

  /// A set of which only the cells in odd states are known so far. Any call but `odd` and
  /// `deferred` makes `all` compute the rest.
  CellSet(const CellSet& odd, std::shared_ptr<const DeferredCells> all);

  /// Null unless the set was made by the constructor above.
  [[nodiscard]] const DeferredCells* deferred() const { return deferred_.get(); }

  /// The same cells, with nothing deferred. Throws LimitError or StopError.
  [[nodiscard]] const CellSet& completed(const Control& control) const {
    return deferred_ ? deferred_->cells(control) : *this;
  }

  /// The cells that are in odd states, all put in state 1. The result is cached.
  [[nodiscard]] CellSet odd() const;

  /// Empty planes at the end are left out, so a two-state set has none.
  [[nodiscard]] std::span<const Quadtree> planes() const { return state().planes; }

  /// `tree`, and then the planes.
  [[nodiscard]] std::vector<Quadtree> layers(Task& task) const;

  /// Calls `on_tree(Quadtree)` or `on_raster(Raster)`, for work that differs between the two.
  auto visit(auto&& on_tree, auto&& on_raster) const {
    const auto* tree = std::get_if<Quadtree>(&state().cells);
    return tree != nullptr ? on_tree(*tree) : on_raster(std::get<Raster>(state().cells));
  }

  /// These two results are cached.
  [[nodiscard]] const Integer& population() const;
  [[nodiscard]] const std::optional<Bounds>& bounds() const;

  [[nodiscard]] bool empty() const;

  /// A rectangle that holds every live cell, found without reading them all.
  [[nodiscard]] std::optional<Bounds> extent() const;

  /// Visits the leaves that have live cells and overlap `window`, in reading order. A leaf may
  /// extend beyond the window. Throws LimitError if a side of the window is over `max_span`.
  void for_each_leaf(const Bounds& window, LeafVisitor visit) const;

  /// An upper bound on the number of leaves that `for_each_leaf` can visit.
  [[nodiscard]] double leaf_count() const;

  /// An upper bound on the number of distinct leaves, which measures the cost of reading the set.
  [[nodiscard]] double distinct_leaf_count() const;

  /// The memory that the set holds.
  [[nodiscard]] std::size_t bytes() const;

  /// Identifies the set's memory. Sets that share their memory give the same pointer.
  [[nodiscard]] const void* store() const {
    const auto* tree = std::get_if<Quadtree>(&state().cells);
    return tree != nullptr && planes().empty() ? tree->store() : &state();
  }

  /// The set as a tree, which for a Raster is a copy.
  [[nodiscard]] Quadtree tree(Task& task) const;

  /// The set's Raster, if it has one that covers exactly `area`. Otherwise null.
  [[nodiscard]] const Raster* rows_of(const Bounds& area) const;

  [[nodiscard]] CellSet translated(const Integer& east, const Integer& south, Task& task) const;
  [[nodiscard]] CellSet cropped(const Bounds& region, Task& task) const;

  /// Whether the two sets hold the same cells, in the same places and states.
  friend bool operator==(const CellSet& left, const CellSet& right);

 private:
  struct State {
    explicit State(std::variant<Quadtree, Raster> stored, std::vector<Quadtree> higher = {})
        : cells(std::move(stored)), planes(std::move(higher)) {}

    std::variant<Quadtree, Raster> cells;
    std::vector<Quadtree> planes;
    mutable std::once_flag population_once;
    mutable Integer population;
    mutable std::once_flag bounds_once;
    mutable std::optional<Bounds> bounds;
    mutable std::once_flag odd_once;
    mutable std::shared_ptr<const State> odd;
  };

  explicit CellSet(std::shared_ptr<const State> state) : state_(std::move(state)) {}

  [[nodiscard]] const State& state() const {
    return *(deferred_ ? deferred_->cells({}) : *this).state_;
  }

  /// If `deferred_` is set, this holds only the cells in odd states.
  std::shared_ptr<const State> state_;
  std::shared_ptr<const DeferredCells> deferred_;
};

/// A copy of the cells in `window`, whose sides are at most `Topology::max_side`.
BitGrid grid_of(const CellSet& cells, const Bounds& window);

/// The same, but if the cells are a BitGrid of just that size and place, it is shared instead.
std::shared_ptr<const BitGrid> shared_grid_of(const CellSet& cells, const Bounds& window);

/// A quick hash of the cells and their position. Equal hashes do not prove that two sets are equal.
/// The hash of a Quadtree cannot be compared with the hash of a Raster.
std::uint64_t hash_of(const CellSet& cells);

/// Throws LimitError if the cells would fit neither in `memory_bytes` nor in the machine's memory.
/// A soup takes no memory until it is run, but such a soup would take hours even to count.
void require_countable(const CellSet& cells, std::size_t memory_bytes);

}  // namespace vivace::detail::inline pattern
