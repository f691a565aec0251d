// A user's program that touches what 1.1.0 added. A line changes only with an upgrade step.
#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>
#include <sstream>
#include <vivace/vivace.hpp>

namespace vivace {
namespace {

using namespace std::chrono_literals;
using Rows = std::vector<std::vector<int>>;
using Path = std::filesystem::path;

constexpr std::size_t memory = std::size_t{1} << 28;

// One function for all checks costs far less to compile and lint than a macro for each.
void check(bool holds, int line = __builtin_LINE()) { EXPECT_TRUE(holds) << "line " << line; }

template <class... Enumerators>
bool count_from(int expected, Enumerators... enumerators) {
  return ((static_cast<int>(enumerators) == expected++) && ...);
}

Rows upright() { return {{0, 1, 0}, {0, 1, 0}, {0, 1, 0}}; }
Rows flat() { return {{0, 0, 0}, {1, 1, 1}, {0, 0, 0}}; }
void ignore(std::string_view /*message*/) {}

class Release11 : public testing::Test {
 protected:
  void SetUp() override { create_directory(folder); }
  void TearDown() override { remove_all(folder); }

  [[nodiscard]] std::string text_of(const char* name) const {
    return (std::ostringstream() << std::ifstream(folder / name).rdbuf()).str();
  }

