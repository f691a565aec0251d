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

namespace vivace::detail {

class CellSet;

/// Cells that are worked out when they are first wanted, by any thread.
class DeferredCells {
 public:
  DeferredCells() = default;
  DeferredCells(const DeferredCells&) = delete;
  DeferredCells& operator=(const DeferredCells&) = delete;
  virtual ~DeferredCells() = default;

  /// Always the same set, which is not itself deferred. Throws LimitError or StopError.
  [[nodiscard]] virtual const CellSet& cells(const Control& control) const = 0;
};

/// An immutable set of live cells, cheap to copy and safe to share between threads.
///
/// It is one of two things. A Quadtree can hold any set. A Raster stands for a full rectangle, so
/// that a soup or a dense grid can pass through a Pattern without being copied.
///
/// Where cells have states above 1, a Quadtree of them all comes with planes: plane i has the cells
/// in whose state less one bit i is set. `pattern/states.hpp` reads those. Calls that give trees or
/// leaves tell only which cells are live. A set knows no rule, so here "live" is any state but 0;
/// `pattern/marks.hpp` tells marks from life.
class CellSet {
 public:
  /// No cells.
  CellSet() : CellSet(Quadtree()) {}
  CellSet(Quadtree tree);
  CellSet(Raster raster);

  /// The live cells, and then the planes.
  explicit CellSet(std::vector<Quadtree> layers);

  /// A set of which only the `odd` cells are known yet. Every other call works out the rest.
  CellSet(const CellSet& odd, std::shared_ptr<const DeferredCells> all);

  /// Null unless the set was made so.
  [[nodiscard]] const DeferredCells* deferred() const { return deferred_.get(); }

  /// The same cells, with nothing deferred. Throws as `DeferredCells::cells`.
  [[nodiscard]] const CellSet& completed(const Control& control) const {
    return deferred_ ? deferred_->cells(control) : *this;
  }

  /// The cells in odd states, all in state 1. It is worked out once.
  [[nodiscard]] CellSet odd() const;

  /// The last is not empty.
  [[nodiscard]] std::span<const Quadtree> planes() const { return state().planes; }

  /// `tree`, and then the planes.
  [[nodiscard]] std::vector<Quadtree> layers(Task& task) const;

  /// Calls `on_tree(Quadtree)` or `on_raster(Raster)`, for work that differs between the two.
  auto visit(auto&& on_tree, auto&& on_raster) const {
    const auto* tree = std::get_if<Quadtree>(&state().cells);
    return tree != nullptr ? on_tree(*tree) : on_raster(std::get<Raster>(state().cells));
  }

  /// These two are worked out once.
  [[nodiscard]] const Integer& population() const;
  [[nodiscard]] const std::optional<Bounds>& bounds() const;

  [[nodiscard]] bool empty() const;

  /// A rectangle that holds every live cell, found without reading them all.
  [[nodiscard]] std::optional<Bounds> extent() const;

  /// Visits the leaves that have live cells and overlap `window`: band after band from the north,
  /// and from the west within a band. Leaves may hang over the window's edges. Throws LimitError
  /// if a side of the window is over `max_span`.
  void for_each_leaf(const Bounds& window, LeafVisitor visit) const;

  /// At least the number of leaves that `for_each_leaf` visits in all.
  [[nodiscard]] double leaf_count() const;

  /// At least the number of those that differ, which is what reading them all costs.
  [[nodiscard]] double distinct_leaf_count() const;

  /// The memory that the set holds.
  [[nodiscard]] std::size_t bytes() const;

  /// The same for sets that hold the same memory.
  [[nodiscard]] const void* store() const {
    const auto* tree = std::get_if<Quadtree>(&state().cells);
    return tree != nullptr && planes().empty() ? tree->store() : &state();
  }

  /// The set as a tree, which for a Raster is a copy.
  [[nodiscard]] Quadtree tree(Task& task) const;

  /// The set's own rows, if they are exactly those of `area`; otherwise null.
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
    mutable std::once_flag counted;
    mutable Integer population;
    mutable std::once_flag bounded;
    mutable std::optional<Bounds> bounds;
    mutable std::once_flag sifted;
    mutable std::shared_ptr<const State> odd;
  };

  explicit CellSet(std::shared_ptr<const State> state) : state_(std::move(state)) {}

  [[nodiscard]] const State& state() const {
    return *(deferred_ ? deferred_->cells({}) : *this).state_;
  }

  /// With `deferred_`, only the odd cells.
  std::shared_ptr<const State> state_;
  std::shared_ptr<const DeferredCells> deferred_;
};

/// A copy of the cells in `window`, whose sides are at most `Topology::max_side`.
BitGrid grid_of(const CellSet& cells, const Bounds& window);

/// A quick hash of the cells and their place. It is a hint, never a proof, and only comparable
/// between sets of one kind.
std::uint64_t hash_of(const CellSet& cells);

/// A soup takes no memory until it is run, but one that is beyond both `memory_bytes` and the
/// machine would take hours even to count. Throws LimitError for that.
void require_countable(const CellSet& cells, std::size_t memory_bytes);

}  // namespace vivace::detail
