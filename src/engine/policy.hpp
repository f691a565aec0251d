#pragma once

#include <cstdint>

namespace vivace::detail {

/// Decides between tiles and HashLife on the infinite plane. It sees only numbers: times are
/// seconds of running, and generations count from the start of the present engine's stint.
///
/// Tiles show their speed at once, but HashLife only after it has filled its cache, which a switch
/// throws away. So HashLife gets real stints, paid for from a bounded allowance, while tiles are
/// merely tried on a copy, beside a HashLife that waits.
class Policy {
 public:
  enum class Advice : std::uint8_t { carry_on, switch_to_hashlife, try_tiles };

  /// About what it takes to move a pattern of this many leaves into or out of tiles.
  [[nodiscard]] static double handover_seconds(double leaves);

  /// Whether to begin with HashLife. `distinct` counts each leaf once, however often it occurs.
  [[nodiscard]] static bool prefers_hashlife(double leaves, double distinct);

  void begin_stint(bool hashlife);

  /// Call this often. `leaves` is the size of the pattern, if tiles are running.
  [[nodiscard]] Advice advise(double seconds, double generations, double remaining, double leaves);

  /// After `try_tiles`: how long to try them on a pattern of this size, or 0 for not at all.
  [[nodiscard]] double trial_seconds(double leaves) const;

  /// Whether tiles that made this many generations a second should take over.
  [[nodiscard]] bool tiles_win(double rate) const;

 private:
  struct Mark {
    double seconds = 0;
    double generations = 0;
  };

  void observe(Mark now);
  [[nodiscard]] double recent_rate() const;

  bool hashlife_ = false;
  // The recent rate is measured from `older_` to `now_`, about the last half of the stint.
  Mark older_;
  Mark newer_;
  Mark now_;
  double remaining_ = 0;
  double tiles_seconds_ = 0;
  double lost_seconds_ = 0;
  double last_lost_stint_ = 0;
  double next_review_ = 0.25;
};

}  // namespace vivace::detail
