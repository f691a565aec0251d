#include "common/census_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <functional>
#include <limits>
#include <memory>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "common/objects.hpp"
#include "common/values.hpp"
#include "vivace/error.hpp"

namespace vivace::cli {
namespace {

using nlohmann::json;

// Keys may be added freely. A census of a root has a later version, so that a release that knows
// no roots refuses it, rather than going on with other soups.
constexpr std::uint64_t seeded_version = 1;
constexpr std::uint64_t rooted_version = 2;
constexpr std::uint64_t largest = std::numeric_limits<std::uint64_t>::max();

void expect(bool holds, std::string_view key, std::string_view fault) {
  if (!holds) {
    throw InputError(fmt::format("\"{}\" {}", key, fault));
  }
}

const json& member(const json& object, const char* key) {
  expect(object.contains(key), key, "is missing");
  return object[key];
}

const json& list(const json& object, const char* key) {
  expect(member(object, key).is_array(), key, "is not a list");
  return object[key];
}

std::uint64_t number(const json& object, const char* key, std::uint64_t least, std::uint64_t most) {
  const json& value = member(object, key);
  expect(value.is_number_unsigned(), key, "is not a whole number");
  const auto count = value.get<std::uint64_t>();
  expect(least <= count && count <= most, key, "is out of range");
  return count;
}

/// `parse` of a string, whose errors are made to name `key`.
auto parsed(const json& value, const char* key, const auto& parse) {
  expect(value.is_string(), key, "is not a string");
  try {
    return parse(value.get<std::string>());
  } catch (const InputError& error) {
    throw InputError(fmt::format("\"{}\": {}", key, error.what()));
  }
}

auto parsed_member(const json& object, const char* key, const auto& parse) {
  return parsed(member(object, key), key, parse);
}

/// Beginning with a letter or digit, it is no formula to a spreadsheet.
std::string label(std::string text) {
  if (text.empty() || std::isalnum(static_cast<unsigned char>(text.front())) == 0) {
    throw InputError("expected a letter or a digit first");
  }
  return text;
}

Search search_of(const json& root) {
  const auto side = [&](const char* key) {
    return static_cast<std::int64_t>(number(root, key, 1, largest_census_side));
  };
  Search search{
      .soups = number(root, "soups", 0, largest),
      .seed = parsed_member(root, "seed", parse_seed),
      .width = side("width"),
      .height = side("height"),
      .rule = parsed_member(root, "rule", [](std::string_view text) { return Rule(text); }),
      .generations = parsed_member(root, "generations", parse_budget)};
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
  std::vector<Json> items(seeds.size());
  std::ranges::transform(seeds, items.begin(),
                         [](std::uint64_t seed) { return std::to_string(seed); });
  return Json::array(items);
}

/// Release 1.0.0 counted nothing in a soup that grows, so those soups are run again.
Census with_growth_counted(Census saved) {
  const auto grows = [](const CensusObject& object) {
    return object.apgcode.starts_with("yl") || object.apgcode.starts_with("zz_");
  };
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

Census census_of(const json& root) {
  expect(number(root, "version", 1, largest) ==
             (root.contains("root") ? rooted_version : seeded_version),
         "version", "is of a later Vivace");
  Census census{.search = search_of(root)};
  const auto searched_seed = [&](std::string_view text) {
    const std::uint64_t seed = parse_seed(text);
    if (seed < census.search.seed || seed - census.search.seed >= census.search.soups) {
      throw InputError(fmt::format("{} is not among the soups searched", seed));
    }
    return seed;
  };
  for (const json& item : list(root, "objects")) {
    census.objects.push_back(
        {.apgcode = parsed_member(item, "apgcode", label),
         .name = member(item, "name").is_null() ? "" : parsed_member(item, "name", label),
         // Half of the range is left for the soups to come.
         .count = number(item, "count", 1, largest / 2),
         .sample_seed = parsed_member(item, "sample_seed", searched_seed)});
    if (!census.search.root.empty()) {
      std::vector<std::uint64_t>& seeds = census.samples[census.objects.back().apgcode];
      for (const json& seed : list(item, "sample_seeds")) {
        seeds.push_back(parsed(seed, "sample_seeds", searched_seed));
      }
    }
  }
  for (const json& item : list(root, "longest_lived")) {
    census.longest_lived.push_back({.seed = parsed_member(item, "seed", searched_seed),
                                    .settles_at = parsed_member(item, "settles_at", parse_budget)});
  }
  for (const json& item : list(root, "unresolved")) {
    census.unresolved.push_back(parsed(item, "unresolved", searched_seed));
  }
  check_lists(census);
  return root.contains("counts_growth") ? census : with_growth_counted(census);
}

/// `source` is text or an open file.
Census read_census(const auto& source) {
  try {
    return census_of(json::parse(source));
  } catch (const json::parse_error& error) {
    throw InputError(fmt::format("the JSON is broken or cut short at byte {}", error.byte));
  } catch (const json::out_of_range&) {
    throw InputError("a number is out of range");
  }
}

}  // namespace

std::string census_to_json(const Census& census) {
  std::vector<Json> objects;
  for (const CensusObject& object : census.objects) {
    auto members = object_members({object.apgcode, object.name, object.count});
    members.emplace_back("sample_seed", std::to_string(object.sample_seed));
    if (const auto samples = census.samples.find(object.apgcode); samples != census.samples.end()) {
      members.emplace_back("sample_seeds", seed_list(samples->second));
    }
    objects.push_back(Json::object(members));
  }
  std::vector<Json> longest_lived;
  longest_lived.reserve(census.longest_lived.size());
  for (const auto& [seed, settles_at] : census.longest_lived) {
    longest_lived.push_back(
        Json::object({{"seed", std::to_string(seed)}, {"settles_at", std::to_string(settles_at)}}));
  }
  const Search& search = census.search;
  std::vector<std::pair<std::string, Json>> members{
      {"version", search.root.empty() ? seeded_version : rooted_version},
      {"soups", search.soups},
      {"seed", std::to_string(search.seed)},
      {"width", static_cast<std::uint64_t>(search.width)},
      {"height", static_cast<std::uint64_t>(search.height)},
      {"rule", search.rule.name()},
      {"generations", std::to_string(search.generations)},
      {"objects", Json::array(objects)},
      {"longest_lived", Json::array(longest_lived)},
      {"unresolved", seed_list(census.unresolved)},
      {"counts_growth", Json::boolean(true)}};
  if (!search.root.empty()) {
    members.insert(members.begin() + 1, {{"root", search.root}, {"symmetry", search.symmetry}});
  }
  return Json::object(members).text() + "\n";
}

Census census_from_json(std::string_view text) { return read_census(text); }

Census load_census(const std::string& path) {
  const bool is_piped = path == "-";
  const std::string name = is_piped ? "standard input" : path;
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened(
      is_piped ? nullptr : std::fopen(path.c_str(), "rb"), std::fclose);
  std::FILE* const file = is_piped ? stdin : opened.get();
  const int first = file == nullptr ? EOF : std::fgetc(file);
  if (file == nullptr || std::ferror(file) != 0) {
    const std::error_code cause(errno, std::generic_category());
    throw IoError("cannot read " + name, cause);
  }
  if (first == EOF) {
    throw InputError(name + " is empty, so there is no census to resume");
  }
  std::ungetc(first, file);
  try {
    return read_census(file);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} is not what 'census --json' prints: {}", name, error.what()));
  }
}

}  // namespace vivace::cli
