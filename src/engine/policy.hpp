#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

namespace vivace::detail::engine {

/// Gives the time in seconds, from any origin.
using Clock = std::function<double()>;

double steady_seconds();

/// Decides which engine should run, from timings alone. It knows an engine only as a number. The
/// engines that compete for a run are called rivals.
///
/// A turn is a stretch of time in which one engine runs. Generations count from the start of the
/// turn. A handover moves the cells to another engine, and takes time in proportion to their
/// leaves.
///
/// A steady engine, such as tiles, shows its speed at once. So it gets a short trial on a copy of
/// the cells, while the present engine waits. At each review, every steady rival is due for a
/// trial.
///
/// A memoising engine, such as HashLife, shows its speed only after it has filled its cache. So it
/// gets a real turn, and keeps running unless a rival then beats it. The allowance is the time that
/// may be lost on such turns.
class Policy {
 public:
  struct Advice {
    enum class Action : std::uint8_t { keep_running, switch_to, try_out };

    Action action = Action::keep_running;
    std::size_t engine = 0;
  };

  explicit Policy(Clock clock) : clock_(std::move(clock)) {}

  /// Whether moving a pattern of this many leaves between engines takes a noticeable time.
  [[nodiscard]] static bool is_slow_to_hand_over(double leaves);

  /// Makes an engine a rival. `retire` undoes that.
  void enter(std::size_t engine, bool memoizes) { rivals_[engine] = {.memoizes = memoizes}; }
  void retire(std::size_t engine) { rivals_.erase(engine); }

  [[nodiscard]] bool has_entered(std::size_t engine) const { return rivals_.contains(engine); }

  /// Whether the present engine is a rival, and has at least one other rival to compete with.
  [[nodiscard]] bool is_racing() const { return rivals_.size() > 1 && rivals_.contains(current_); }

  void begin_turn(std::size_t engine);

  [[nodiscard]] double now() const { return clock_(); }

  /// Only the time from `resume` to `pause` counts towards the turn.
  void resume() { last_reading_ = now(); }
  void pause();

  /// Call this often between `resume` and `pause`. `generations` have been run in this turn, about
  /// `remaining` are still to run, and a handover would move `leaves`.
  [[nodiscard]] Advice advise(double generations, double remaining, double leaves);

  /// After the advice `try_out`: the length of the trial for a pattern of this size, or 0 to skip
  /// it.
  [[nodiscard]] double trial_seconds(double leaves) const;

  /// After the advice `try_out`: whether the run is long enough for an engine that takes these
  /// seconds to start.
  [[nodiscard]] bool repays_start(double start_seconds) const;

  /// Whether an engine that made `rate` generations a second in its trial should take over.
  [[nodiscard]] bool trial_wins(double rate, double generations_under_way) const;

 private:
  struct Rival {
    bool memoizes = false;
    double last_lost_turn = 0;
  };

  struct Sample {
    double seconds = 0;
    double generations = 0;
  };

  /// A memoising engine that gave way to another, and its last rate. It cannot be tried on a copy,
  /// so it gets the cells back if the other engine proves slower than that rate.
  struct Replaced {
    std::size_t engine;
    double rate;
  };

  void observe(Sample sample);
  [[nodiscard]] double recent_rate() const;
  [[nodiscard]] double expected_rate() const;
  [[nodiscard]] bool has_only_memoized() const { return memoizing_ && steady_seconds_ == 0; }
  [[nodiscard]] Advice review();
  [[nodiscard]] Advice offer_turn(double leaves);

  Clock clock_;
  std::map<std::size_t, Rival> rivals_;
  double steady_seconds_ = 0;
  double lost_seconds_ = 0;
  std::optional<double> granted_seconds_;
  std::optional<Replaced> replaced_;

  // The present turn.
  std::size_t current_ = 0;
  bool memoizing_ = false;
  double seconds_ = 0;
  double last_reading_ = 0;
  // The recent rate is measured from `older_` to `latest_`, about the last half of the turn.
  Sample older_;
  Sample newer_;
  Sample latest_;
  double remaining_ = 0;
  double next_review_ = 0;
  bool was_reviewed_ = false;
  std::vector<std::size_t> due_trials_;
};

}  // namespace vivace::detail::engine
