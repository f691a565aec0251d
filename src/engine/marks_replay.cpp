#include "engine/marks_replay.hpp"

#include <mutex>
#include <optional>
#include <utility>

#include "engine/runner.hpp"
#include "support/memory.hpp"

namespace vivace::detail {

/// The generations that follow from some cells. No lock is held during a run, since its progress
/// callback may wait for a thread that wants the same marks.
class MarksReplay::Course {
 public:
  explicit Course(const Pattern& start)
      : rule_(start.rule()),
        grid_(start.topology()),
        first_{cells_of(start).completed({}), 0},
        latest_(first_) {}

  [[nodiscard]] bool suits(const Pattern& pattern) const {
    return pattern.rule() == rule_ && pattern.topology() == grid_;
  }

  CellSet cells_after(const Integer& elapsed, const UniverseOptions& options,
                      const Control& control) {
    const Stage from = stage_before(elapsed);
    if (from.elapsed == elapsed) {
      return from.cells;
    }
    // The others have no room for states.
    const bool is_able = options.engine == Engine::tiles || options.engine == Engine::hashlife;
    Runner runner(from.cells, from.elapsed,
                  {CompiledRule::of_any_family(rule_), grid_, options.threads,
                   memory_limit(options.memory_bytes)},
                  is_able ? options.engine : Engine::automatic);
    Task task(control);
    runner.measure_progress(task, elapsed - from.elapsed);
    const bool is_done = runner.advance(elapsed - from.elapsed, task);
    const Stage reached{runner.cells(), runner.generation()};
    const std::scoped_lock lock(mutex_);
    latest_ = reached;
    if (!is_done) {
      throw StopError(task.reason().value_or(Reason::interrupted));
    }
    return reached.cells;
  }

 private:
  struct Stage {
    CellSet cells;
    Integer elapsed;
  };

  Stage stage_before(const Integer& elapsed) {
    const std::scoped_lock lock(mutex_);
    return latest_.elapsed <= elapsed ? latest_ : first_;
  }

  const Rule rule_;
  const Topology grid_;
  const Stage first_;
  std::mutex mutex_;
  /// So that snapshots which are read in their order cost one run in all.
  Stage latest_;
};

class MarksReplay::Snapshot final : public DeferredCells {
 public:
  explicit Snapshot(MarksReplay replay) : replay_(std::move(replay)) {}

  /// What remains to be done; nothing once the cells are known.
  [[nodiscard]] std::optional<MarksReplay> replay() const {
    const std::scoped_lock lock(mutex_);
    return replay_;
  }

  [[nodiscard]] const CellSet& cells(const Control& control) const override {
    if (const std::optional<MarksReplay> job = replay()) {
      const CellSet cells = job->course_->cells_after(job->elapsed_, job->options_, control);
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
  if (earlier && earlier->course_->suits(start)) {
    course_ = earlier->course_;
    elapsed_ = earlier->elapsed_;
  } else {
    course_ = std::make_shared<Course>(start);
  }
}

CellSet MarksReplay::after(const Integer& generations, const CellSet& live) const {
  MarksReplay later = *this;
  later.elapsed_ += generations;
  return {live, std::make_shared<const Snapshot>(std::move(later))};
}

}  // namespace vivace::detail
