// A user's program that touches all of include/vivace/. Lines may be added, but never changed.
#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <sstream>
#include <vivace/vivace.hpp>

namespace vivace {
namespace {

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
bool count_from_zero(Enumerators... enumerators) {
  int expected = 0;
  return ((static_cast<int>(enumerators) == expected++) && ...);
}

Control stopped() {
  std::stop_source source;
  source.request_stop();
  return {.stop = source.get_token(), .progress = [](double done) { check(done <= 1); }};
}

/// A file that is removed at the end of the test.
struct Scratch {
  explicit Scratch(const std::string& name)
      : path(testing::TempDir() + std::to_string(getpid()) + name) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { (void)std::remove(path.c_str()); }

  [[nodiscard]] std::string bytes() const {
    return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
  }

  Path path;
};

TEST(Release, Enumerators) {
  check(count_from_zero(Edges::dead, Edges::wrap, Edges::infinite));
  check(count_from_zero(Transition::stays_dead, Transition::dies, Transition::born,
                        Transition::survives));
  using enum Topology::Kind;
  check(count_from_zero(plane, torus, klein_bottle, cross_surface, sphere));
  check(count_from_zero(Theme::dark, Theme::light));
  check(count_from_zero(History::Kind::csv, History::Kind::svg));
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

TEST(Release, Defaults) {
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

TEST(Release, ErrorsAndVersion) {
  static_assert(std::derived_from<Error, std::runtime_error>);
  static_assert(std::derived_from<InputError, Error> && std::derived_from<IoError, Error> &&
                std::derived_from<LimitError, Error>);
  const std::error_code code = std::make_error_code(std::errc::io_error);
  const IoError error("reading", code);
  check(error.code() == code && error.what() == "reading: " + code.message());
  check(throws<InputError>([] { return Rule("B9"); }));
  check(throws<IoError>([] { check_writable(Scratch("absent").path / "glider.rle"); }));
  check(throws<LimitError>([] { return Pattern().board({0, 0, 1L << 40, 1L << 40}); }));
  check(version().starts_with("1.") && !vector_target().empty());
}

TEST(Release, Boards) {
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

TEST(Release, RulesAndGrids) {
  check(Rule("HighLife").name() == "B36/S23" && Rule("23/3") == Rule());
  check(Rule().next(0b111'000'000) && !Rule().next(0b000'010'000));
  const Topology torus = Topology::torus(8, 6);
  check(torus == Topology(":T8,6") && torus.kind() == Topology::Kind::torus);
  check(torus.width() == 8 && torus.height() == 6 && torus.is_finite());
  check(torus.resolve({.x = 4, .y = 0}) == Cell{-4, 0} && !Topology::plane(8, 6).resolve({4, 0}));
  check(Topology::plane(8, 0).name() == ":P8,0" && Topology().name().empty());
}

TEST(Release, Patterns) {
  static_assert(std::same_as<Integer, mpz_class>);
  const Cells cells{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
  const Pattern glider(cells);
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
TEST(Release, Soups) {
  EXPECT_EQ(to_string(Pattern(Soup{.width = 8, .height = 3, .seed = 1}), {.form = Format::json}),
            "[[1,1,1,0,0,0,1,0],[1,1,1,1,1,0,1,0],[0,0,1,0,0,0,1,0]]\n");
  check(Pattern(Soup{1000, 777, 1}).population() == 388511);
  check(Pattern(Soup{1000, 777, 0xffffffffffffffff, 0.3}).population() == 232916);
}

TEST(Release, Universes) {
  Universe first(builtin("acorn"), {.engine = Engine::tiles, .threads = 1, .memory_bytes = memory});
  check(first.advance() && first.advance(Integer(4)) && first.advance(5201LL, Control{}));
  Universe second(std::move(first));
  check(second.generation() == 5206 && second.population() == 633);
  check(second.engine() == Engine::tiles && !second.advance(Integer(1000), stopped()));
  second = Universe(builtin("glider"));
  check(second.advance(4) && second.pattern().bounds() == Bounds{1, 1, 3, 3});
}

TEST(Release, Files) {
  const Pattern glider = builtin("glider").with_metadata({});
  const Scratch file("glider.mc.gz");
  check(format_of(file.path) == Format::macrocell && !format_of("glider.doc"));
  check_writable(file.path);
  save(glider, file.path);
  const Document document = read(file.path);
  check(document.pattern == glider && document.form.format() == Format::macrocell);
  save(glider, file.path, {.form = Form(Format::csv)});
  check(load(file.path).topology().name() == ":P3,3");
  check(load(file.path, {.edges = Edges::infinite}) ==
        read(file.path, {.edges = Edges::infinite}).pattern);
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

TEST(Release, Analyses) {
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

TEST(Release, Censuses) {
  const Search search{
      .soups = 3, .seed = 5, .width = 8, .height = 8, .rule = Rule(), .generations = 1000};
  const Census found = census(search, {.threads = 1, .memory_bytes = memory}, Control{});
  check(found.search == search && found.unresolved.empty());
  check(found.objects.at(0) ==
        CensusObject{.apgcode = "xp2_7", .name = "blinker", .count = 4, .sample_seed = 6});
  check(found.longest_lived.at(0) == LongLivedSoup{.seed = 5, .settles_at = 63});
  check(merge(census({1, 5, 8, 8, Rule(), 1000}), census({2, 6, 8, 8, Rule(), 1000})) == found);
}

TEST(Release, Pictures) {
  const Pattern glider = builtin("glider");
  check(densities(glider, {.x = 0, .y = 1, .columns = 1, .rows = 1, .zoom_out = 1})[0][0] == 0.5F);
  const PictureOptions picture{.region = Bounds{0, 0, 4, 4},
                               .size = PictureSize{.width = 65, .height = 66},
                               .cell_pixels = 8,
                               .theme = Theme::light,
                               .grid_lines = false,
                               .changes = true,
                               .universe = {.threads = 1}};
  const Scratch file("picture");
  save_png(glider, file.path);
  check(file.bytes() == to_png(glider) && file.bytes().starts_with("\x89PNG"));
  save_png(glider, file.path, picture);
  check(file.bytes() == to_png(glider, picture) && file.bytes().at(19) == 65);
  std::ostringstream stream;
  check(write_gif(glider, stream) && save_gif(glider, file.path) && file.bytes() == stream.str());
  const AnimationOptions animation{
      .picture = picture, .generations = 4, .every = 2, .frames_per_second = 5};
  check(save_gif(glider, file.path, animation, Control{}) && file.bytes().starts_with("GIF89aA"));
  check(!write_gif(glider, stream, animation, stopped()));
}

TEST(Release, Histories) {
  std::ostringstream stream;
  History first(stream, History::Kind::csv);
  History history(std::move(first));
  history.record(builtin("glider"));
  history.finish();
  check(stream.str() == "generation,population,x,y,width,height\n0,5,0,0,3,3\n");
  const Scratch file("history.svg");
  history = History(file.path, History::Kind::svg);
  history.record(builtin("glider"));
  history.finish();
  check(file.bytes().find("<svg") != std::string::npos);
}

// `stopped()` ends a call before it reports, so this is where `progress` is seen to be called.
TEST(Release, ProgressIsReportedAndMayStop) {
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

}  // namespace
}  // namespace vivace
