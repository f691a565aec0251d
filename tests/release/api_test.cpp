// A user's program that touches all of include/vivace/. A line changes only with an upgrade step.
#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <vivace/vivace.hpp>

namespace vivace {
namespace {

using namespace std::chrono_literals;
using Rows = std::vector<std::vector<int>>;
using Cells = std::vector<Cell>;
using Path = std::filesystem::path;

constexpr std::size_t memory = std::size_t{1} << 28;

// One function for all checks costs far less to compile and lint than a macro for each.
void check(bool holds, int line = __builtin_LINE()) { EXPECT_TRUE(holds) << "line " << line; }

template <class Thrown>
bool throws(const auto& call) {
  try {
    (void)call();
  } catch (const Thrown&) {
    return true;
  }
  return false;
}

template <class... Enumerators>
bool count_from(int expected, Enumerators... enumerators) {
  return ((static_cast<int>(enumerators) == expected++) && ...);
}

Rows upright() { return {{0, 1, 0}, {0, 1, 0}, {0, 1, 0}}; }
Rows flat() { return {{0, 0, 0}, {1, 1, 1}, {0, 0, 0}}; }
void ignore(std::string_view /*message*/) {}

Control stopped() {
  std::stop_source source;
  source.request_stop();
  return {.stop = source.get_token(), .progress = [](double done) { check(done <= 1); }};
}

class Release : public testing::Test {
 protected:
  void SetUp() override { create_directory(folder); }
  void TearDown() override { remove_all(folder); }

  [[nodiscard]] std::string text_of(const char* name) const {
    return (std::ostringstream() << std::ifstream(folder / name, std::ios::binary).rdbuf()).str();
  }

