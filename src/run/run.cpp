#include "vivace/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <new>
#include <tuple>

#include "support/integer.hpp"
#include "support/task.hpp"

namespace vivace {
namespace {

void check_options(const Integer& generations, const RunOptions& options) {
  detail::require_forwards(generations);
  detail::require_duration(options.save_every);
  if (options.record_every.value_or(1) < 1) {
    throw InputError("record_every is at least 1");
  }
  if (options.save_every.has_value() != bool(options.save) ||
      options.record_every.has_value() != bool(options.record)) {
    throw InputError("save goes with save_every, and record with record_every");
  }
}

class Run {
 public:
  Run(Universe& universe, const Integer& generations, const RunOptions& options,
      const Control& control)
      : universe_(universe),
        first_generation_(universe.generation()),
        last_generation_(first_generation_ + generations),
        options_(options),
        task_(control, {.time_limit = options.time_limit}) {}

  RunResult complete() {
    std::string message;
    try {
      advance_to_end();
    } catch (const LimitError& error) {
      task_.stop(Reason::memory);
      message = error.what();
    } catch (const std::bad_alloc&) {
      task_.stop(Reason::memory);
    }
    RunResult result{universe_.pattern(), universe_.engine(), Clock::now() - start_};
    if (const auto reason = task_.reason();
        reason && (!is_finished() || reason == Reason::memory)) {
      result.status = reason == Reason::interrupted  ? RunStatus::interrupted
                      : reason == Reason::time_limit ? RunStatus::time_limit
                                                     : RunStatus::limit;
      result.message = message.empty() ? reason_text(*reason) : message;
      result.reason = reason_name(*reason);
    }
    if (options_.record && recorded_ != result.pattern.generation()) {
      options_.record(result.pattern);
    }
    return result;
  }

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] bool is_finished() const { return universe_.generation() == last_generation_; }

  void advance_to_end() {
    while (!is_finished()) {
      record_if_due();
      advance_towards(next_target());
      if (task_.should_stop()) {
        return;
      }
      if (!is_finished() && time_to_checkpoint() <= Seconds::zero()) {
        save_checkpoint();
        saved_at_ = Clock::now();
      }
    }
  }

  /// Returns early when a checkpoint is due. The engine always gets at least `report_interval`, so
  /// the run makes progress however short the time limit and `save_every` are.
  void advance_towards(const Integer& target) {
    const Integer from = universe_.generation();
    Control control = task_.control();
    control.time_limit = std::max<Seconds>(
        std::min(control.time_limit.value_or(Seconds::max()), time_to_checkpoint()),
        detail::Task::report_interval);
    control.progress = [&](double share) {
      note_progress(from + mpq_class(share) * (target - from));
      std::ignore = task_.should_stop();  // This reports progress. The engine sees a stop itself.
    };
    universe_.advance(target - from, control);
    note_progress(universe_.generation());
  }

  [[nodiscard]] Seconds time_to_checkpoint() const {
    return options_.save_every.value_or(Seconds::max()) - (Clock::now() - saved_at_);
  }

  [[nodiscard]] Integer next_target() const {
    return recorded_ ? std::min<Integer>(last_generation_, *recorded_ + *options_.record_every)
                     : last_generation_;
  }

  void record_if_due() {
    if (options_.record && (!recorded_ || universe_.generation() == next_target())) {
      options_.record(universe_.pattern());
      recorded_ = universe_.generation();
    }
  }

  void save_checkpoint() {
    try {
      options_.save(universe_.pattern());
    } catch (const Error& error) {
      if (options_.notice) {
        options_.notice(fmt::format("no checkpoint was saved: {}", error.what()));
      }
    }
  }

  void note_progress(const mpq_class& reached) {
    const mpq_class share = (reached - first_generation_) / (last_generation_ - first_generation_);
    task_.set_share_done(share.get_d());
  }

  Universe& universe_;
  Integer first_generation_;
  Integer last_generation_;
  const RunOptions& options_;
  detail::Task task_;
  std::optional<Integer> recorded_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point saved_at_ = start_;
};

}  // namespace

RunResult run(Universe& universe, const Integer& generations, const RunOptions& options,
              const Control& control) {
  check_options(generations, options);
  if (options.save) {
    universe.run_marks(control);
  }
  return Run(universe, generations, options, control).complete();
}

}  // namespace vivace