  Path folder = testing::TempDir() + "vivace-" + std::to_string(getpid());
  Pattern glider = builtin("glider");
};

TEST_F(Release11, Enumerators) {
  check(count_from(4, Engine::streams) && engine_named("streams") == Engine::streams);
  check(count_from(10, Format::npy) && format_name(Format::npy) == "npy");
  check(count_from(0, Transform::identity, Transform::rotate_90, Transform::rotate_180,
                   Transform::rotate_270, Transform::flip_x, Transform::flip_y,
                   Transform::transpose, Transform::anti_transpose));
  check(transform_named("flip-x") == Transform::flip_x);
  check(transform_name(Transform::anti_transpose) == "anti-transpose");
  check(count_from(0, Operation::bit_or, Operation::bit_and, Operation::bit_xor, Operation::minus));
  check(operation_named("and") == Operation::bit_and);
  check(count_from(0, RunStatus::done, RunStatus::interrupted, RunStatus::time_limit,
                   RunStatus::limit));
  check(status_name(RunStatus::time_limit) == "time-limit");
  check(count_from(0, SearchStatus::found, SearchStatus::none, SearchStatus::unknown));
  check(status_name(SearchStatus::none) == "none");
  using enum Identity::Kind;
  check(count_from(0, still_life, oscillator, spaceship, settles, dies, unresolved, gun, puffer,
                   rake, grows));
  check(kind_name(rake) == "rake" && Topology::max_side == 2'000'000'000);
  static_assert(std::is_base_of_v<Error, StopError>);
}

TEST_F(Release11, TheSingleHeader) {
  for (const auto method : {life::step_by_changes<Rows>, life::step_by_counts<Rows>,
                            life::step_by_two_bits<Rows>, life::step_by_transitions<Rows>}) {
    Rows board = upright();
    method(board, life::Edges::dead);
    check(board == flat());
  }
  Rows board = upright();
  life::check(board);
  check(life::lives(true, 2) && life::live_neighbors(board, 1, 0, life::Edges::dead) == 3);
  life::step(board);
  check(board == flat());
  life::step(board, life::Edges::wrap);
  check(board == Rows(3, {1, 1, 1}));
  const std::set<std::pair<long long, long long>> cells{{0, 1}, {1, 1}, {2, 1}};
  check(life::next(cells).contains({1, 0}));
  Rows answer;
  int left = 3;
  life::stream([&](std::vector<int>& row) { return row = {0, 1, 0}, left-- > 0; },
               [&](const std::vector<int>& row) { answer.push_back(row); });
  check(answer == flat());
}

TEST_F(Release11, BoardsAndBatches) {
  std::vector<std::vector<bool>> bits(3, {false, true, false});
  check(step(bits) && bits[1][0]);
  Rows board = upright();
  apply_changes(board, changes(board));
  check(board == flat());
  std::vector<std::uint8_t> cells{0, 1, 0, 0, 1, 0, 0, 1, 0};
  const BatchView<std::uint8_t> batch{.data = cells.data(),
                                      .boards = 1,
                                      .rows = 3,
                                      .columns = 3,
                                      .board_stride = 9,
                                      .row_stride = 3,
                                      .column_stride = 1};
  static_assert(Boards<decltype(BatchView{cells.data(), 1, 3, 3})> && Board<decltype(bits)>);
  check(step(batch, {}, {}) && cells[3] == 1);
  const TrajectoryOptions options{
      .generations = 3, .every = 3, .edges = Edges::dead, .rule = Rule(), .threads = 1};
  std::vector<int> frames(options.frames() * 9);
  check(trajectory(batch, std::span(frames), options, {}) && frames[3] == 1 && frames[10] == 1);
  check(populations(board, options, {})[1][0] == 3);
  check(reverse(batch).at(0).status == SearchStatus::found);
}

TEST_F(Release11, Streams) {
  const StreamOptions options{.generations = 1, .rule = Rule(), .memory_bytes = memory};
  RowStream rows(options);
  check(rows.push(upright())[1][0] == 1 && rows.finish().rows() == 1);
  std::ofstream(folder / "in") << "-x-\n-x-\n-x-\n";
  const TextStreamOptions text{
      .stream = options, .format = Format::csv, .notice = ignore, .alive = "x"};
  std::ostringstream output;
  check(stream(folder / "in", output, text, {}) && output.str() == "0,0,0\n1,1,1\n0,0,0\n");
  check(stream(folder / "in", folder / "out", text) && text_of("out") == output.str());
}

TEST_F(Release11, Algebra) {
  const AlgebraOptions options{.memory_bytes = memory};
  const Pattern other =
      glider.transformed(Transform::rotate_90, options, {}).translated(9, 0, options, {});
  const Pattern both = combine(glider, other, Operation::bit_or, options, {});
  check(both == (glider | other) && (both & glider) == glider && (both ^ glider) == other);
  check((glider - both).empty() && both.cropped({0, 0, 3, 3}, options, {}) == glider);
  check(both.components(options, {}).size() == 2);
  check(glider.translated(5, 5).digest(options, {}) == 1159460921731409280U);
  const FindOptions exact{.exact = true, .memory_bytes = memory};
  check(both.find(glider, exact, {}) ==
        std::vector<Match>{{.x = 0, .y = 0, .transform = Transform::identity, .phase = 0}});
  check(both.replace(glider, Pattern(), exact, {}) == other);
  check(evolve(glider, 4LL, {}, {}) == evolve(glider, Integer(4)) &&
        evolve(glider, 4) == glider.translated(1, 1));
}

TEST_F(Release11, States) {
  std::ofstream(folder / "Still.rule")
      << "@RULE Still\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n@COLORS\n2 1 "
         "2 3\n@NAMES\n2 tail\n";
  const std::vector<Path> folders{folder};
  const Rule rule("Still", folders);
  check(rule.states() == 3 && rule.colors()[2] == 0x010203 && rule.state_names()[2] == "tail");
  const Pattern pattern = Pattern(Rows{{1, 0}}, rule).with_state(std::vector<Cell>{{1, 0}}, 2);
  const LoadOptions options{.alive = "", .rules = folders};
  check(parse("x = 2, y = 1, rule = Still\nAB!", options) == pattern);
  check(to_string(pattern, {.form = Format::json}, Control()) == "[[1,2]]\n");
}

TEST_F(Release11, Runs) {
  Universe universe(glider);
  int records = 0;
  const RunResult result = run(universe, 8,
                               {.time_limit = Seconds(3600),
                                .save_every = 1h,
                                .save = [](const Pattern& /*pattern*/) {},
                                .record_every = 4,
                                .record = [&](const Pattern& /*pattern*/) { ++records; },
                                .notice = ignore},
                               {});
  check(records == 3 && result.pattern.generation() == 8 && result.engine != Engine::automatic);
  check(result.status == RunStatus::done && result.message.empty() && result.seconds >= 0s);
}

TEST_F(Release11, Identities) {
  const Identity gun =
      identify(builtin("gosper-gun"),
               {.period = 0, .generations = 10'000, .threads = 1, .memory_bytes = memory}, {});
  check(gun.kind == Identity::Kind::gun && gun.proved && gun.period == 30 &&
        gun.output_period == 30);
  check(gun.emits.at(0).name == "glider" && gun.order.empty() && gun.reason.empty());
  const Identity ship = identify(glider);
  check(ship.dx == 1 && ship.dy == 1 && ship.speed == "c/4 diagonal" && ship.apgcode == "xq4_153");
  check(ship.name == "glider" && ship.min_population == 5 && ship.max_population == 5);
  check(ship.mod == 2 && ship.heat == 4 && ship.symmetry == "C1");
  const Identity blinker = identify(builtin("blinker"));
  const RuleSpan& rules = blinker.rules;
  check(blinker.volatility == 0.8 && blinker.strict_volatility == 0.8);
  check(rules.least == "B3i/S2i" && rules.greatest == "B2-a345678/S01c2345678");
  const Identity ash = identify(builtin("diehard"));
  check(ash.settles_at == 130 && ash.objects.empty());
  const PlacedObject block = analyze(builtin("block"), {.places = true}).places.at(0);
  check(block.apgcode == "xs4_33" && block.name == "block" && block.bounds == Bounds{0, 0, 2, 2});
}

TEST_F(Release11, Hauls) {
  check(hashsoup("k_test42", "D2_+1").digest() == 6172713018795206605U);
  const Census found = census({.soups = 2, .root = "k_test", .symmetry = "C1"});
  check(found.samples.at("xs4_33") == std::vector<std::uint64_t>{0, 1});
  save_haul(found, folder / "haul");
  check(text_of("haul") == haul(found) && haul(found).find("\nxp2_7 32\n") != std::string::npos);
}

TEST_F(Release11, Searches) {
  const Reversal before = reverse(builtin("blinker"),
                                  {.generations = 1,
                                   .edges = Edges::dead,
                                   .rule = Rule(),
                                   .margin = 1,
                                   .minimize = true,
                                   .time_limit = 1h,
                                   .threads = 1,
                                   .memory_bytes = memory,
                                   .notice = ignore},
                                  {});
  check(before.status == SearchStatus::found && before.population == 3 && before.minimal);
  check(before.pattern && before.margin == 1 && !before.garden_of_eden && before.reason.empty());
  check(reverse(flat(), {.minimize = true}).board.rows() == 3);
  const Findings ships = search({.width = 3,
                                 .height = 3,
                                 .period = 4,
                                 .dx = 1,
                                 .dy = 1,
                                 .symmetry = "C1",
                                 .rule = Rule(),
                                 .count = 2,
                                 .time_limit = 1h,
                                 .threads = 1,
                                 .memory_bytes = memory,
                                 .notice = ignore},
                                {});
  check(ships.status == SearchStatus::found && ships.complete && ships.reason.empty());
  check(ships.patterns.size() == 1 && ships.patterns[0].population() == 5);
}

TEST_F(Release11, Animations) {
  const AnimationOptions options{.picture = {.caption = "{generation}"}};
  const std::vector<Pattern> frames{glider, evolve(glider)};
  std::ostringstream gif;
  check(write_gif(frames, gif, options, {}) && save_gif(frames, folder / "a", options, {}));
  check(gif.str().starts_with("GIF89a") && text_of("a") == gif.str());
  std::ostringstream page;
  check(write_html(frames, page, options, {}) && save_html(frames, folder / "b", options, {}));
  check(write_html(glider, page, options, {}) && save_html(glider, folder / "c", options, {}));
  check(page.str().ends_with("</html>\n") && text_of("b") + text_of("c") == page.str());
}

}  // namespace
}  // namespace vivace
