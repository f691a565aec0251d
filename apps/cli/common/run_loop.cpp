#include "common/run_loop.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <new>
#include <utility>

#include "common/interrupt.hpp"
#include "common/progress_bar.hpp"
#include "common/terminal.hpp"

namespace vivace::cli {
namespace {

/// A run is a series of legs, with a checkpoint between each two.
class Run {
 public:
  Run(Universe universe, Integer last_generation, const Schedule& schedule)
      : universe_(std::move(universe)),
        first_generation_(universe_.generation()),
        last_generation_(std::move(last_generation)),
        schedule_(schedule) {}

  RunResult complete() {
    RunResult ended = result(run_to_limit());
    if (schedule_.record_every && recorded_ != ended.pattern.generation()) {
      schedule_.record(ended.pattern);
    }
    return ended;
  }

 private:
  using Clock = std::chrono::steady_clock;

  struct Outcome {
    Ending ending;
    std::string cause;
  };

  Outcome run_to_limit() {
    try {
      return run_legs();
    } catch (const LimitError& error) {
      return {Ending::limit, error.what()};
    } catch (const std::bad_alloc&) {
      return {Ending::limit, "out of memory"};
    }
  }

  Outcome run_legs() {
    while (!run_leg()) {
      if (caught_signal() != 0) {
        return {Ending::interrupted, "interrupted"};
      }
      if (time_left() <= Seconds::zero()) {
        return {Ending::time_limit, "the time limit was reached"};
      }
      save_checkpoint();
    }
    return {Ending::done, ""};
  }

  /// Returns whether the last generation was reached.
  bool run_leg() {
    const Watchdog watchdog(std::min(time_left(), schedule_.save_every.value_or(Seconds::max())));
    const Control control{.stop = watchdog.token(), .progress = [&](double) { show_progress(); }};
    while (universe_.generation() < last_generation_) {
      record_if_due();
      if (!universe_.advance(next_halt() - universe_.generation(), control)) {
        return false;
      }
      show_progress();
    }
    return true;
  }

  [[nodiscard]] Integer next_halt() const {
    return recorded_ ? std::min<Integer>(last_generation_, *recorded_ + *schedule_.record_every)
                     : last_generation_;
  }

  void record_if_due() {
    if (schedule_.record_every && (!recorded_ || universe_.generation() == next_halt())) {
      schedule_.record(universe_.pattern());
      recorded_ = universe_.generation();
    }
  }

  void show_progress() {
    const Integer done = universe_.generation() - first_generation_;
    bar_.update(done, mpq_class(done, last_generation_ - first_generation_).get_d());
  }

  /// A failure is reported and the run goes on: a full disk may have room by the next attempt.
  void save_checkpoint() {
    bar_.erase();
    try {
      schedule_.save(universe_.pattern());
    } catch (const Error& error) {
      print_message(fmt::format("no checkpoint was saved: {}", error.what()));
    }
  }

  [[nodiscard]] Seconds elapsed() const { return Clock::now() - start_; }

  [[nodiscard]] Seconds time_left() const {
    return schedule_.time_limit.value_or(Seconds::max()) - elapsed();
  }

  [[nodiscard]] RunResult result(Outcome outcome) const {
    return {.pattern = universe_.pattern(),
            .engine = universe_.engine(),
            .elapsed = elapsed(),
            .ending = outcome.ending,
            .cause = std::move(outcome.cause)};
  }

  Universe universe_;
  Integer first_generation_;
  Integer last_generation_;
  const Schedule& schedule_;
  std::optional<Integer> recorded_;
  Clock::time_point start_ = Clock::now();
  ProgressBar bar_{"gen"};
};

}  // namespace

Start start_universe(const Input& input, const UniverseOptions& options) {
  const Document document = input.load();
  return {.universe = Universe(document.pattern, options), .form = document.form};
}

RunResult run_to(const Integer& last_generation, Universe universe, const Schedule& schedule) {
  catch_interrupts();
  return Run(std::move(universe), last_generation, schedule).complete();
}

int conclude(const RunResult& result) {
  if (result.ending != Ending::done) {
    print_message(fmt::format("stopped at generation {}: {}", result.pattern.generation().get_str(),
                              result.cause));
  }
  // Even a signal that came too late to stop the run should stop a script that started it.
  if (caught_signal() != 0) {
    return exit_status::signal_base + caught_signal();
  }
  return result.ending == Ending::done ? exit_status::done : exit_status::limit_reached;
}

}  // namespace vivace::cli
