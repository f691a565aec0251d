// Compares cells with those of Golly's own command, bgolly, from Debian's golly package.
#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <string>

#include "pattern/pattern_data.hpp"
#include "support/oracle.hpp"

namespace vivace::testing {
namespace {

namespace fs = std::filesystem;

constexpr const char* collection = "/usr/share/golly/Patterns";

class Golly : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!fs::exists(collection)) {
      GTEST_SKIP() << "the golly package is not installed";
    }
    fs::create_directory(folder_);
  }

  void TearDown() override { fs::remove_all(folder_); }

  // Runs `file` in both programs. Only bgolly's macrocell output keeps positions, and its HashLife
  // refuses rules whose background flashes; for those the shapes are compared.
  void compare(const fs::path& file, const Pattern& start, int generations) const {
    const bool flashes = start.rule().next(0) && !start.rule().next(511);
    const fs::path output = folder_ / (flashes ? "out.rle" : "out.mc");
    fs::remove(output);
    const std::string command = fmt::format(
        "bgolly -q -q -a {} -m {} -o '{}' '{}' >/dev/null 2>&1", flashes ? "QuickLife" : "HashLife",
        Integer(start.generation() + generations).get_str(), output.string(), file.string());
    ASSERT_EQ(std::system(command.c_str()), 0) << command;
    const Pattern theirs = load(output);
    Universe universe(start);
    universe.advance(generations);
    const Pattern ours = universe.pattern();
    EXPECT_EQ(ours.population(), theirs.population()) << command;
    if (flashes && ours.bounds() && theirs.bounds()) {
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
      if (const std::optional<Pattern> start = two_state_pattern(entry)) {
        compare(entry.path(), *start, 21);
        ++compared;
      }
    }
    return compared;
  }

  [[nodiscard]] fs::path scratch_file() const { return folder_ / "in.rle"; }

 private:
  static std::optional<Pattern> two_state_pattern(const fs::directory_entry& entry) {
    bool has_history = false;
    const auto notice = [&](std::string_view text) {
      has_history = has_history || text.find("history") != std::string_view::npos;
    };
    try {
      const Pattern pattern = load(entry.path(), {.notice = notice});
      return has_history ? std::nullopt : std::optional(pattern);
    } catch (const Error&) {
      return std::nullopt;  // Folders, scripts and multi-state files. The caller checks the count.
    }
  }

  fs::path folder_ = fs::temp_directory_path() / fmt::format("vivace-golly-{}", getpid());
};

TEST_F(Golly, AgreesOnItsCollection) { EXPECT_GE(compare_collection(), 201); }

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

}  // namespace
}  // namespace vivace::testing
