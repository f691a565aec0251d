// How `auto` moves between engines: the real Runner and Policy, with engines of set speeds and a
// clock that only their work advances.
#include <cmath>

#include "engine/runner.hpp"
#include "pattern/pattern_data.hpp"
#include "support/oracle.hpp"

namespace vivace::testing::switching {
namespace {

using detail::CellSet;
using detail::engine::EngineSetup;
using detail::engine::Fit;

// Generations a second, by generation and by the age of the engine.
using Speed = std::function<double(double generation, double age)>;

struct Model {
  Speed speed;
  bool memoizes = false;
  Fit fit = Fit::contender;
  bool can_run = true;
  double bytes = 1;
  // The generation from which it is out of memory.
  double full_at = INFINITY;
  // For an engine on another device. Only its first start takes this time.
  double start_seconds = 0;
};

// An entry's functions capture nothing, so the present race is global.
struct Course {
  std::vector<Model> models;
  double seconds = 0;
  std::vector<int> starts{};
  std::array<int, 4> attempts{};
};

Course course;

template <std::size_t index>
class ModelEngine final : public detail::engine::EngineBase {
 public:
  ModelEngine(CellSet cells, const Integer& generation, const EngineSetup& /*setup*/)
      : EngineBase(generation), cells_(std::move(cells)) {
    course.seconds += std::exchange(course.models[index].start_seconds, 0);
    ++course.attempts[index];
    require_room();
    course.starts.push_back(index);
  }

  void advance_to(const Integer& target, detail::Task& task) override {
    constexpr double tick = 0.001;
    while (generation() < target && !task.should_stop()) {
      require_room();
      course.seconds += tick;
      owed_ += tick * course.models[index].speed(generation().get_d(), age_ += tick);
      count_generations(std::min<Integer>(Integer(owed_), target - generation()));
      owed_ -= std::floor(owed_);
    }
  }

  CellSet cells() override { return cells_; }
  Integer population() override { return cells_.population(); }
  bool make_room(std::size_t /*bytes*/, detail::Task& /*task*/) override { return true; }

 private:
  void require_room() const {
    if (generation().get_d() >= course.models[index].full_at) {
      throw LimitError("engine " + std::to_string(index) + " is full");
    }
  }

  CellSet cells_;
  double age_ = 0;
  double owed_ = 0;
};

template <std::size_t index>
detail::engine::EngineEntry entry() {
  return {
      static_cast<Engine>(index + 1),
      "model",
      index < course.models.size() && course.models[index].memoizes,
      [](const EngineSetup&) -> std::string { return course.models[index].can_run ? "" : "more"; },
      [](const CellSet&, const EngineSetup&) { return course.models[index].fit; },
      [](const CellSet&, const EngineSetup&) { return course.models[index].bytes; },
      detail::engine::make_engine<ModelEngine<index>>,
      nullptr,
      index < course.models.size() ? course.models[index].start_seconds : 0};
}

class Race {
 public:
  explicit Race(std::vector<Model> models) {
    course = {std::move(models)};
    entries_ = {entry<0>(), entry<1>(), entry<2>(), entry<3>()};
    for (std::size_t index = 0; index < course.models.size(); ++index) {
      table_.push_back(&entries_[index]);
    }
    runner.emplace(detail::cells_of(builtin("block")), 0,
                   EngineSetup{detail::kernel::CompiledRule(Rule()), {}, 1, 1000},
                   Engine::automatic, table_, [] { return course.seconds; });
  }

  double seconds_for(double generations) {
    detail::Task task;
    EXPECT_TRUE(runner->advance(Integer(generations), task));
    return course.seconds;
  }

  [[nodiscard]] int leader() const { return static_cast<int>(runner->engine()) - 1; }

  std::optional<detail::engine::Runner> runner;

