#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "kernel/circuit.hpp"
#include "pattern/cell_set.hpp"
#include "support/task.hpp"
#include "vivace/topology.hpp"

namespace vivace::detail::engine {

/// What stays the same when a run moves from one engine to another.
struct EngineSetup {
  kernel::CompiledRule rule;
  Topology topology;
  unsigned threads;
  /// The limit for the engine together with one snapshot of its cells.
  std::size_t memory_bytes;
};

/// What every engine does. An engine is built from a CellSet, a generation and an EngineSetup, and
/// throws LimitError if the cells do not fit in its memory.
///
/// Under a B0 rule an engine holds the cells that differ from the background. So it must step them
/// by the CompiledRule, or by `stored_transition`, and not by `Rule::next`.
class EngineBase {
 public:
  explicit EngineBase(Integer generation) : generation_(std::move(generation)) {}
  EngineBase(const EngineBase&) = delete;
  EngineBase& operator=(const EngineBase&) = delete;
  virtual ~EngineBase() = default;

  /// Runs until `generation()` is `target` or `task` should stop. It asks the task about once a
  /// millisecond, where its steps allow. After a stop or an exception, the cells are exactly those
  /// of `generation()`.
  virtual void advance_to(const Integer& target, Task& task) = 0;

  /// For progress reports: about how many generations' worth of an unfinished step has been done.
  [[nodiscard]] virtual double generations_under_way() const { return 0; }

  /// Whether a stop has left a step unfinished, which the next `advance_to` will go on with.
  [[nodiscard]] virtual bool is_mid_step() const { return false; }

  /// A snapshot: a copy of the cells that later steps do not change.
  [[nodiscard]] virtual CellSet cells() = 0;

  /// Counts the cells without making a snapshot, unless a snapshot costs nothing.
  [[nodiscard]] virtual Integer population() = 0;

  /// A hash of the cells. It can be compared only with others from the same kind of engine.
  [[nodiscard]] virtual std::uint64_t digest() { return hash_of(cells()); }

  /// A quick estimate of how many leaves a snapshot would copy, or 0 if that is not known.
  [[nodiscard]] virtual double handover_leaves() const { return 0; }

  /// Whether the memory limit lets the caller keep a snapshot while the engine goes on stepping.
  [[nodiscard]] virtual bool has_room_for_snapshot() const { return true; }

  /// Frees cached data until `bytes` of the memory limit are unused. Returns whether it could.
  virtual bool make_room(std::size_t bytes, Task& task) = 0;

  [[nodiscard]] virtual const Integer& generation() const { return generation_; }

  /// Adds to `generation()` and changes no cell. An engine calls this after each step. CycleSkipper
  /// calls it to skip whole periods of a bounded grid.
  void count_generations(const Integer& generations) { generation_ += generations; }

 protected:
  [[nodiscard]] int parity() const { return bit_of(generation_, 0); }

 private:
  Integer generation_;
};

}  // namespace vivace::detail::engine
