#include "run/torus_jumper.hpp"

#include <bit>

#include "pattern/pattern_data.hpp"
#include "rule/family.hpp"
#include "support/integer.hpp"

namespace vivace::detail::run {
namespace {

// A shorter run is over before a jump could be found.
constexpr int least_generations = 4096;

// Running has the first turn. Each round of two turns is then twice as long as the last, and the
// slower of the two gets this share of it.
constexpr double first_turn_seconds = 0.002;
constexpr double short_turn_share = 1.0 / 16;

// Listing more cells takes a noticeable time and memory.
constexpr int most_cells = 200'000;
constexpr std::size_t bytes_per_cell = 256;

// The generations from one sample to the next. It is even, which B0 rules need, and a multiple of
// the common periods. Ships that nearly met have parted after one or two of these.
constexpr int sample_interval = 120;

}  // namespace

/// One turn of looking. An exception leaves the runner whole.
class TorusJumper::Look {
 public:
  Look(TorusJumper& jumper, engine::Runner& runner, const Integer& target, Task& task)
      : jumper_(jumper), setup_(jumper.setup_), runner_(runner), target_(target), task_(task) {}

  void run() {
    // Taking cells apart costs many samples, so after each failure it waits twice as long.
    for (std::uint64_t waited = 1; target_ - runner_.generation() > sample_interval; ++waited) {
      task_.poll();
      const Integer& population = runner_.population();
      if (population == 0 || population > most_cells ||
          population * bytes_per_cell > Integer(setup_.memory_bytes / 4)) {
        return;
      }
      if (!jump_periods() && std::has_single_bit(waited) && fly()) {
        waited = 0;
      }
      runner_.advance(at_most(target_ - runner_.generation(), sample_interval), task_);
    }
  }

 private:
  [[nodiscard]] std::optional<TorusCells> cells_now() {
    return list_cells(runner_.cells(), setup_.topology, jumper_.lattice_);
  }

  void jump(const TorusCells& cells, const Integer& generations) {
    runner_ = engine::Runner(cell_set_of(cells, jumper_.lattice_, setup_.rule.rule().states()),
                             runner_.generation() + generations, setup_, Engine::automatic);
  }

  bool jump_periods() {
    const Integer population = runner_.population();
    std::optional<Landmark>& landmark = jumper_.landmark_;
    const bool is_renewed = std::has_single_bit(++jumper_.samples_);
    const bool may_match = landmark && landmark->population == population;
    const std::optional<TorusCells> cells = is_renewed || may_match ? cells_now() : std::nullopt;
    if (cells && may_match) {
      const Integer period = runner_.generation() - landmark->generation;
      const Integer periods =
          period > 0 && period % 2 == 0 ? Integer((target_ - runner_.generation()) / period) : 0;
      if (const auto move = periods > 0
                                ? move_between(landmark->cells, *cells, jumper_.lattice_, task_)
                                : std::nullopt) {
        jump(moved(*cells, {move->dx * periods, move->dy * periods}, jumper_.lattice_),
             period * periods);
        return true;
      }
    }
    if (cells && is_renewed) {
      landmark = {*cells, runner_.generation(), population};
    }
    return false;
  }

  bool fly() {
    const std::optional<TorusCells> cells =
        is_two_state(setup_.rule.rule()) ? cells_now() : std::nullopt;
    if (!cells) {
      return false;
    }
    // A turn takes only even steps, so what the separator remembers holds under B0 too.
    if (!separator_) {
      const Pattern plane =
          PatternAccess::make({.rule = setup_.rule.rule(), .generation = runner_.generation()});
      separator_.emplace(World(plane, task_), setup_.memory_bytes / 4);
    }
    std::optional<Flight> flight;
    try {
      flight = flight_of(cells->cells, jumper_.lattice_, *separator_, task_);
    } catch (const LimitError&) {
      separator_.reset();  // Some cluster exploded when it was alone.
    }
    if (!flight) {
      return false;
    }
    const Integer left = target_ - runner_.generation();
    const Integer time = std::min(flight->duration.value_or(left), left) / 2 * 2;
    const std::optional<TorusCells> end = flown(*cells, *flight, time, jumper_.lattice_);
    if (end) {
      jump(*end, time);
    }
    return end.has_value();
  }

  TorusJumper& jumper_;
  const engine::EngineSetup& setup_;
  engine::Runner& runner_;
  const Integer& target_;
  Task& task_;
  std::optional<Separator> separator_;
};

// Under a triangular rule only half of the moves keep the rule, and they are not told apart here.
std::optional<TorusJumper> TorusJumper::of(const engine::EngineSetup& setup) {
  const Traits traits = traits_of(setup.rule.rule());
  const std::optional<Lattice> lattice = Lattice::of(setup.topology, setup.rule.rule());
  if (!lattice || traits.fills_empty_space || traits.is_triangular) {
    return std::nullopt;
  }
  TorusJumper jumper(setup, *lattice);
  jumper.seconds_allowed_ = jumper.long_turn_seconds_ = first_turn_seconds;
  return jumper;
}

void TorusJumper::end_turn(const Integer& generation) {
  (is_looking_ ? looking_rate_ : running_rate_) =
      approximate(generation - *turn_start_) / seconds_used_;
  long_turn_seconds_ *= is_looking_ ? 2 : 1;
  is_looking_ = !is_looking_;
  const bool is_faster = is_looking_ == (looking_rate_ > running_rate_);
  seconds_allowed_ = long_turn_seconds_ * (is_faster ? 1 : short_turn_share);
  seconds_used_ = 0;
  turn_start_ = generation;
}

bool TorusJumper::advance(engine::Runner& runner, const Integer& generations, Task& task) {
  engine::Runner::require_runnable(generations);
  const Integer target = runner.generation() + generations;
  turn_start_ = turn_start_.value_or(runner.generation());
  while (target - runner.generation() >= least_generations && !task.should_stop()) {
    const double start = engine::steady_seconds();
    Task turn(task, {.time_limit = Seconds(seconds_allowed_ - seconds_used_)});
    if (!is_looking_) {
      runner.advance(target - runner.generation(), turn);
    } else {
      turn.completes([&] { Look(*this, runner, target, turn).run(); });
    }
    seconds_used_ += engine::steady_seconds() - start;
    if (seconds_used_ >= seconds_allowed_ ||
        (runner.generation() < target && !task.should_stop())) {
      end_turn(runner.generation());
    }
  }
  return runner.advance(target - runner.generation(), task);
}

}  // namespace vivace::detail::run
