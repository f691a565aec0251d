#pragma once

#include <cstddef>
#include <utility>

#include "kernel/circuit.hpp"
#include "pattern/cell_set.hpp"
#include "support/task.hpp"
#include "vivace/topology.hpp"

namespace vivace::detail {

/// What stays the same when a run moves from one engine to another.
struct EngineSetup {
  CompiledRule rule;
  Topology topology;
  unsigned threads;
  /// Covers the engine and one result of `cells()`.
  std::size_t memory_bytes;
};

/// What every engine does. Each is built from a CellSet, a generation and an EngineSetup, and
/// throws LimitError if they do not fit. Under B0 the cells are those that differ from the
/// background: step them by the CompiledRule, or by `stored_transition`, and not by `Rule::next`.
class EngineBase {
 public:
  explicit EngineBase(Integer generation) : generation_(std::move(generation)) {}
  EngineBase(const EngineBase&) = delete;
  EngineBase& operator=(const EngineBase&) = delete;
  virtual ~EngineBase() = default;

  /// Runs until `generation()` is `target` or `task` should stop. After a stop or an
  /// exception, the cells are exactly those of `generation()`.
  virtual void advance_to(const Integer& target, Task& task) = 0;

  /// For progress reports: about how far past `generation()` the work of a long step has come.
  [[nodiscard]] virtual double generations_in_hand() const { return 0; }

  /// A snapshot, which later steps do not change.
  [[nodiscard]] virtual CellSet cells() = 0;

  /// Takes no snapshot, unless that is free.
  [[nodiscard]] virtual Integer population() = 0;

  /// About how many leaves a snapshot would copy, found at once; 0 if that is not known.
  [[nodiscard]] virtual double handover_leaves() const { return 0; }

  /// Whether a snapshot may still be held while the engine steps on.
  [[nodiscard]] virtual bool has_room_for_snapshot() const { return true; }

  /// Forgets what it must to leave `bytes` of the memory limit unused. Returns whether it could.
  virtual bool make_room(std::size_t bytes, Task& task) = 0;

  [[nodiscard]] virtual const Integer& generation() const { return generation_; }

  /// Also for skipping whole periods of a pattern that is known to repeat.
  void count_generations(const Integer& generations) { generation_ += generations; }

 protected:
  [[nodiscard]] int parity() const { return bit_of(generation_, 0); }

 private:
  Integer generation_;
};

}  // namespace vivace::detail
