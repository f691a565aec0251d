#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <optional>

#include "analysis/cycle.hpp"
#include "engine/tiles/plane.hpp"

namespace vivace::detail {

/// Returns true to stop.
using Interrupt = absl::FunctionRef<bool()>;

/// Runs lists of cells on the infinite plane, on a Plane that is used again and again.
/// Every call may throw LimitError, or whatever the world's `poll` throws.
class Evolver {
 public:
  Evolver(const World& world, std::size_t memory_bytes);

  /// Starts again with `cells`, in any order, as they are `time` generations after the start.
  void load(const Cells& cells, std::int64_t time = 0);

  void advance(std::int64_t generations);

  [[nodiscard]] std::int64_t time() const { return start_ + plane_.time(); }
  [[nodiscard]] std::uint64_t population() const { return plane_.population(); }
  [[nodiscard]] Cells cells() const;
  [[nodiscard]] const Plane& plane() const { return plane_; }

  /// How `cells` first come back, if they do within `longest` generations and no interruption.
  [[nodiscard]] std::optional<Recurrence> find_recurrence(const Cells& cells, std::int64_t longest,
                                                          Interrupt interrupted);

  /// The phases of cells that are known to recur; nothing if they hold over `max_cycle_cells`.
  [[nodiscard]] std::optional<Cycle> record(const Cells& cells, const Recurrence& recurrence);

 private:
  Plane plane_;
  Poll poll_;
  int parity_;
  int stride_;
  std::int64_t start_ = 0;
};

}  // namespace vivace::detail
