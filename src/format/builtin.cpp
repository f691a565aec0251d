// The built-in patterns. Each is common knowledge among Life players, and credits its finder.
#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <array>

#include "rule/rule_text.hpp"
#include "vivace/io.hpp"

namespace vivace {
namespace {

struct Builtin {
  const char* name;
  const char* finder;
  const char* description;
  const char* cells;
};

constexpr auto builtins = std::to_array<Builtin>({
    {"block", "", "The commonest still life.", "2o$2o!"},
    {"beehive", "", "A still life of six cells.", "b2o$o2bo$b2o!"},
    {"loaf", "", "A still life of seven cells.", "b2o$o2bo$bobo$2bo!"},
    {"boat", "", "The only still life of five cells.", "2o$obo$bo!"},
    {"eater", "", "A still life that swallows gliders.", "2o$obo$2bo$2b2o!"},
    {"blinker", "", "The smallest oscillator, of period 2.", "3o!"},
    {"toad", "Simon Norton", "An oscillator of period 2.", "b3o$3o!"},
    {"beacon", "John Conway", "An oscillator of period 2.", "2o$o$3bo$2b2o!"},
    {"pulsar", "John Conway", "An oscillator of period 3.",
     "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$"
     "2b3o3b3o!"},
    {"pentadecathlon", "John Conway", "An oscillator of period 15.", "2bo4bo$2ob4ob2o$2bo4bo!"},
    {"queen-bee-shuttle", "Bill Gosper", "An oscillator of period 30.",
     "9bo$7bobo$6bobo11b2o$2o3bo2bo11b2o$2o4bobo$7bobo$9bo!"},
    {"glider", "Richard Guy", "The smallest spaceship, c/4 diagonal.", "bo$2bo$3o!"},
    {"lwss", "John Conway", "The lightweight spaceship, c/2 orthogonal.", "bo2bo$o$o3bo$4o!"},
    {"mwss", "John Conway", "The middleweight spaceship, c/2 orthogonal.", "3bo$bo3bo$o$o4bo$5o!"},
    {"hwss", "John Conway", "The heavyweight spaceship, c/2 orthogonal.", "3b2o$bo4bo$o$o5bo$6o!"},
    {"copperhead", "zdr", "A spaceship, c/10 orthogonal.",
     "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!"},
    {"r-pentomino", "John Conway", "Five cells that settle after 1,103 generations.", "b2o$2o$bo!"},
    {"pi-heptomino", "", "Seven cells that settle after 173 generations.", "3o$obo$obo!"},
    {"diehard", "", "Seven cells that vanish after 130 generations.", "6bo$2o$bo3b3o!"},
    {"acorn", "Charles Corderman", "Seven cells that settle after 5,206 generations.",
     "bo$3bo$2o2b3o!"},
    {"rabbits", "Andrew Trevorrow", "Nine cells that settle after 17,331 generations.",
     "o3b3o$3o2bo$bo!"},
    {"gosper-gun", "Bill Gosper", "The first gun: a glider every 30 generations.",
     "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$"
     "12b2o!"},
    {"switch-engine", "Paul Callahan", "Ten cells that lay blocks for ever.",
     "6bo$4bob2o$4bobo$4bo$2bo$obo!"},
});

}  // namespace

std::vector<std::string> builtin_names() {
  std::vector<std::string> names(builtins.size());
  std::ranges::transform(builtins, names.begin(), &Builtin::name);
  return names;
}

Pattern builtin(std::string_view name) {
  const std::string wanted =
      absl::StrReplaceAll(absl::AsciiStrToLower(std::string(name)), {{"_", "-"}, {" ", "-"}});
  for (const Builtin& entry : builtins) {
    if (entry.name == wanted) {
      return parse(entry.cells).with_metadata({entry.name, entry.finder, {entry.description}});
    }
  }
  throw InputError("there is no built-in pattern named " + detail::quoted_rule(name));
}

}  // namespace vivace
