// Compares cells with those of Golly's own command, bgolly, from Debian's golly package.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <string>

#include "pattern/pattern_data.hpp"
#include "rule/family.hpp"
#include "support/state_oracle.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::testing {
namespace {

namespace fs = std::filesystem;

constexpr const char* collection = "/usr/share/golly/Patterns";

constexpr const char* rule_folder = "/usr/share/golly/Rules/";

constexpr std::array von_neumanns{"JvN29", "Nobili32", "Hutton32"};

std::string_view algorithm_for(const Rule& rule) {
  return std::visit(
      detail::Overloaded{// Its HashLife refuses rules whose background flashes.
                         [&](const detail::TwoStateRule&) {
                           return rule.next(0) && !rule.next(511) ? "QuickLife" : "HashLife";
                         },
                         [](const detail::GenerationsRule&) { return "Generations"; },
                         [](const detail::RangeRule&) { return "Larger than Life"; },
                         [&](const detail::RuleTree&) {
                           return std::ranges::count(von_neumanns, rule.name()) > 0 ? "JvN"
                                                                                    : "RuleLoader";
                         }},
      detail::data_of(rule).family);
}

class Golly : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!fs::exists(collection)) {
      GTEST_SKIP() << "the golly package is not installed";
    }
    fs::create_directory(folder_);
  }

  void TearDown() override { fs::remove_all(folder_); }

  // Runs `file` in both programs. Only bgolly's macrocell output keeps positions, and two of its
  // algorithms have none; for those the shapes are compared.
  void compare(const fs::path& file, const Pattern& start, int generations) const {
    const std::string_view algorithm = algorithm_for(start.rule());
    const bool is_unplaced = algorithm == "QuickLife" || algorithm == "Larger than Life";
    const fs::path output = folder_ / (is_unplaced ? "out.rle" : "out.mc");
    fs::remove(output);
    const std::string command = fmt::format(
        "bgolly -q -q -a '{}' -s {} -m {} -o '{}' '{}' >/dev/null 2>&1", algorithm, rule_folder,
        Integer(start.generation() + generations).get_str(), output.string(), file.string());
    ASSERT_TRUE(std::system(command.c_str()) == 0) << command;
    const Pattern theirs = load(output);
    Universe universe(start);
    universe.advance(generations);
    const Pattern ours = universe.pattern();
    EXPECT_EQ(ours.population(), theirs.population()) << command;
    if (is_unplaced && ours.bounds() && theirs.bounds()) {
      EXPECT_TRUE(ours.board(*ours.bounds()).cells == theirs.board(*theirs.bounds()).cells)
          << command;
    } else {
      EXPECT_TRUE(ours == theirs.with_generation(ours.generation())) << command;
    }
  }

  // Returns how many files were compared.
  [[nodiscard]] int compare_collection() const {
    int compared = 0;
    for (const auto& entry : fs::recursive_directory_iterator(collection)) {
      if (const std::optional<Pattern> start = pattern_in(entry)) {
        compare(entry.path(), *start, 21);
        ++compared;
      }
    }
    return compared;
  }

  [[nodiscard]] fs::path scratch_file() const { return folder_ / "in.rle"; }

 private:
  static std::optional<Pattern> pattern_in(const fs::directory_entry& entry) try {
    return load(entry.path());
  } catch (const Error&) {
    return std::nullopt;  // Folders and scripts. The caller checks the count.
  }

  fs::path folder_ = fs::temp_directory_path() / fmt::format("vivace-golly-{}", getpid());
};

TEST_F(Golly, AgreesOnItsCollection) { EXPECT_GE(compare_collection(), 341); }

