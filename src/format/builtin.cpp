// The built-in patterns. Each is common knowledge among Life players, and credits its finder.
#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <array>

#include "objects/names.hpp"
#include "rule/rule_text.hpp"
#include "vivace/io.hpp"

namespace vivace {
namespace {

struct Builtin {
  const char* name;
  const char* finder;
  const char* description;
  /// RLE, or an apgcode.
  const char* cells;
};

constexpr const char* block_laying_cells = "6bo$4bob2o$4bobo$4bo$2bo$obo!";

constexpr auto builtins = std::to_array<Builtin>({
    {"block", "", "The commonest still life.", "2o$2o!"},
    {"beehive", "", "A still life of six cells.", "b2o$o2bo$b2o!"},
    {"loaf", "", "A still life of seven cells.", "b2o$o2bo$bobo$2bo!"},
    {"boat", "", "The only still life of five cells.", "2o$obo$bo!"},
    {"tub", "", "A still life of four cells.", "bo$obo$bo!"},
    {"ship", "", "A still life of six cells, which does not move.", "2o$obo$b2o!"},
    {"pond", "", "A still life of eight cells.", "b2o$o2bo$o2bo$b2o!"},
    {"eater", "", "A still life that swallows gliders.", "2o$obo$2bo$2b2o!"},
    {"blinker", "", "The smallest oscillator, of period 2.", "3o!"},
    {"toad", "Simon Norton", "An oscillator of period 2.", "b3o$3o!"},
    {"beacon", "John Conway", "An oscillator of period 2.", "2o$o$3bo$2b2o!"},
    {"clock", "Simon Norton", "An oscillator of period 2.", "xp2_2a54"},
    {"caterer", "Dean Hickerson", "The smallest oscillator of period 3.", "xp3_4hh186z07"},
    {"pulsar", "John Conway", "An oscillator of period 3.",
     "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$"
     "2b3o3b3o!"},
    {"mold", "Achim Flammenkamp", "An oscillator of period 4.", "xp4_37bkic"},
    {"octagon-2", "Sol Goodman and Arthur Taber", "An oscillator of period 5.", "xp5_idiidiz01w1"},
    {"fumarole", "Dean Hickerson", "An oscillator of period 5.", "xp5_3pmwmp3zx11"},
    {"unix", "David Buckingham", "An oscillator of period 6.", "xp6_ccb7w66z066"},
    {"figure-eight", "Simon Norton", "An oscillator of period 8.", "3o$3o$3o$3b3o$3b3o$3b3o!"},
    {"koks-galaxy", "Jan Kok", "An oscillator of period 8.",
     "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!"},
    {"tumbler", "George Collins", "An oscillator of period 14.", "xp14_j9d0d9j"},
    {"pentadecathlon", "John Conway", "An oscillator of period 15.", "2bo4bo$2ob4ob2o$2bo4bo!"},
    {"queen-bee-shuttle", "Bill Gosper", "An oscillator of period 30.",
     "9bo$7bobo$6bobo11b2o$2o3bo2bo11b2o$2o4bobo$7bobo$9bo!"},
    {"twin-bees-shuttle", "Bill Gosper", "An oscillator of period 46.",
     "xp46_033y133zzzckgsxsgkczz0cc"},
    {"glider", "Richard Guy", "The smallest spaceship, c/4 diagonal.", "bo$2bo$3o!"},
    {"lwss", "John Conway", "The lightweight spaceship, c/2 orthogonal.", "bo2bo$o$o3bo$4o!"},
    {"mwss", "John Conway", "The middleweight spaceship, c/2 orthogonal.", "3bo$bo3bo$o$o4bo$5o!"},
    {"hwss", "John Conway", "The heavyweight spaceship, c/2 orthogonal.", "3b2o$bo4bo$o$o5bo$6o!"},
    {"schick-engine", "Paul Schick", "A spaceship of period 12, c/2 orthogonal.",
     "xq12_fh1i0i1hfzw8sms8zxfjf"},
    {"dart", "David Bell", "A spaceship, c/3 orthogonal.", "xq3_mhqkzarahh0heezdhb5"},
    {"canada-goose", "Jason Summers", "A spaceship, c/4 diagonal.",
     "xq4_3518ow8c4624zwgc2e0kt288zw33"},
    {"spider", "David Bell", "A spaceship, c/5 orthogonal.",
     "xq5_ug1hmgc865da808ad568cgmh1guz124w6yb6w421"},
    {"weekender", "David Eppstein", "A spaceship, 2c/7 orthogonal.",
     "xq7_7dfxg88gxfd7zw123u2222u321"},
    {"loafer", "Josh Ball", "A spaceship, c/7 orthogonal.", "xq7_3nw17862z6952"},
    {"copperhead", "zdr", "A spaceship, c/10 orthogonal.",
     "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!"},
    {"r-pentomino", "John Conway", "Five cells that settle after 1,103 generations.", "b2o$2o$bo!"},
    {"century", "", "Six cells that settle after 103 generations.", "2b2o$3o$bo!"},
    {"thunderbird", "", "Six cells that settle after 243 generations.", "3o2$bo$bo$bo!"},
    {"herschel", "", "Seven cells that settle after 128 generations.", "o$obo$3o$2bo!"},
    {"b-heptomino", "", "Seven cells that settle after 148 generations.", "ob2o$3o$bo!"},
    {"pi-heptomino", "", "Seven cells that settle after 173 generations.", "3o$obo$obo!"},
    {"diehard", "", "Seven cells that vanish after 130 generations.", "6bo$2o$bo3b3o!"},
    {"acorn", "Charles Corderman", "Seven cells that settle after 5,206 generations.",
     "bo$3bo$2o2b3o!"},
    {"rabbits", "Andrew Trevorrow", "Nine cells that settle after 17,331 generations.",
     "o3b3o$3o2bo$bo!"},
    {"gosper-gun", "Bill Gosper", "The first gun: a glider every 30 generations.",
     "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$"
     "12b2o!"},
    {"simkin-gun", "Michael Simkin", "A gun: a glider every 120 generations.",
     "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$"
     "23bo!"},
    {"puffer-train", "Bill Gosper", "A puffer of period 140, c/2 orthogonal.",
     "3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!"},
    {"blinker-puffer", "Robert Wainwright", "A puffer: a blinker every 8 generations.",
     "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!"},
    {"space-rake", "", "A rake: a glider every 20 generations.",
     "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$"
     "11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!"},
    {"noahs-ark", "Charles Corderman", "Two switch engines: a puffer of period 1,344.",
     "10bobo$9bo$10bo2bo$12b3o6$bo$obo2$o2bo$2b2o$3bo!"},
    {"bare-switch-engine", "Charles Corderman",
     "The switch engine itself: eight cells that settle after 3,911 generations.",
     "bobo$o$bo2bo$3b3o!"},
    {"block-laying-switch-engine", "Paul Callahan", "Ten cells that become a puffer of period 288.",
     block_laying_cells},
    {"glider-producing-switch-engine", "",
     "A switch engine and a blinker that become a puffer of period 384.",
     "9bobo$8bo$9bo2bo$11b3o2$3o!"},
    {"switch-engine", "Paul Callahan", "Short for block-laying-switch-engine.", block_laying_cells},
});

// Turns a name such as `Kok's galaxy` into `koks-galaxy`.
std::string builtin_spelling(std::string_view name) {
  return absl::StrReplaceAll(absl::AsciiStrToLower(std::string(name)),
                             {{"_", "-"}, {" ", "-"}, {"'", ""}});
}

}  // namespace

std::vector<std::string> builtin_names() {
  std::vector<std::string> names(builtins.size());
  std::ranges::transform(builtins, names.begin(), &Builtin::name);
  return names;
}

Pattern builtin(std::string_view name) {
  const std::string wanted = builtin_spelling(name);
  for (const Builtin& entry : builtins) {
    if (entry.name == wanted) {
      return parse(entry.cells).with_metadata({entry.name, entry.finder, {entry.description}});
    }
  }
  for (const auto& [apgcode, printed] : detail::object_names()) {
    if (builtin_spelling(printed) == wanted && apgcode.starts_with('x')) {
      return parse(apgcode).with_metadata({.name = std::string(printed)});
    }
  }
  throw InputError("there is no built-in pattern named " + detail::quoted_rule(name));
}

}  // namespace vivace
