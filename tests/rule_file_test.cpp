// Rule files: tables against a reading that tries every line, trees, and where files are found.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <numeric>

#include "support/state_oracle.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::testing {
namespace {

struct Ring {
  const char* name;
  std::vector<std::array<int, 2>> places;
  std::vector<std::string> symmetries;
};

const std::array<Ring, 4> table_rings{{
    {"vonNeumann",
     {{0, -1}, {1, 0}, {0, 1}, {-1, 0}},
     {"none", "permute", "rotate4", "rotate4reflect", "reflect_horizontal"}},
    {"Moore",
     {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}},
     {"none", "permute", "rotate4", "rotate8", "rotate4reflect", "rotate8reflect",
      "reflect_horizontal"}},
    {"hexagonal",
     {{0, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}},
     {"none", "permute", "rotate2", "rotate3", "rotate6", "rotate6reflect"}},
    {"oneDimensional", {{-1, 0}, {1, 0}}, {"none", "permute", "reflect"}},
}};

// Every arrangement of a cell's neighbours that a line may match.
std::vector<std::vector<int>> arrangements(std::vector<int> ring, const std::string& symmetry) {
  std::vector<std::vector<int>> all{ring};
  if (symmetry == "permute" || symmetry == "reflect") {
    while (std::ranges::next_permutation(ring), ring != all[0]) {
      all.push_back(ring);
    }
  }
  const int turns = symmetry.starts_with("rotate") ? symmetry[6] - '0' : 1;
  for (int turn = 1; turn < turns; ++turn) {
    std::ranges::rotate(ring, ring.begin() + std::ssize(ring) / turns);
    all.push_back(ring);
  }
  const bool mirrors = symmetry != "reflect" && symmetry.find("reflect") != std::string::npos;
  for (std::vector<int> each : mirrors ? all : decltype(all){}) {
    std::reverse(each.begin() + 1, each.end());
    all.push_back(each);
  }
  return all;
}

// The variables are `a` to `k`. A line's entries are digits and those letters.
class RandomTable {
 public:
  RandomTable(Dice& dice, const Ring& ring, std::string symmetry, int states)
      : ring_(ring), symmetry_(std::move(symmetry)), states_(states) {
    for (char name = 'a'; name <= 'k'; ++name) {
      std::vector<int>& values = variables_[name];
      values.resize(states);
      std::iota(values.begin(), values.end(), 0);
      std::ranges::rotate(values, values.begin() + dice.roll(0, states - 1));
      values.resize(dice.roll(0, 3) == 0 ? states - 1 : states);
    }
    while (lines_.size() < 6) {
      lines_.push_back(random_line(dice));
      if (next(0, std::vector<int>(ring.places.size())) != 0) {
        lines_.pop_back();
      }
    }
  }

  [[nodiscard]] std::string text() const {
    std::string text =
        fmt::format("@RULE Dice\n@TABLE\nn_states:{}\nneighborhood:{}\nsymmetries:{}\n", states_,
                    ring_.name, symmetry_);
    for (const auto& [name, values] : variables_) {
      text += fmt::format("var {}={{{}}}\n", name, fmt::join(values, ","));
    }
    for (const std::string& line : lines_) {
      text += fmt::format("{}\n", fmt::join(line, ","));
    }
    return text;
  }

  [[nodiscard]] Law law() {
    return {1, [this](const Sight& at, bool /*is_odd*/) {
              std::vector<int> ring;
              ring.reserve(ring_.places.size());
              for (const auto& [dx, dy] : ring_.places) {
                ring.push_back(at(dx, dy));
              }
              const auto [known, is_new] = answers_.try_emplace({at(0, 0), ring});
              return known->second = is_new ? next(at(0, 0), ring) : known->second;
            }};
  }

 private:
  std::string random_line(Dice& dice) const {
    std::string line;
    for (char free = 'c'; line.size() <= ring_.places.size(); ++free) {
      const int kind = dice.roll(0, 5);
      line += static_cast<char>(kind == 0   ? '0' + dice.roll(0, states_ - 1)
                                : kind == 1 ? 'a' + dice.roll(0, 1)
                                            : free);
    }
    const char echoed = line[dice.roll(0, static_cast<int>(ring_.places.size()))];
    return line +
           static_cast<char>(dice.roll(0, 1) == 0 ? echoed : '0' + dice.roll(0, states_ - 1));
  }

  // Each bound variable in turn becomes a digit, the last name first, so that the first changes
  // fastest.
  [[nodiscard]] std::optional<int> apply(const std::string& line, int own,
                                         const std::vector<std::vector<int>>& rings) const {
    for (char name = 'k'; name >= 'a'; --name) {
      if (std::ranges::count(line, name) > 1) {
        for (const int value : variables_.at(name)) {
          std::string bound = line;
          std::ranges::replace(bound, name, static_cast<char>('0' + value));
          if (const auto result = apply(bound, own, rings)) {
            return result;
          }
        }
        return std::nullopt;
      }
    }
    const auto fits = [&](int state, char entry) {
      return entry < 'a' ? entry - '0' == state
                         : std::ranges::count(variables_.at(entry), state) > 0;
    };
    const bool matches = fits(own, line[0]) && std::ranges::any_of(rings, [&](const auto& ring) {
                           return std::equal(ring.begin(), ring.end(), line.begin() + 1, fits);
                         });
    return matches ? std::optional(line.back() - '0') : std::nullopt;
  }