TEST_F(Golly, AgreesOnEveryRuleFamilyOnEveryGrid) {
  Dice dice(17);
  for (const char* rule :
       {"B3/S23", "B3678/S34678", "B2/S34H", "B13/S012V", "B2ek3-ajny4z5ckq6in7c/S02-c3i4tw5y",
        "B3aijq4aceikn/S2aen3cnr4jqry5aejn", "W30", "MAPE30Amw", "MAPEX+ZARZofugAAVVqqpbAAQ",
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAQBAAA",
        "B0123478/S01234678", "B03/S23", "B02a3/S2-i34", "B01/S2V", "B024/S6H"}) {
    for (const char* grid :
         {"", ":P21,18", ":T21,18", ":T21+5,18", ":T21,18-3", ":K21*,18", ":K22*+1,18", ":K21,18*",
          ":K21,18*+1", ":C21,18", ":S21", ":T0,18", ":T21,0", ":P0,18", ":P21,0"}) {
      const Pattern start = dice.soup(21, 18).with_rule(std::string(rule) + grid);
      SCOPED_TRACE(std::string(rule) + grid);
      save(start, scratch_file());
      compare(scratch_file(), start, 13);
    }
  }
}

TEST_F(Golly, OpensOurFilesWithStates) {
  Dice dice(18);
  for (const std::string rule :
       {"345/2/4", "13/24/60H", "2-a/3ai/3", "B2o/S2mH/C4", "23/3/2", "WireWorld", "Langtons-Loops",
        "LifeHistory", "Codd", "R3,C5,M1,S9..20,B10..16,NM", "R2,C0,M0,S3..6,B4..5,NN",
        "R4,C3,M0,S15..30,B17..26,NC", "R2,C3,M1,S0..4,B3..5,NM"}) {
    const bool is_wide = rule.starts_with('R');
    const std::array grids{"", ":P40,30", ":T40,30", ":K40*,30", ":S40"};
    for (const char* grid : std::span(grids).first(is_wide ? 3 : 5)) {
      const Pattern start = state_soup(dice, 40, 30, rule + grid);
      for (const char* extension : {".rle", is_wide ? ".rle.gz" : ".mc"}) {
        SCOPED_TRACE(rule + grid + extension);
        save(start, scratch_file().replace_extension(extension));
        compare(scratch_file().replace_extension(extension), start, 9);
      }
    }
  }
}

// Each cell of the soup is the centre of a random neighbourhood.
TEST_F(Golly, HasTheSameRulesOfVonNeumann) {
  Dice dice(19);
  for (const char* rule : von_neumanns) {
    const Rule parsed(rule);
    constexpr int side = 600;
    Matrix<std::uint8_t> cells(side, side);
    for (int cell = 0; cell < side * side; ++cell) {
      cells[cell / side][cell % side] = dice.roll(0, parsed.states() - 1);
    }
    const Pattern start(cells.view(), parsed);
    save(start, scratch_file());
    compare(scratch_file(), start, 1);
  }
}

// The built-in tables are our own, so they are judged on every neighbourhood.
TEST_F(Golly, HasTheSameWireWorldAndLangtonsLoops) {
  for (const auto& [name, cells] : {std::pair{"WireWorld", 9}, {"Langtons-Loops", 5}}) {
    const Rule ours(name);
    const Rule theirs(name, std::vector<fs::path>{rule_folder});
    ASSERT_TRUE(is_from_file(theirs) && !is_from_file(ours));
    const auto& our_tree = std::get<detail::RuleTree>(detail::data_of(ours).family);
    const auto& their_tree = std::get<detail::RuleTree>(detail::data_of(theirs).family);
    const int bits = std::countr_zero(unsigned(ours.states()));
    for (int number = 0; number < 1 << (bits * cells); ++number) {
      std::array<std::uint8_t, 9> around{};
      for (int cell = 0; cell < cells; ++cell) {
        around[our_tree.order[cell]] = (number >> (bits * cell)) % ours.states();
      }
      ASSERT_EQ(our_tree.next(around), their_tree.next(around)) << name << number;
    }
  }
}

}  // namespace
}  // namespace vivace::testing