  Path folder = testing::TempDir() + "vivace-" + std::to_string(getpid());
  Pattern glider = builtin("glider").with_metadata({});
};

TEST_F(Release, Enumerators) {
  check(count_from(0, Edges::dead, Edges::wrap, Edges::infinite));
  check(count_from(0, Transition::stays_dead, Transition::dies, Transition::born,
                   Transition::survives));
  using enum Topology::Kind;
  check(count_from(0, plane, torus, klein_bottle, cross_surface, sphere));
  check(count_from(0, Theme::dark, Theme::light));
  check(count_from(0, History::Kind::csv, History::Kind::svg));
  std::string names;
  for (const Engine engine : {Engine::automatic, Engine::dense, Engine::tiles, Engine::hashlife}) {
    check(engine_named(engine_name(engine)) == engine);
    names.append(engine_name(engine)) += ' ';
  }
  for (const Analysis::Kind fate :
       {Analysis::Kind::still_life, Analysis::Kind::oscillator, Analysis::Kind::spaceship,
        Analysis::Kind::settles, Analysis::Kind::dies, Analysis::Kind::unresolved}) {
    names.append(kind_name(fate)) += ' ';
  }
  for (const Format format :
       {Format::rle, Format::json, Format::macrocell, Format::life, Format::plaintext,
        Format::apgcode, Format::csv, Format::tsv, Format::digits, Format::pbm}) {
    check(format_named(format_name(format)) == format);
    names.append(format_name(format)) += ' ';
  }
  EXPECT_EQ(names,
            "auto dense tiles hashlife still-life oscillator spaceship settles dies unresolved "
            "rle json mc life cells apgcode csv tsv txt pbm ");
}

TEST_F(Release, Defaults) {
  const StepOptions step;
  check(step.generations == 1 && step.edges == Edges::dead && step.threads == 0);
  check(step.rule.name() == "B3/S23");
  const Soup soup;
  check(soup.width == 16 && soup.height == 16 && soup.seed == 0 && soup.density == 0.5);
  const UniverseOptions universe;
  check(universe.engine == Engine::automatic && universe.threads + universe.memory_bytes == 0);
  const LoadOptions load;
  check(!load.rule && !load.edges && load.name.empty() && load.memory_bytes == 0 && !load.notice);
  const SaveOptions save;
  check(!save.form && save.memory_bytes == 0 && !save.notice && Form().format() == Format::rle);
  check(AnalysisOptions().generations == 100'000 && AnalysisOptions().memory_bytes == 0);
  check(Analysis().kind == Analysis::Kind::unresolved && Viewport().zoom_out == 0);
  check(Search() == Search{1000, 0, 16, 16, Rule(), 100'000});
  check(CensusOptions().threads == 0 && CensusOptions().memory_bytes == 0);
  const PictureOptions picture;
  check(!picture.region && !picture.size && !picture.cell_pixels && picture.theme == Theme::dark);
  check(picture.grid_lines && !picture.changes);
  const AnimationOptions animation;
  check(!animation.generations && !animation.every && animation.frames_per_second == 10);
  check(!Control().stop.stop_possible() && !Control().progress);
  check(Cell() == Cell{0, 0} && Position() == Position{0, 0} && Bounds() == Bounds{0, 0, 0, 0});
}

TEST_F(Release, ErrorsAndVersion) {
  static_assert(std::derived_from<Error, std::runtime_error>);
  static_assert(std::derived_from<InputError, Error> && std::derived_from<IoError, Error> &&
                std::derived_from<LimitError, Error>);
  const std::error_code code = std::make_error_code(std::errc::io_error);
  const IoError error("reading", code);
  check(error.code() == code && error.what() == "reading: " + code.message());
  check(throws<InputError>([] { return Rule("B9"); }));
  check(throws<IoError>([&] { check_writable(folder / "absent/glider.rle"); }));
  check(throws<LimitError>([] { return Pattern().board({0, 0, 1L << 40, 1L << 40}); }));
  check(version().starts_with("2.") && !vector_target().empty());
}

TEST_F(Release, Boards) {
  static_assert(Board<Rows> && Board<BoardView<const bool>> && !Board<int>);
  const Rows row{{0, 0, 0}, {1, 1, 1}, {0, 0, 0}};
  const Rows column{{0, 1, 0}, {0, 1, 0}, {0, 1, 0}};
  const std::vector<Position> flips{{.row = 0, .column = 1}, {1, 0}, {1, 2}, {2, 1}};
  Rows board = row;
  check(step(board) && board == column);
  check(changes(board) == flips && changes(board, {.generations = 2}).empty());
  apply_changes(board, flips);
  check(!step(board, {.generations = 1001}, stopped()) && board == row);
  check(step(board, {.generations = 1, .edges = Edges::wrap, .rule = Rule(), .threads = 1}));
  check(board == Rows(3, {1, 1, 1}));
  check(transitions(row)[0][1] == Transition::born);
  check(transitions(row, {.edges = Edges::wrap})[1][0] == Transition::survives);
  static_assert(alive_before(Transition::dies) && !alive_after(Transition::dies));
  check(neighbor_counts(row)[0][0] == 2 && neighbor_counts(row, Edges::wrap)[0][0] == 3);

  Matrix<short> matrix(3, 4);
  const Matrix<short>& fixed = matrix;
  check(Matrix<short>().rows() == 0 && fixed.rows() == 3 && fixed.columns() == 4);
  matrix[1][0] = matrix[1][1] = matrix[1][2] = 1;
  const Matrix<short> before = matrix;
  check(step(matrix.view()) && fixed[0][1] == 1 && fixed.data()[4] == 0);
  apply_changes(matrix.view(), changes(fixed.view()));
  check(matrix == before);
  const BoardView deduced{matrix.data(), 3, 4};
  check(deduced.row_stride == 4 && deduced.column_stride == 1);
  const BoardView<short> turned{
      .data = matrix.data(), .rows = 4, .columns = 3, .row_stride = 1, .column_stride = 4};
  check(Pattern(turned) == Pattern(column));
  check(step(turned, {.generations = 2}, Control{}) && matrix == before);
}

TEST_F(Release, RulesAndGrids) {
  check(Rule("HighLife").name() == "B36/S23" && Rule("23/3") == Rule());
  check(Rule().next(0b111'000'000) && !Rule().next(0b000'010'000));
  const Topology torus = Topology::torus(8, 6);
  check(torus == Topology(":T8,6") && torus.kind() == Topology::Kind::torus);
  check(torus.width() == 8 && torus.height() == 6 && torus.is_finite());
  check(torus.resolve({.x = 4, .y = 0}) == Cell{-4, 0} && !Topology::plane(8, 6).resolve({4, 0}));
  check(Topology::plane(8, 0).name() == ":P8,0" && Topology().name().empty());
}

TEST_F(Release, Patterns) {
  static_assert(std::same_as<Integer, mpz_class>);
  const Cells cells{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
  glider = Pattern(cells);
  Pattern copy;
  check(!copy.bounds() && copy.generation() == 0 && copy.rule() == Rule());
  copy = builtin("glider");
  check(copy == glider && copy == Pattern(Rows{{0, 1, 0}, {0, 0, 1}, {1, 1, 1}}));
  check(std::ranges::count(builtin_names(), "acorn") == 1);
  check(glider.population() == 5 && glider.cells() == cells && glider.bounds() == glider.frame());
  check(glider.frame() == Bounds{.x = 0, .y = 0, .width = 3, .height = 3});
  const PlacedBoard part = glider.board({1, 2, 2, 1});
  check(part.x == 1 && part.y == 2 && part.cells[0][1] == 1 && glider.board().cells.rows() == 3);
  check(glider.with_rule(Rule("B2/S")).rule().name() == "B2/S");
  check(glider.with_rule("B3/S23:T8,6") == glider.with_topology(Topology::torus(8, 6)));
  check(glider.with_edges(Edges::dead).topology() == Topology::plane(3, 3));
  check(copy.with_cells(cells, false) == Pattern() && Pattern().with_cells(cells, true) == copy);
  check(glider.with_generation(7).generation() == 7);
  const Metadata metadata{.name = "a", .author = "b", .comments = {"c"}};
  check(glider.with_metadata(metadata).metadata() == metadata);
}

// Users keep seeds, so these cells may never change.
TEST_F(Release, Soups) {
  EXPECT_EQ(to_string(Pattern(Soup{.width = 8, .height = 3, .seed = 1}), {.form = Format::json}),
            "[[1,1,1,0,0,0,1,0],[1,1,1,1,1,0,1,0],[0,0,1,0,0,0,1,0]]\n");
  check(Pattern(Soup{1000, 777, 1}).population() == 388511);
  check(Pattern(Soup{1000, 777, 0xffffffffffffffff, 0.3}).population() == 232916);
}

TEST_F(Release, Universes) {
  Universe first(builtin("acorn"), {.engine = Engine::tiles, .threads = 1, .memory_bytes = memory});
  check(first.advance() && first.advance(Integer(4)) && first.advance(5201LL, Control{}));
  Universe second(std::move(first));
  check(second.generation() == 5206 && second.population() == 633);
  check(second.engine() == Engine::tiles && !second.advance(Integer(1000), stopped()));
  second = Universe(builtin("glider"));
  check(second.advance(4) && second.pattern().bounds() == Bounds{1, 1, 3, 3});
}

TEST_F(Release, Files) {
  const Path file = folder / "glider.mc.gz";
  check(format_of(file) == Format::macrocell && !format_of("glider.doc"));
  check_writable(file);
  save(glider, file);
  const Document document = read(file);
  check(document.pattern == glider && document.form.format() == Format::macrocell);
  save(glider, file, {.form = Form(Format::csv)});
  check(load(file).topology().name() == ":P3,3");
  check(load(file, {.edges = Edges::infinite}) == read(file, {.edges = Edges::infinite}).pattern);
  check(parse("bo$2bo$3o!") == glider);
  const LoadOptions options{.rule = "B36/S23",
                            .edges = Edges::wrap,
                            .name = "text",
                            .memory_bytes = memory,
                            .notice = {}};
  const Pattern torus = parse("[[0,1,0],[0,0,1],[1,1,1]]", options);
  check(torus == glider.with_rule("B36/S23:T3,3"));
  int notices = 0;
  const Notice notice = [&](std::string_view) { ++notices; };
  check(to_string(torus, {.form = Format::digits, .memory_bytes = memory, .notice = notice}) ==
        "010\n001\n111\n");
  check(notices > 0);
  std::ostringstream stream;
  write(glider, stream);
  write(glider, stream, {.form = Format::apgcode});
  check(stream.str() == to_string(glider) + "xq4_153\n");
}

TEST_F(Release, Analyses) {
  const Analysis ship = analyze(builtin("glider"));
  check(ship.kind == Analysis::Kind::spaceship && ship.period == 4 && ship.dx == 1 && ship.dy == 1);
  check(ship.speed == "c/4 diagonal" && ship.apgcode == "xq4_153" && ship.name == "glider");
  check(ship.min_population == 5 && ship.max_population == 5 && ship.population == 5);
  check(ship.objects.at(0) == ObjectCount{.apgcode = "xq4_153", .name = "glider", .count = 1});
  check(analyze(builtin("diehard")).settles_at == 130);
  const Analysis gun =
      analyze(builtin("gosper-gun"), {.generations = 100, .memory_bytes = memory}, Control{});
  const PopulationSample last = gun.growth.at(gun.growth.size() - 1);
  check(last.generation == 100 && last.population == 63 && gun.reason == "budget");
}

TEST_F(Release, Censuses) {
  const Search search{
      .soups = 3, .seed = 5, .width = 8, .height = 8, .rule = Rule(), .generations = 1000};
  const Census found = census(search, {.threads = 1, .memory_bytes = memory}, Control{});
  check(found.search == search && found.unresolved.empty());
  check(found.objects.at(0) ==
        CensusObject{.apgcode = "xp2_7", .name = "blinker", .count = 4, .sample_seed = 6});
  check(found.longest_lived.at(0) == LongLivedSoup{.seed = 5, .settles_at = 63});
  check(merge(census({1, 5, 8, 8, Rule(), 1000}), census({2, 6, 8, 8, Rule(), 1000})) == found);
}

TEST_F(Release, Pictures) {
  check(densities(glider, {.x = 0, .y = 1, .columns = 1, .rows = 1, .zoom_out = 1})[0][0] == 0.5F);
  const PictureOptions picture{.region = Bounds{0, 0, 4, 4},
                               .size = PictureSize{.width = 65, .height = 66},
                               .cell_pixels = 8,
                               .theme = Theme::light,
                               .grid_lines = false,
                               .changes = true,
                               .universe = {.threads = 1}};
  const Path file = folder / "picture";
  save_png(glider, file);
  check(text_of("picture") == to_png(glider) && text_of("picture").starts_with("\x89PNG"));
  save_png(glider, file, picture);
  check(text_of("picture") == to_png(glider, picture) && text_of("picture").at(19) == 65);
  std::ostringstream stream;
  check(write_gif(glider, stream) && save_gif(glider, file) && text_of("picture") == stream.str());
  const AnimationOptions animation{
      .picture = picture, .generations = 4, .every = 2, .frames_per_second = 5};
  check(save_gif(glider, file, animation, Control{}) && text_of("picture").starts_with("GIF89aA"));
  check(!write_gif(glider, stream, animation, stopped()));
}

TEST_F(Release, Histories) {
  std::ostringstream stream;
  History first(stream, History::Kind::csv);
  History history(std::move(first));
  history.record(builtin("glider"));
  history.finish();
  check(stream.str() == "generation,population,x,y,width,height\n0,5,0,0,3,3\n");
  const Path file = folder / "history.svg";
  history = History(file, History::Kind::svg);
  history.record(builtin("glider"));
  history.finish();
  check(text_of("history.svg").find("<svg") != std::string::npos);
}

// `stopped()` ends a call before it reports, so this is where `progress` is seen to be called.
TEST_F(Release, ProgressIsReportedAndMayStop) {
  Universe universe(Pattern(Soup{64, 64}).with_edges(Edges::wrap), {.engine = Engine::dense});
  std::stop_source source;
  std::vector<double> shares;
  const auto progress = [&](double done) {
    shares.push_back(done);
    if (shares.size() == 2) {
      source.request_stop();
    }
  };
  check(!universe.advance(1'000'000'000'000, {source.get_token(), progress}));
  check(shares.size() >= 2 && shares[0] >= 0 && shares[0] < shares[1] && shares[1] < 1);
}

TEST_F(Release, MoreEnumerators) {
  check(count_from(4, Engine::streams, Engine::gpu) && engine_named("streams") == Engine::streams);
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

TEST_F(Release, TheSingleHeader) {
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

TEST_F(Release, BoardsAndBatches) {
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

TEST_F(Release, Streams) {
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

TEST_F(Release, Algebra) {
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

TEST_F(Release, States) {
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

TEST_F(Release, Runs) {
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

TEST_F(Release, Identities) {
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

TEST_F(Release, Hauls) {
  check(hashsoup("k_test42", "D2_+1").digest() == 6172713018795206605U);
  const Census found = census({.soups = 2, .root = "k_test", .symmetry = "C1"});
  check(found.samples.at("xs4_33") == std::vector<std::uint64_t>{0, 1});
  save_haul(found, folder / "haul");
  check(text_of("haul") == haul(found) && haul(found).find("\nxp2_7 32\n") != std::string::npos);
}

TEST_F(Release, Searches) {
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

TEST_F(Release, Animations) {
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

TEST_F(Release, ReasonsAndIntegers) {
  check(count_from(0, Reason::interrupted, Reason::time_limit, Reason::memory, Reason::budget,
                   Reason::growth, Reason::period));
  check(reason_name(Reason::time_limit) == "time-limit" &&
        reason_named("memory") == Reason::memory);
  check(!reason_text(Reason::budget).empty() &&
        StopError(Reason::growth).reason() == Reason::growth);
  const Control timed{.time_limit = 0s};
  check(!Universe(builtin("acorn")).advance(Integer(1) << 99, timed));
  check(timed.why_stopped() == Reason::time_limit);
  check(fits_int64(Integer(-5)) && to_int64(Integer(-5)) == -5 && to_uint64(Integer(5)) == 5);
}

TEST_F(Release, Verdicts) {
  const CheckOptions options{.edges = Edges::dead,
                             .rule = Rule(),
                             .timeout = 1min,
                             .memory_bytes = 0,
                             .python = "python3",
                             .compiler = "c++"};
  const Verdict right = vivace::check([](Rows& board) { life::step(board); }, options, {});
  check(right.status == Verdict::Status::right && right.boards > 0);
  const Verdict idle = check_program(std::vector<std::string>{"cat"}, options, {});
  check(idle.status == Verdict::Status::wrong && idle.cause == "unchanged" && idle.cell);
  check(idle.board == Rows{{1}} && idle.expected == Rows{{0}} && idle.got == idle.board);
  check(idle.given == idle.board);
  check(!idle.explanation.empty() && !idle.advice.empty() && idle.message.empty());
  check(!to_text(idle).empty() && to_json(idle).starts_with(R"({"status":"wrong")"));
  check(check_answer("[[1,1,1]]", "[[0,0,0]]", 2, {}, {}).status == Verdict::Status::right);
  check(throws<IoError>([&] { return check_file(folder / "absent.py", options, {}); }));
}

TEST_F(Release, InputsAndJson) {
  check(read_input("xq4_153", {}, {}).pattern.apgcode() == "xq4_153");
  check(read_input(Hashsoup{.name = "k_test42", .symmetry = "C1"}).pattern == hashsoup("k_test42"));
  check(read_operand("o!", Rule("B2/S")).rule() == Rule("B2/S"));
  check(read_combined(std::vector<std::string>{"o!", "bo!"}, Operation::bit_or).pattern ==
        parse("2o!"));
  check(glider.contains(1, 0) && glider.state_at(0, 0) == 0);
  check(to_json(glider).starts_with(R"({"generation":"0","population":"5")"));
  check(to_json(analyze(glider)).starts_with(R"({"kind":"spaceship")"));
  check(to_json(identify(glider, {.places = true})).starts_with(R"({"kind":"spaceship")"));
  check(to_json(glider.find(glider)).starts_with(R"({"count":1)"));
  check(to_json(glider.components()).starts_with(R"({"count":1)"));
}

TEST_F(Release, SavedCensuses) {
  const Census first = census({.soups = 2});
  save_census(first, folder / "census");
  check(load_census(folder / "census") == first && parse_census(to_json(first)) == first);
  const CensusOptions options{
      .resume = first, .save_every = 1h, .save = [](const Census& /*all*/) {}};
  check(census({.soups = 3}, options) == census({.soups = 3}) && !first.mirrored);
  save_report(first, folder / "report");
  check(text_of("report").find("<svg") != std::string::npos);
}

TEST_F(Release, PartialPatternsAndNearestBoards) {
  constexpr int any = PartialPattern::unknown;
  const PartialPattern corner({Rows{{1, any}, {any, PartialPattern::unchanging}}});
  check(corner.width() == 2 && corner.height() == 2 && corner.generations() == 1);
  check(search(corner.with_rule(corner.rule()), {.max_cells = 4, .minimize = true}, {}).minimal);
  check(search(parse_partial("OOO\n???\n")).contradiction == Contradiction{1, -1, 1});
  save_rotor(builtin("beacon"), folder / "rotor", 1, {});
  check(text_of("rotor") == rotor(builtin("beacon"), 1, {}));
  const Findings beacon = search(load_partial(folder / "rotor"));
  check(to_json(search(corner), corner).find(R"("size":"2x2")") != std::string::npos);
  check(!beacon.patterns.empty() && beacon.size_excluded.empty() && !beacon.cells_excluded);
  check(reverse(Rows{{1, 1, 1, 0, 1}}, {.nearest = true}).errors == 2U);
}

TEST_F(Release, ShipsBySpeed) {
  const Findings none = search({.width = 7,
                                .symmetry = "D2_+1",
                                .speed = "c/3",
                                .checkpoint = folder / "search",
                                .save_every = 1h,
                                .show_partial = [](const Pattern& /*front*/) {},
                                .save_failed = ignore});
  check(none.status == SearchStatus::none && none.widths_excluded == 7 && none.partial);
  check(none.is_saved && !text_of("search").empty());
}

}  // namespace
}  // namespace vivace