  [[nodiscard]] int next(int own, const std::vector<int>& ring) const {
    const auto rings = arrangements(ring, symmetry_);
    for (const std::string& line : lines_) {
      if (const auto result = apply(line, own, rings)) {
        return *result;
      }
    }
    return own;
  }

  const Ring& ring_;
  std::string symmetry_;
  int states_;
  std::map<char, std::vector<int>> variables_;
  std::vector<std::string> lines_;
  std::map<std::pair<int, std::vector<int>>, int> answers_;
};

TEST(RuleTables, MatchAPlainReadingInEveryNeighborhoodAndSymmetry) {
  Dice dice(191);
  for (const Ring& ring : table_rings) {
    for (const std::string& symmetry : ring.symmetries) {
      for (const int states : {3, symmetry == "permute" ? 2 : dice.roll(4, 10)}) {
        RandomTable table(dice, ring, symmetry, states);
        SCOPED_TRACE(table.text());
        const Pattern start = state_soup(dice, 19, 11, table.text());
        check_law(start, table.law(), {Engine::tiles, Engine::hashlife}, {1, 5});
      }
    }
  }
}

TEST(RuleTables, WireWorldNeedsNoFile) {
  const Law wireworld{1, [](const Sight& at, bool /*is_odd*/) {
                        int heads = 0;
                        for (int around = 0; around < 9; ++around) {
                          heads += at(around % 3 - 1, around / 3 - 1) == 1 ? 1 : 0;
                        }
                        return std::array{0, 2, 3, heads == 1 || heads == 2 ? 1 : 3}[at(0, 0)];
                      }};
  Dice dice(192);
  EXPECT_FALSE(is_from_file(Rule("wireworld")));
  for (const std::string grid : {"", ":T70,40", ":P70,40"}) {
    check_law(state_soup(dice, 70, 40, "WireWorld" + grid), wireworld,
              {Engine::tiles, Engine::hashlife}, {1, 20});
  }
}

// The new state is the sum of the cells, each times its place in the order of reading.
TEST(RuleTrees, ReadTheirCellsInGollysOrder) {
  const std::vector<std::array<int, 2>> order{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {0, -1},
                                              {-1, 0},  {1, 0},  {0, 1},  {0, 0}};
  constexpr int states = 11;
  Dice dice(193);
  for (const int neighbors : {4, 8}) {
    std::string text =
        fmt::format("@RULE Sums\n@TREE\nnum_states={}\nnum_neighbors={}\nnum_nodes={}\n", states,
                    neighbors, neighbors * states + 1);
    for (int node = 0; node <= neighbors * states; ++node) {
      const int level = node / states + 1;
      text += std::to_string(level);
      for (int state = 0; state < states; ++state) {
        text +=
            fmt::format(" {}", std::max(level - 2, 0) * states + (node + level * state) % states);
      }
      text += '\n';
    }
    const Law sums{1, [&](const Sight& at, bool /*is_odd*/) {
                     int sum = 0;
                     for (int level = 1; level <= neighbors + 1; ++level) {
                       sum += level * at(order[9 - level][0], order[9 - level][1]);
                     }
                     return sum % states;
                   }};
    check_law(state_soup(dice, 9, 9, text), sums, {Engine::tiles, Engine::hashlife}, {1, 17});
  }
}

constexpr const char* table_head =
    "@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n";

template <class Fault = InputError>
std::string fault_in(const std::function<void()>& work) {
  try {
    work();
  } catch (const Fault& error) {
    return error.what();
  }
  return "no error";
}

TEST(RuleTables, ThatFillEmptySpaceNeedAFiniteGrid) {
  const Pattern blank = Pattern().with_rule(std::string("@RULE Fill\n") + table_head + "0002\n");
  EXPECT_NE(fault_in([&] { (void)evolve(blank, 1); }).find("finite grid"), std::string::npos);
  EXPECT_EQ(evolve(blank.with_topology(Topology::torus(40, 3)), 5).population(), 120);
}

class RuleFolder : public ::testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(root_); }

  std::filesystem::path write(const std::filesystem::path& name, const std::string& text) const {
    create_directories((root_ / name).parent_path());
    std::ofstream(root_ / name, std::ios::binary) << text;
    return root_ / name;
  }

  [[nodiscard]] Rule find(std::string_view name) const {
    return {name, std::vector{root_ / "rules"}};
  }

  // Under it, a lone cell in state 1 takes that state.
  static std::string turning_to(int state) {
    return fmt::format("@RULE Turn\n{}100{}\n", table_head, state);
  }

  std::filesystem::path root_ =
      std::filesystem::temp_directory_path() / fmt::format("vivace-rules-{}", getpid());
};

