#include "search/census/finds.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "objects/names.hpp"
#include "support/text.hpp"
#include "vivace/analysis.hpp"
#include "vivace/detail/finds.hpp"
#include "vivace/io.hpp"

namespace vivace::detail {
namespace search::census {
namespace {

// A longer code is not drawn.
constexpr std::size_t longest_drawn_code = 10'000;

// A command names the soup in place of a longer code, which would swamp a table.
constexpr std::size_t longest_pasted_code = 100;

// A ship is run for a period to find its speed.
constexpr std::int64_t longest_timed_period = 1024;

enum class Kind : std::uint8_t { spaceship, oscillator, grower, still_life, other };

struct Sorted {
  const CensusObject* object;
  Kind kind = Kind::other;
  /// The period, or the cells of a still life.
  std::int64_t number = 0;
  /// How many rarer oscillators have its period.
  std::size_t rank = 0;
};

Kind kind_of_letter(char letter) {
  switch (letter) {
    case 'q':
      return Kind::spaceship;
    case 'p':
      return Kind::oscillator;
    case 's':
      return Kind::still_life;
    default:
      return Kind::other;
  }
}

Sorted sorted_by_kind(const CensusObject& object) {
  const std::string& code = object.apgcode;
  if (is_growth_code(code)) {
    return {&object, Kind::grower};
  }
  const std::size_t letter = code.starts_with("ov_") ? 3 : 1;
  Sorted sorted{&object};
  if ((letter == 3 || code.starts_with('x')) && code.size() > letter &&
      absl::SimpleAtoi(code.substr(letter + 1, code.find('_', letter) - letter - 1),
                       &sorted.number)) {
    sorted.kind = kind_of_letter(code[letter]);
  }
  return sorted;
}

// Keeps the most notable. Every period of oscillator has a place before any has a second.
void keep_notable(std::vector<Sorted>& all, std::size_t most) {
  const auto notability = [](const Sorted& it) {
    return std::tuple(it.kind == Kind::spaceship ? 0 : ~it.number, it.object->count,
                      std::string_view(it.object->apgcode));
  };
  std::ranges::sort(all, {}, notability);
  std::map<std::int64_t, std::size_t> seen;
  for (Sorted& it : all) {
    it.rank = it.kind == Kind::oscillator ? seen[it.number]++ : 0;
  }
  std::ranges::sort(all, {}, [&](const Sorted& it) { return std::pair(it.rank, notability(it)); });
  all.resize(std::min(all.size(), most));
  std::ranges::sort(all, {}, notability);
}

std::string shell_word(const std::string& text) {
  const bool is_plain = std::ranges::all_of(text, [](char symbol) {
    return absl::ascii_isalnum(symbol) || std::string_view("_+-./").find(symbol) != npos;
  });
  return is_plain ? text : "'" + absl::StrReplaceAll(printable(text), {{"'", R"('\'')"}}) + "'";
}

std::string figure_of(const Sorted& it, const Rule& rule) {
  const std::string& code = it.object->apgcode;
  if (it.kind == Kind::grower) {
    return code.starts_with("yl") ? "regular" : "irregular";
  }
  if (it.kind != Kind::spaceship) {
    return it.kind == Kind::other ? "" : std::to_string(it.number);
  }
  const std::optional<Pattern> ship =
      it.number > 0 && it.number <= longest_timed_period ? pattern_of_code(code) : std::nullopt;
  // The budget allows for a ship that is only seen to have come back after a few periods.
  const std::string speed =
      ship ? analyze(ship->with_rule(rule), {.generations = 4 * it.number + 96}).speed : "";
  return speed.empty() ? fmt::format("period {}", it.number) : speed;
}

Find find_of(const Sorted& it, const Census& census) {
  const std::string& code = it.object->apgcode;
  const bool is_pasted = code.size() <= longest_pasted_code && pattern_of_code(code);
  return {*it.object, figure_of(it, census.search.rule),
          is_pasted ? fmt::format("vivace identify {} -r {}", shell_word(code),
                                  shell_word(census.search.rule.name()))
                    : soup_command(census, it.object->sample_seed)};
}

}  // namespace

std::optional<Pattern> pattern_of_code(std::string_view code) try {
  const bool is_code = std::ranges::all_of(
      code, [](char symbol) { return absl::ascii_isalnum(symbol) || symbol == '_'; });
  return is_code && code.starts_with('x') && code.size() <= longest_drawn_code
             ? std::optional(parse(code))
             : std::nullopt;
} catch (const InputError&) {
  return std::nullopt;  // A saved census may have been edited.
}

}  // namespace search::census

std::vector<FindGroup> finds_of(const Census& census, std::size_t most) {
  using namespace search::census;
  std::vector<FindGroup> groups{{"spaceships", "speed"},
                                {"oscillators", "period"},
                                {"growers", "growth"},
                                {"still lifes", "cells"},
                                {"others", ""}};
  std::vector<std::vector<Sorted>> members(groups.size());
  for (const CensusObject& object : census.objects) {
    const Sorted sorted = sorted_by_kind(object);
    members[static_cast<std::size_t>(sorted.kind)].push_back(sorted);
    groups[static_cast<std::size_t>(sorted.kind)].objects += object.count;
  }
  for (std::size_t kind = 0; kind < groups.size(); ++kind) {
    groups[kind].distinct = members[kind].size();
    keep_notable(members[kind], most);
    for (const Sorted& it : members[kind]) {
      groups[kind].finds.push_back(find_of(it, census));
    }
  }
  std::erase_if(groups, [](const FindGroup& group) { return group.distinct == 0; });
  return groups;
}

std::string soup_command(const Census& census, std::uint64_t seed) {
  using search::census::shell_word;
  const Search& search = census.search;
  if (census.mirrored) {
    return "";
  }
  // With `=`, a root may begin with a dash.
  const std::string soup =
      search.root.empty() ? fmt::format("--soup {}x{} --seed {}", search.width, search.height, seed)
                          : fmt::format("--hashsoup={} --symmetry {}",
                                        shell_word(search.root + std::to_string(seed)),
                                        shell_word(search.symmetry));
  return fmt::format("vivace identify {} -r {}", soup, shell_word(search.rule.name()));
}

std::string describe_soups(const Census& census) {
  const Search& search = census.search;
  const std::string soup = search.root.empty()
                               ? fmt::format("{}x{}", search.width, search.height)
                               : fmt::format("root {} in {}{}", search.root, search.symmetry,
                                             census.mirrored ? ", mirrored" : "");
  return fmt::format("{} of {}, from seed {}", search.soups, soup, search.seed);
}

}  // namespace vivace::detail
