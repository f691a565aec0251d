// A census as JSON. People keep this text to resume from, so docs/census.md fixes its keys.
#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <limits>
#include <set>
#include <utility>

#include "format/output.hpp"
#include "format/saved_json.hpp"
#include "objects/names.hpp"
#include "search/census/hashsoup.hpp"
#include "support/text.hpp"
#include "vivace/census.hpp"

namespace vivace {
namespace detail::format::census_json {
namespace {

constexpr std::uint64_t largest = std::numeric_limits<std::uint64_t>::max();

// Adding a key does not change the version. The version rises only if an earlier release would
// resume the census with different soups, so that such a release refuses the file. Release 1.0.0
// knows no roots, and release 1.1.0 never mirrors a soup.
constexpr std::uint64_t seeded_version = 1;
constexpr std::uint64_t rooted_version = 2;
constexpr std::uint64_t mirroring_version = 3;

std::uint64_t version_of(const Census& census) {
  if (census.search.root.empty()) {
    return seeded_version;
  }
  return search::census::tells_left_from_right(census.search.rule) && !census.mirrored
             ? mirroring_version
             : rooted_version;
}

template <class Count>
Count decimal(const std::string& text) {
  Count count = 0;
  if (!std::ranges::all_of(text, absl::ascii_isdigit) || !absl::SimpleAtoi(text, &count)) {
    throw InputError(fmt::format("expected a count up to {}, not {}",
                                 std::numeric_limits<Count>::max(), quote(text)));
  }
  return count;
}

/// Requires a letter or digit first, so that a spreadsheet cannot take the text for a formula.
std::string label(std::string text) {
  if (text.empty() || !absl::ascii_isalnum(text.front())) {
    throw InputError("expected a letter or a digit first");
  }
  return text;
}

Search search_of(const Json& root) {
  const auto side = [&](const char* key) {
    return static_cast<std::int64_t>(number(root, key, 1, Search::max_side));
  };
  Search search{
      .soups = number(root, "soups", 0, largest),
      .seed = parsed_member(root, "seed", decimal<std::uint64_t>),
      .width = side("width"),
      .height = side("height"),
      .rule = parsed_member(root, "rule", [](std::string_view text) { return Rule(text); }),
      .generations = parsed_member(root, "generations", decimal<std::int64_t>)};
  expect(search.soups == 0 || search.soups - 1 <= largest - search.seed, "soups",
         "goes past the last seed");
  if (root.contains("root")) {
    const auto as_is = [](std::string text) { return text; };
    search.root = parsed_member(root, "root", as_is);
    search.symmetry = parsed_member(root, "symmetry", as_is);
  }
  return search;
}

bool rises(const std::vector<std::uint64_t>& seeds) {
  return std::ranges::adjacent_find(seeds, std::greater_equal()) == seeds.end();
}

Json seed_list(const std::vector<std::uint64_t>& seeds) {
  Json items = Json::array();
  for (const std::uint64_t seed : seeds) {
    items.push_back(std::to_string(seed));
  }
  return items;
}

/// Release 1.0.0 counted nothing in a soup that grows, so those soups are run again.
Census with_growth_counted(Census saved) {
  const auto grows = [](const CensusObject& object) { return is_growth_code(object.apgcode); };
  Search one = saved.search;
  one.soups = 1;
  for (const std::uint64_t seed : std::exchange(saved.unresolved, {})) {
    one.seed = seed;
    const Census again = census(one, {.threads = 1});
    const bool has_grown = std::ranges::any_of(again.objects, grows);
    if (!has_grown || !again.unresolved.empty()) {
      saved.unresolved.push_back(seed);
    }
    for (const CensusObject& found : has_grown ? again.objects : std::vector<CensusObject>()) {
      const auto known = std::ranges::find(saved.objects, found.apgcode, &CensusObject::apgcode);
      if (known == saved.objects.end()) {
        saved.objects.push_back(found);
      } else {
        known->count += found.count;
        known->sample_seed = std::min(known->sample_seed, seed);
      }
    }
  }
  std::ranges::sort(saved.objects, {}, [](const CensusObject& object) {
    return std::pair(~object.count, object.apgcode);
  });
  return saved;
}

void check_lists(const Census& census) {
  expect(std::ranges::is_sorted(census.objects, std::greater(), &CensusObject::count), "objects",
         "is out of order");
  expect(std::ranges::is_sorted(census.longest_lived, std::greater(), &LongLivedSoup::settles_at),
         "longest_lived", "is out of order");
  expect(rises(census.unresolved), "unresolved", "is out of order");
  std::set<std::string_view> apgcodes;
  for (const CensusObject& object : census.objects) {
    const auto samples = census.samples.find(object.apgcode);
    expect(samples == census.samples.end() ||
               (!samples->second.empty() && samples->second.front() == object.sample_seed &&
                rises(samples->second)),
           "sample_seeds", "is out of order");
    expect(apgcodes.insert(object.apgcode).second, "objects", "has an apgcode twice");
  }
  std::set<std::uint64_t> seeds;
  for (const LongLivedSoup& soup : census.longest_lived) {
    expect(
        seeds.insert(soup.seed).second && !std::ranges::binary_search(census.unresolved, soup.seed),
        "longest_lived", "has a seed that is listed twice");
  }
}

Census census_of(const Json& root) {
  const std::uint64_t version = number(root, "version", 1, largest);
  expect(version <= mirroring_version, "version", "is of a later Vivace");
  Census census{.search = search_of(root)};
  census.mirrored = version == rooted_version && version_of(census) == mirroring_version;
  expect(version == version_of(census), "version", "does not go with the root and the rule");
  const auto searched_seed = [&](const std::string& text) {
    const std::uint64_t seed = decimal<std::uint64_t>(text);
    if (seed < census.search.seed || seed - census.search.seed >= census.search.soups) {
      throw InputError(fmt::format("{} is not among the soups searched", seed));
    }
    return seed;
  };
  for (const Json& item : list(root, "objects")) {
    census.objects.push_back(
        {.apgcode = parsed_member(item, "apgcode", label),
         .name = member(item, "name").is_null() ? "" : parsed_member(item, "name", label),
         // Half of the range is left for the soups to come.
         .count = number(item, "count", 1, largest / 2),
         .sample_seed = parsed_member(item, "sample_seed", searched_seed)});
    if (!census.search.root.empty()) {
      std::vector<std::uint64_t>& seeds = census.samples[census.objects.back().apgcode];
      for (const Json& seed : list(item, "sample_seeds")) {
        seeds.push_back(parsed(seed, "sample_seeds", searched_seed));
      }
    }
  }
  for (const Json& item : list(root, "longest_lived")) {
    census.longest_lived.push_back(
        {.seed = parsed_member(item, "seed", searched_seed),
         .settles_at = parsed_member(item, "settles_at", decimal<std::int64_t>)});
  }
  for (const Json& item : list(root, "unresolved")) {
    census.unresolved.push_back(parsed(item, "unresolved", searched_seed));
  }
  check_lists(census);
  return root.contains("counts_growth") ? census : with_growth_counted(census);
}

Json json_of(const Census& census) {
  const Search& search = census.search;
  Json root{{"version", version_of(census)}};
  if (!search.root.empty()) {
    root["root"] = search.root;
    root["symmetry"] = search.symmetry;
  }
  root["soups"] = search.soups;
  root["seed"] = std::to_string(search.seed);
  root["width"] = search.width;
  root["height"] = search.height;
  root["rule"] = search.rule.name();
  root["generations"] = std::to_string(search.generations);
  root["objects"] = Json::array();
  for (const CensusObject& object : census.objects) {
    Json item = object_json(object.apgcode, object.name);
    item["count"] = object.count;
    item["sample_seed"] = std::to_string(object.sample_seed);
    if (const auto samples = census.samples.find(object.apgcode); samples != census.samples.end()) {
      item["sample_seeds"] = seed_list(samples->second);
    }
    root["objects"].push_back(std::move(item));
  }
  root["longest_lived"] = Json::array();
  for (const auto& [seed, settles_at] : census.longest_lived) {
    root["longest_lived"].push_back(
        {{"seed", std::to_string(seed)}, {"settles_at", std::to_string(settles_at)}});
  }
  root["unresolved"] = seed_list(census.unresolved);
  root["counts_growth"] = true;
  return root;
}

}  // namespace
}  // namespace detail::format::census_json

std::string to_json(const Census& census) {
  return detail::format::json_text(detail::format::census_json::json_of(census)) + "\n";
}

void save_census(const Census& census, const std::filesystem::path& path) {
  detail::format::write_file(
      path, [&](detail::format::Output& output) { output.put_block(to_json(census)); });
}

Census parse_census(std::string_view text) {
  return detail::format::census_json::census_of(detail::format::parse_saved(text));
}

Census load_census(const std::filesystem::path& path) {
  Census census;
  detail::format::load_saved(path, "census", [&](auto text) { census = parse_census(text); });
  return census;
}

}  // namespace vivace
