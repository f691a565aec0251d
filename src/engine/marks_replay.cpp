#include "engine/marks_replay.hpp"

#include <mutex>
#include <optional>
#include <utility>

#include "engine/runner.hpp"
#include "support/memory.hpp"

namespace vivace::detail::engine {

/// A run with all the states, which several snapshots share. No lock is held while it runs, because
/// its progress callback may wait for another thread that wants the same marks.
class MarksReplay::SharedRun {
 public:
  explicit SharedRun(const Pattern& start)
      : rule_(start.rule()),
        grid_(start.topology()),
        first_{cells_of(start).completed({}), 0},
        latest_(first_) {}

  [[nodiscard]] bool suits(const Pattern& pattern) const {
    return pattern.rule() == rule_ && pattern.topology() == grid_;
  }

  CellSet cells_after(const Integer& elapsed, const UniverseOptions& options,
                      const Control& control) {
    const Checkpoint from = checkpoint_before(elapsed);
    if (from.elapsed == elapsed) {
      return from.cells;
    }
    // Only these two engines can run more than two states.
    const bool is_able = options.engine == Engine::tiles || options.engine == Engine::hashlife;
    Runner runner(from.cells, from.elapsed,
                  {kernel::CompiledRule::of_any_family(rule_), grid_, options.threads,
                   memory_limit(options.memory_bytes)},
                  is_able ? options.engine : Engine::automatic);
    Task task(control);
    runner.measure_progress(task, elapsed - from.elapsed);
    const bool is_done = runner.advance(elapsed - from.elapsed, task);
    const Checkpoint reached{runner.cells(), runner.generation()};
    const std::scoped_lock lock(mutex_);
    latest_ = reached;
    if (!is_done) {
      throw StopError(task.reason().value_or(Reason::interrupted));
    }
    return reached.cells;
  }

 private:
  struct Checkpoint {
    CellSet cells;
    Integer elapsed;
  };

  Checkpoint checkpoint_before(const Integer& elapsed) {
    const std::scoped_lock lock(mutex_);
    return latest_.elapsed <= elapsed ? latest_ : first_;
  }

  const Rule rule_;
  const Topology grid_;
  const Checkpoint first_;
  std::mutex mutex_;
  /// The last generation reached. Snapshots that are read in order then cost one run in all.
  Checkpoint latest_;
};

class MarksReplay::Snapshot final : public DeferredCells {
 public:
  explicit Snapshot(MarksReplay replay) : replay_(std::move(replay)) {}

  /// The replay that will give the cells, or nothing once the cells are known.
  [[nodiscard]] std::optional<MarksReplay> replay() const {
    const std::scoped_lock lock(mutex_);
    return replay_;
  }

  [[nodiscard]] const CellSet& cells(const Control& control) const override {
    if (const std::optional<MarksReplay> job = replay()) {
      const CellSet cells = job->run_->cells_after(job->elapsed_, job->options_, control);
      const std::scoped_lock lock(mutex_);
      if (std::exchange(replay_, std::nullopt)) {
        cells_ = cells;
      }
    }
    return cells_;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::optional<MarksReplay> replay_;
  mutable CellSet cells_;
};

MarksReplay::MarksReplay(const Pattern& start, const UniverseOptions& options) : options_(options) {
  const auto* snapshot = dynamic_cast<const Snapshot*>(cells_of(start).deferred());
  const std::optional<MarksReplay> earlier =
      snapshot != nullptr ? snapshot->replay() : std::nullopt;
  if (earlier && earlier->run_->suits(start)) {
    run_ = earlier->run_;
    elapsed_ = earlier->elapsed_;
  } else {
    run_ = std::make_shared<SharedRun>(start);
  }
}

CellSet MarksReplay::after(const Integer& generations, const CellSet& live) const {
  MarksReplay later = *this;
  later.elapsed_ += generations;
  return {live, std::make_shared<const Snapshot>(std::move(later))};
}

}  // namespace vivace::detail::engine