TEST_F(RuleFolder, TheEmbeddedRuleWinsAndThenTheNamedFolderAndThenTheInputs) {
  const std::string cell = "x = 1, y = 1, rule = Turn\nA!\n";
  write("Turn.rule", turning_to(0));
  write("rules/Turn.rule", turning_to(1));
  const LoadOptions options{.rules = {root_ / "rules"}};
  EXPECT_EQ(load(write("a.rle", cell)).rule(), Rule(turning_to(0)));
  EXPECT_EQ(load(write("a.rle", cell), options).rule(), Rule(turning_to(1)));
  EXPECT_EQ(load(write("b.rle", cell + turning_to(2)), options).rule(), Rule(turning_to(2)));
  EXPECT_NE(Rule(turning_to(0)), Rule(turning_to(1)));
}

TEST_F(RuleFolder, SavedFilesCarryTheirRule) {
  write("rules/Turn.rule", turning_to(2) + "@COLORS\n2 1 2 3\n@NAMES\n2 the <end>\n");
  const Pattern pattern(std::vector<std::vector<int>>{{1, 0, 2}}, find("turn"));
  for (const Format format : {Format::rle, Format::macrocell}) {
    const Pattern copy = parse(to_string(pattern, {.form = format}));
    EXPECT_TRUE(copy == pattern);
    EXPECT_EQ(copy.rule().name(), "Turn");
    EXPECT_EQ(copy.rule().colors()[2], 0x010203);
    EXPECT_EQ(copy.rule().state_names()[2], "the <end>");
  }
}

TEST_F(RuleFolder, ANameCannotLeaveItsFolder) {
  const auto outside = write("Turn.rule", turning_to(2)).replace_extension();
  write("rules/inner/Turn.rule", turning_to(2));
  for (const std::string& name : {std::string("../Turn"), std::string("..\\Turn"),
                                  std::string("inner/Turn"), outside.string()}) {
    EXPECT_THROW((void)find(name), InputError) << name;
  }
}

TEST_F(RuleFolder, FilesAsEditorsSaveThemAreTheSameRule) {
  for (const char* text :
       {"\xef\xbb\xbf@RULE Turn\r\n\r\n@TABLE "
        "\r\nN_STATES:3\r\nneighborhood:oneDimensional\r\nsymmetries:none\r\n1002",
        "@RULE Turn\r@table\rn_states : 3 # three\rneighbourhood: onedimensional\rsymmetries: "
        "None\r1\t0\t0\t2\r",
        "By me\n\n  @RULE Turn\n  @TABLE\n  n_states:3\n  neighborhood:oneDimensional\n  "
        "symmetries:none\n  1, 0, 0, 2\n"}) {
    write("rules/Turn.rule", text);
    EXPECT_EQ(fault_in([&] { EXPECT_EQ(find("Turn"), Rule(turning_to(2))) << text; }), "no error");
  }
}

TEST_F(RuleFolder, ErrorsNameTheFileAndTheLine) {
  const std::string table = std::string("@RULE Bad\n") + table_head;
  const std::string tree = "@RULE Bad\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n";
  for (const auto& [text, line] : std::vector<std::pair<std::string, int>>{
           {table + "1,0,0\n", 6},
           {table + "1,0,0,3\n", 6},
           {table + "\n1,0,x,1\n", 7},
           {table + "var a={0,1}\n1,0,0,a\n", 7},
           {table + "var a={0,7}\n", 6},
           {"@RULE Bad\n@TABLE\nn_states:257\n", 3},
           {"@RULE Bad\n@TABLE\nn_states:2\nneighborhood:Margolus\n", 4},
           {"@RULE Bad\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:rotate3\n", 5},
           {tree + "1 0 2\n", 6},
           {tree + "1 0 1\n2 0 1\n", 7},
           {tree + "1 0 1\n3 0 0\n", 7}}) {
    write("rules/Bad.rule", text);
    const std::string message = fault_in([&] { (void)find("Bad"); });
    EXPECT_NE(message.find(fmt::format("Bad.rule:{}:", line)), std::string::npos) << message;
  }
}

TEST(RuleTables, PastTheLimitAreRefused) {
  std::vector<int> states(256);
  std::iota(states.begin(), states.end(), 0);
  const std::string text = fmt::format(
      "@RULE Vast\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:rotate8reflect\n"
      "var a={{{}}}\nvar b={{a}}\nvar c={{a}}\nvar d={{a}}\n1,a,b,c,d,a,b,c,d,a\n",
      fmt::join(states, ","));
  EXPECT_NE(fault_in<LimitError>([&] { Rule{text}; }).find("limit"), std::string::npos);
}

}  // namespace
}  // namespace vivace::testing
