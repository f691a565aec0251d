#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

namespace vivace::detail {

/// Gives the time in seconds, from any origin.
using Clock = std::function<double()>;

double steady_seconds();

/// Decides among any number of engines, which it knows only as numbers. A stint is the time that
/// one engine runs, and generations count from its start.
///
/// A steady engine shows its speed at once. One that memoises does so only after it has filled its
/// cache, which a switch throws away. So those get real stints, paid for from a bounded allowance,
/// while steady ones are merely tried on a copy, beside the engine that waits.
class Policy {
 public:
  struct Advice {
    enum class Action : std::uint8_t { carry_on, switch_to, try_out };

    Action action = Action::carry_on;
    std::size_t engine = 0;
  };

  explicit Policy(Clock clock) : clock_(std::move(clock)) {}

  /// Whether moving a pattern of this many leaves between engines takes a noticeable time.
  [[nodiscard]] static bool is_slow_to_hand_over(double leaves);

  /// Enters an engine in the race, or takes it out.
  void enter(std::size_t engine, bool memoizes) { rivals_[engine] = {.memoizes = memoizes}; }
  void retire(std::size_t engine) { rivals_.erase(engine); }

  [[nodiscard]] bool has_entered(std::size_t engine) const { return rivals_.contains(engine); }

  /// Whether the present engine is in the race, and not alone.
  [[nodiscard]] bool is_racing() const { return rivals_.size() > 1 && rivals_.contains(current_); }

  void begin_stint(std::size_t engine);

  [[nodiscard]] double now() const { return clock_(); }

  /// Only the time between these two counts towards the stint.
  void resume() { last_reading_ = now(); }
  void pause();

  /// Call this often, while resumed. `leaves` is the size of a handover.
  [[nodiscard]] Advice advise(double generations, double remaining, double leaves);

  /// After `try_out`: how long to try it on a pattern of this size, or 0 for not at all.
  [[nodiscard]] double trial_seconds(double leaves) const;

  /// Whether an engine that made this many generations a second in its trial should take over.
  [[nodiscard]] bool trial_wins(double rate, double generations_in_hand) const;

 private:
  struct Rival {
    bool memoizes = false;
    double last_lost_stint = 0;
  };

  struct Mark {
    double seconds = 0;
    double generations = 0;
  };

  /// A memoising engine that gave way to another, and cannot be tried on a copy to win back.
  struct Ousted {
    std::size_t engine;
    double rate;
  };

  void observe(Mark mark);
  [[nodiscard]] double recent_rate() const;
  [[nodiscard]] double expected_rate() const;
  [[nodiscard]] bool has_only_memoized() const { return memoizing_ && steady_seconds_ == 0; }
  [[nodiscard]] Advice review();
  [[nodiscard]] Advice offer_stint(double leaves);

  Clock clock_;
  std::map<std::size_t, Rival> rivals_;
  double steady_seconds_ = 0;
  double lost_seconds_ = 0;
  std::optional<double> granted_seconds_;
  std::optional<Ousted> ousted_;

  // The present stint.
  std::size_t current_ = 0;
  bool memoizing_ = false;
  double seconds_ = 0;
  double last_reading_ = 0;
  // The recent rate is measured from `older_` to `latest_`, about the last half of the stint.
  Mark older_;
  Mark newer_;
  Mark latest_;
  double remaining_ = 0;
  double next_review_ = 0;
  bool was_reviewed_ = false;
  std::vector<std::size_t> due_trials_;
};

}  // namespace vivace::detail