 private:
  std::vector<detail::engine::EngineEntry> entries_;
  std::vector<const detail::engine::EngineEntry*> table_;
};

Model steady(double rate) {
  return {[rate](double, double) { return rate; }};
}

Model memoizing(double rate) { return {steady(rate).speed, true}; }

TEST(Switching, StaysNearTheBetterOfTwo) {
  for (const double seconds : {0.05, 1.0, 100.0}) {
    EXPECT_LT(Race({steady(1e4), memoizing(300)}).seconds_for(1e4 * seconds), 1.3 * seconds + 0.01);
    EXPECT_LT(Race({steady(300), memoizing(1e4)}).seconds_for(1e4 * seconds), 1.3 * seconds + 0.01);
  }
  // A cache is slow until it is warm, and then doubles its speed again and again.
  const Speed warming = [](double, double age) { return 10 * std::exp2(age / 0.03); };
  EXPECT_LT(Race({steady(1e4), {warming, true}}).seconds_for(1e12), 1.5);
}

TEST(Switching, FindsTheBestOfFour) {
  for (int best = 0; best < 4; ++best) {
    std::vector models{steady(1e3), steady(2e3), memoizing(500), memoizing(4e3)};
    models[best].speed = steady(1e5).speed;
    Race race(models);
    EXPECT_LT(race.seconds_for(1e7), 130) << best;
    EXPECT_EQ(race.leader(), best);
  }
}

TEST(Switching, ATrialOutlastsTurnsThatAreShorterThanItIs) {
  Race race({steady(1e3), steady(1e4)});
  while (race.runner->generation() < 100'000) {
    const double end = course.seconds + 0.0005;
    detail::Task whole;
    detail::Task turn(whole, [&] { return course.seconds > end; });
    race.runner->advance(100'000 - race.runner->generation(), turn);
  }
  EXPECT_EQ(race.leader(), 1);
  EXPECT_LT(course.seconds, 12);
}

TEST(Switching, StartsAnotherDeviceOnlyIfTheRunRepaysThat) {
  Model device = steady(1e5);
  device.start_seconds = 1;
  for (const double seconds : {0.4, 2.0}) {
    EXPECT_NEAR(Race({steady(1e3), device}).seconds_for(1e3 * seconds), seconds, 0.01);
    EXPECT_EQ(course.attempts[1], 0);
  }
  EXPECT_LT(Race({steady(1e3), device}).seconds_for(1e5), 2.6);
  Race short_steps({steady(1e3), device});
  for (int call = 0; call < 1000; ++call) {
    short_steps.seconds_for(20);
  }
  EXPECT_EQ(course.attempts[1], 0);
}

TEST(Switching, AsksOnlyOnceForADeviceThatIsMissing) {
  Model device = steady(1e5);
  device.start_seconds = 1;
  device.full_at = 0;
  EXPECT_NEAR(Race({steady(1e3), device}).seconds_for(1e5), 101, 0.1);
  EXPECT_EQ(course.attempts[1], 1);
}

TEST(Switching, FollowsAPatternThatChanges) {
  const auto changing = [](double early, double late) -> Speed {
    return [=](double generation, double) { return generation < 1e5 ? early : late; };
  };
  // A soup that settles: 10 s of steps, then an instant of remembering.
  EXPECT_LT(Race({{changing(1e4, 1e5)}, {changing(300, 1e14), true}}).seconds_for(1e12), 40);
  // A machine that explodes: 0.1 s of remembering, then 10 s of steps.
  EXPECT_LT(Race({steady(1e4), {changing(1e6, 300), true}}).seconds_for(2e5), 14);
}

TEST(Switching, CountsOnlyTheTimeSpentRunning) {
  Race race({steady(1e4), memoizing(300)});
  for (int call = 0; call < 3; ++call) {
    race.seconds_for(10);
    course.seconds += 1000;
  }
  EXPECT_EQ(course.starts, std::vector{0});
}

TEST(Switching, BeginsWithTheBestFitAndRacesOnlyContendersThatFit) {
  std::vector models{steady(1e9), steady(1e3), steady(1e9), memoizing(1e9)};
  models[0].can_run = false;
  models[1].fit = Fit::favorite;
  models[2].fit = Fit::reserve;
  models[3].bytes = 1001;
  EXPECT_NEAR(Race(models).seconds_for(5e3), 5, 0.01);
  EXPECT_EQ(course.starts, std::vector{1});
}

TEST(Switching, GoesOnWithTheNextEngineWhenOneRunsOutOfMemory) {
  std::vector models{steady(1e3), steady(1e3), steady(1e3), steady(1e3)};
  for (int index = 0; index < 4; ++index) {
    models[index].fit = Fit::reserve;
    models[index].full_at = std::array{100, 50, 300, 200}[index];
  }
  Race race(models);
  race.seconds_for(200);
  EXPECT_EQ(course.starts, (std::vector{0, 2}));
  try {
    race.seconds_for(200);
    FAIL() << "no engine has room";
  } catch (const LimitError& error) {
    EXPECT_STREQ(error.what(), "engine 2 is full");  // Not the last, which could not even start.
  }
  EXPECT_EQ(race.runner->generation(), 300);
  EXPECT_EQ(race.runner->population(), 4);
}

// The real engines, hurried by a clock that leaps at every reading.
TEST(Switching, KeepsTheCellsExact) {
  Dice dice(50);
  const Pattern soup = dice.soup(120, 120);
  double seconds = 0;
  detail::engine::Runner runner(detail::cells_of(soup), 0,
                                {detail::kernel::CompiledRule(Rule()), {}, 1, 1U << 28U},
                                Engine::automatic, detail::engine::engine_table(), [&] {
                                  // Each engine in turn seems to grind to a halt.
                                  return seconds += dice.roll(0, 30) == 0 ? 0.01 + seconds : 1e-4;
                                });
  int switches = 0;
  for (int leg = 1; leg <= 300; ++leg) {
    const Engine before = runner.engine();
    detail::Task task;
    runner.advance(dice.roll(1, 40), task);
    switches += runner.engine() != before ? 1 : 0;
  }
  EXPECT_GE(switches, 2);
  EXPECT_TRUE(runner.cells() ==
              detail::cells_of(evolve(soup, runner.generation(), {.engine = Engine::tiles})));
}

}  // namespace
}  // namespace vivace::testing::switching
