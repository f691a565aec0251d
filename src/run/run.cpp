#include "vivace/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <new>
#include <utility>

#include "support/integer.hpp"
#include "support/watch.hpp"

namespace vivace {
namespace {

void check_options(const Integer& generations, const RunOptions& options) {
  detail::require_forwards(generations);
  detail::require_duration(options.time_limit);
  detail::require_duration(options.save_every);
  if (options.record_every.value_or(1) < 1) {
    throw InputError("record_every is at least 1");
  }
  if (options.save_every.has_value() != bool(options.save) ||
      options.record_every.has_value() != bool(options.record)) {
    throw InputError("save goes with save_every, and record with record_every");
  }
}

/// A run is a series of legs, with a checkpoint between each two.
class Run {
 public:
  Run(Universe& universe, const Integer& generations, const RunOptions& options,
      const Control& control)
      : universe_(universe),
        first_generation_(universe.generation()),
        last_generation_(first_generation_ + generations),
        options_(options),
        control_(control),
        watch_(control) {}

  RunResult complete() {
    auto [status, message] = run_to_limit();
    RunResult result{universe_.pattern(), universe_.engine(), elapsed(), status,
                     std::move(message)};
    if (options_.record && recorded_ != result.pattern.generation()) {
      options_.record(result.pattern);
    }
    return result;
  }

 private:
  using Clock = std::chrono::steady_clock;
  using Outcome = std::pair<RunStatus, std::string>;

  Outcome run_to_limit() {
    try {
      return run_legs();
    } catch (const LimitError& error) {
      return {RunStatus::limit, error.what()};
    } catch (const std::bad_alloc&) {
      return {RunStatus::limit, "out of memory"};
    }
  }

  Outcome run_legs() {
    const Seconds time_limit = options_.time_limit.value_or(Seconds::max());
    while (!run_leg(std::min(time_limit, elapsed() + options_.save_every.value_or(time_limit)))) {
      if (control_.stop.stop_requested()) {
        return {RunStatus::interrupted, "interrupted"};
      }
      if (elapsed() >= time_limit) {
        return {RunStatus::time_limit, "the time limit was reached"};
      }
      save_checkpoint();
    }
    return {RunStatus::done, ""};
  }

  /// Returns whether the last generation was reached. The clock is first read after some work, so
  /// a leg advances however short it is.
  bool run_leg(Seconds end) {
    std::stop_source source;
    const std::stop_callback pass_on(control_.stop, [&] { source.request_stop(); });
    Integer from;
    Integer to;
    const auto poll = [&](double share) {
      if (watch_.should_stop([&] { return share_done(from + mpq_class(share) * (to - from)); }) ||
          elapsed() >= end) {
        source.request_stop();
      }
    };
    const Control inner{.stop = source.get_token(), .progress = poll};
    while (universe_.generation() < last_generation_) {
      record_if_due();
      from = universe_.generation();
      to = next_halt();
      if (!universe_.advance(to - from, inner)) {
        return false;
      }
      poll(1);
    }
    return true;
  }

  [[nodiscard]] Integer next_halt() const {
    return recorded_ ? std::min<Integer>(last_generation_, *recorded_ + *options_.record_every)
                     : last_generation_;
  }

  void record_if_due() {
    if (options_.record && (!recorded_ || universe_.generation() == next_halt())) {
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

  double share_done(const mpq_class& reached) {
    const mpq_class share = (reached - first_generation_) / (last_generation_ - first_generation_);
    return share_done_ = std::max(share_done_, share.get_d());
  }

  [[nodiscard]] Seconds elapsed() const { return Clock::now() - start_; }

  Universe& universe_;
  Integer first_generation_;
  Integer last_generation_;
  const RunOptions& options_;
  const Control& control_;
  detail::Watch watch_;
  double share_done_ = 0;
  std::optional<Integer> recorded_;
  Clock::time_point start_ = Clock::now();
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
