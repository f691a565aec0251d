#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>

#include "pattern/leaf.hpp"
#include "vivace/pattern.hpp"

namespace vivace::detail {

class CellSet;
class Quadtree;
using CellSetPtr = std::shared_ptr<const CellSet>;

/// The widest span whose cells are addressed with 64-bit offsets, with room to spare for sums.
constexpr std::int64_t max_span = std::int64_t{1} << 61;

/// Takes a leaf, and its top-left cell relative to the top-left cell of the window.
using LeafVisitor = absl::FunctionRef<void(std::int64_t x, std::int64_t y, const Leaf& leaf)>;

/// An immutable set of live cells, safe to share between threads.
///
/// A Quadtree can hold any set. A Raster stands for a full rectangle, so that a soup or a dense
/// grid can pass through a Pattern without being copied.
class CellSet : public std::enable_shared_from_this<CellSet> {
 public:
  CellSet() = default;
  CellSet(const CellSet&) = delete;
  CellSet& operator=(const CellSet&) = delete;
  virtual ~CellSet() = default;

  [[nodiscard]] const Integer& population() const;
  [[nodiscard]] const std::optional<Bounds>& bounds() const;

  /// A rectangle that holds every live cell, found without reading them all.
  [[nodiscard]] virtual std::optional<Bounds> extent() const { return bounds(); }

  /// Visits the leaves that have live cells and overlap `window`: band after band from the north,
  /// and from the west within a band. Leaves may hang over the window's edges. Throws LimitError
  /// if a side of the window is over `max_span`.
  virtual void for_each_leaf(const Bounds& window, LeafVisitor visit) const = 0;

  /// At least the number of leaves that `for_each_leaf` visits in all.
  [[nodiscard]] virtual double leaf_count() const = 0;

  /// The memory that the set holds.
  [[nodiscard]] virtual std::size_t bytes() const = 0;

  /// The set as a tree: itself, or a copy. Throws LimitError rather than pass `limit_bytes`.
  [[nodiscard]] virtual std::shared_ptr<const Quadtree> tree(std::size_t limit_bytes) const = 0;

  /// The set moved east and south. Throws LimitError if it is too large to rebuild.
  [[nodiscard]] virtual CellSetPtr translated(const Integer& east, const Integer& south) const = 0;

 private:
  [[nodiscard]] virtual Integer count_cells() const = 0;
  [[nodiscard]] virtual std::optional<Bounds> find_bounds() const = 0;

  mutable std::once_flag counted_;
  mutable Integer population_;
  mutable std::once_flag bounded_;
  mutable std::optional<Bounds> bounds_;
};

/// Whether the two sets hold the same cells in the same places.
bool same_cells(const CellSet& first, const CellSet& second);

/// A hash of the cells and their place. It is a hint, never a proof, and only
/// comparable between sets of one kind.
std::uint64_t digest_of(const CellSet& cells);

/// A soup takes no memory until it is run, but one that is beyond both `memory_bytes` and the
/// machine would take hours even to count. Throws LimitError for that.
void require_countable(const CellSet& cells, std::size_t memory_bytes);

/// Throws LimitError if a side of `window` is over `max_span`.
void require_addressable(const Bounds& window);

}  // namespace vivace::detail
