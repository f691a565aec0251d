#include "rule/names.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "vivace/error.hpp"

namespace vivace::detail::inline rule {
namespace {

// A space in a name marks where a user may write a dash or an underscore.
struct NamedRule {
  std::string_view name;
  std::string_view rule;
};

// These rules are in lower case, as `parse_counts` takes them.
constexpr auto reserved_names = std::to_array<NamedRule>({
    {"Life", "b3/s23"},
    {"Conway", "b3/s23"},
    {"Conway's Life", "b3/s23"},
    {"High Life", "b36/s23"},
    {"Seeds", "b2/s"},
    {"Day and Night", "b3678/s34678"},
    {"Life without Death", "b3/s012345678"},
    {"Dry Life", "b37/s23"},
    {"Pedestrian Life", "b38/s23"},
    {"Eight Life", "b3/s238"},
    {"Honey Life", "b38/s238"},
    {"3 4 Life", "b34/s34"},
    {"Long Life", "b345/s5"},
    {"Anti Life", "b0123478/s01234678"},
    {"Replicator", "b1357/s1357"},
    {"Fredkin", "b1357/s02468"},
    {"Diamoeba", "b35678/s5678"},
    {"2x2", "b36/s125"},
    {"Morley", "b368/s245"},
    {"Move", "b368/s245"},
    {"Maze", "b3/s12345"},
    {"Mazectric", "b3/s1234"},
    {"Coral", "b3/s45678"},
    {"Anneal", "b4678/s35678"},
    {"Gnarl", "b1/s1"},
    {"Serviettes", "b234/s"},
    {"t life", "b3/s2-i34q"},
    {"Just Friends", "b2-a/s12"},
});

constexpr auto usual_names = std::to_array<NamedRule>({
    // Two-state rules, and Life with marks.
    {"Amoeba", "B357/S1358"},
    {"Assimilation", "B345/S4567"},
    {"Bacteria", "B34/S456"},
    {"Coagulations", "B378/S235678"},
    {"Conway--", "B3/S2-ei3"},
    {"Conway's Game of Life", "B3/S23"},
    {"Corrosion of Conformity", "B3/S124"},
    {"Dot Life", "B3/S023"},
    {"Flakes", "B3/S012345678"},
    {"Flock", "B3/S12"},
    {"Game of Life", "B3/S23"},
    {"Geology", "B3578/S24678"},
    {"H trees", "B1/S012345678"},
    {"Holstein", "B35678/S4678"},
    {"Iceballs", "B25678/S5678"},
    {"Inverse Life", "B0123478/S34678"},
    {"Leap Life", "B2n3/S23-q"},
    {"Live Free or Die", "B2/S0"},
    {"Low Death", "B368/S238"},
    {"Low Life", "B3/S13"},
    {"Maze with Mice", "B37/S12345"},
    {"Mazectric with Mice", "B37/S1234"},
    {"Persian Rug", "B234/S"},
    {"Pseudo Life", "B357/S238"},
    {"Stains", "B3678/S235678"},
    {"Vote", "B5678/S45678"},
    {"Walled Cities", "B45678/S2345"},
    {"History", "LifeHistory"},
    {"Super", "LifeSuper"},
    // Generations.
    {"Banners", "2367/3457/5"},
    {"Bel Zhab", "23/23/8"},
    {"Bloomerang", "234/34678/24"},
    {"Bombers", "345/24/25"},
    {"Brain 6", "6/246/3"},
    {"Brian's Brain", "/2/3"},
    {"Burst", "0235678/3468/9"},
    {"Caterpillars", "124567/378/4"},
    {"Cooties", "23/2/8"},
    {"Ebb and Flow", "012478/36/18"},
    {"Faders", "2/2/25"},
    {"Fireworks", "2/13/21"},
    {"Flaming Starbows", "347/23/8"},
    {"Frogs", "12/34/3"},
    {"Frozen Spirals", "356/23/6"},
    {"Lava", "12345/45678/8"},
    {"Lines", "012345/458/3"},
    {"Meteor Guns", "01245678/3/8"},
    {"Nova", "45678/2478/25"},
    {"Prairie on Fire", "345/34/6"},
    {"Rain Zha", "2/23/8"},
    {"Sedi Mental", "45678/25678/4"},
    {"Spirals", "2/234/5"},
    {"Star Wars", "345/2/4"},
    {"Sticks", "3456/2/6"},
    {"Swirl", "23/34/8"},
    {"Thrill Grill", "1234/34/48"},
    {"Transers", "345/26/5"},
    {"Wanderers", "345/34678/5"},
    {"Xtasy", "1456/2356/16"},
    // Larger than Life.
    {"Bosco", "R5,C0,M1,S34..58,B34..45,NM"},
    {"Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"},
    {"Bugs Movie", "R10,C0,M1,S123..212,B123..170,NM"},
    {"Globe", "R8,C0,M0,S163..223,B74..252,NM"},
    {"Majorly", "R7,C0,M1,S113..225,B113..225,NM"},
    {"Modern Art", "R10,C255,M1,S2..3,B3..3,NM"},
    {"Waffle", "R7,C0,M1,S100..200,B75..170,NM"},
});

struct DisputedName {
  std::string_view name;
  std::string_view in_life_viewer;
  std::string_view in_golly;
};

constexpr auto disputed_names = std::to_array<DisputedName>({
    {"Bugs", "B3567/S15678", "R5,C0,M1,S34..58,B34..45,NM"},
    {"Majority", "B45678/S5678", "R4,C0,M1,S41..81,B41..81,NM"},
});

// Whether `text` spells `name`. Letter case is ignored, an apostrophe may be left out, and one dash
// or underscore may stand between two words. Any other punctuation makes a different name:
// `Conway--` is not Conway.
bool spells_name(std::string_view text, std::string_view name) {
  for (const char letter : name) {
    const bool is_there = !text.empty() && (letter == ' ' ? text[0] == '-' || text[0] == '_'
                                                          : absl::ascii_tolower(text[0]) ==
                                                                absl::ascii_tolower(letter));
    if (!is_there && letter != ' ' && letter != '\'') {
      return false;
    }
    text.remove_prefix(is_there ? 1 : 0);
  }
  return text.empty();
}

std::optional<std::string_view> look_up_name(std::span<const NamedRule> rules,
                                             std::string_view text) {
  const std::string words = absl::StrReplaceAll(std::string(text), {{"&", "and"}});
  const auto found = std::ranges::find_if(
      rules, [&](const NamedRule& known) { return spells_name(words, known.name); });
  return found != rules.end() ? std::optional(found->rule) : std::nullopt;
}

const DisputedName* find_disputed_name(std::string_view text) {
  const auto found = std::ranges::find_if(
      disputed_names, [&](const DisputedName& known) { return spells_name(text, known.name); });
  return found != disputed_names.end() ? &*found : nullptr;
}

}  // namespace

std::optional<std::string_view> rule_with_reserved_name(std::string_view name) {
  return look_up_name(reserved_names, name);
}

std::optional<std::string_view> rule_with_usual_name(std::string_view name) {
  if (const DisputedName* disputed = find_disputed_name(name)) {
    throw InputError(
        fmt::format("that is the name of {} in LifeViewer, and of {} in Golly; write one of those",
                    disputed->in_life_viewer, disputed->in_golly));
  }
  return look_up_name(usual_names, name);
}

bool is_rule_name(std::string_view name) {
  return find_disputed_name(name) != nullptr || rule_with_reserved_name(name) ||
         rule_with_usual_name(name);
}

}  // namespace vivace::detail::inline rule
