#pragma once

#include <cstdint>
#include <optional>

#include "engine/tiles/plane.hpp"
#include "objects/object.hpp"

namespace vivace::detail::inline objects {

/// Runs lists of two-state cells on the infinite plane. It keeps its memory from one list to the
/// next, so it is quick to start again. Every call may throw LimitError or StopError.
class Evolver {
 public:
  /// A long run asks its Task whether to stop once in this many generations. It is three whole
  /// rounds of the tiles, and a multiple of the common periods.
  static constexpr std::int64_t look_interval = 24;

  Evolver(const World& world, std::size_t memory_bytes);

  /// Starts again with `cells`, in any order, as they are `time` generations after the start.
  void load(const Cells& cells, std::int64_t time = 0);

  void advance(std::int64_t generations);

  /// Loads the cells at the time `from`, and returns them as they are at the time `to`.
  [[nodiscard]] Cells evolved(const Cells& cells, std::int64_t from, std::int64_t to);

  [[nodiscard]] std::int64_t time() const { return start_ + plane_.time(); }
  [[nodiscard]] std::uint64_t population() const { return plane_.population(); }
  [[nodiscard]] Cells cells() const;
  [[nodiscard]] const engine::tiles::Plane& plane() const { return plane_; }

  /// How `cells` first come back, if they do within `longest` generations.
  [[nodiscard]] std::optional<Recurrence> find_recurrence(const Cells& cells, std::int64_t longest);

  /// The phases of cells that are known to recur, unless they hold over `max_object_cells`.
  [[nodiscard]] std::optional<Object> record(const Cells& cells, const Recurrence& recurrence);

  /// Both of those in turn.
  [[nodiscard]] std::optional<Object> find_object(const Cells& cells, std::int64_t longest);

 private:
  engine::tiles::Plane plane_;
  Task& task_;
  int parity_;
  int stride_;
  std::int64_t start_ = 0;
};

}  // namespace vivace::detail::inline objects
