// Writes a census as a haul, which is the text that apgsearch sends to the Catagolue database.
#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "objects/names.hpp"
#include "pattern/apgcode.hpp"
#include "search/census/growers.hpp"
#include "search/census/hashsoup.hpp"
#include "support/atomic_file.hpp"
#include "support/memory.hpp"
#include "support/text.hpp"
#include "vivace/census.hpp"
#include "vivace/version.hpp"

namespace vivace {
namespace {

// If an object is over either limit, apgsearch gives it a short code such as `ov_p120`. The area is
// that of the object's bounds, with a margin of one cell on every side.
constexpr int largest_hauled_area = 40'000;
constexpr std::size_t longest_hauled_code = 1280;

constexpr std::size_t most_hauled_samples = 10;

// The rule as Catagolue spells it, such as `b3s23` for B3/S23.
std::string catagolue_rule(const Rule& rule) {
  std::string name = rule.name();
  if (!name.starts_with('B') || name.find("/S") == std::string::npos || name.ends_with('V')) {
    throw InputError(
        fmt::format("a haul is for apgsearch's rules, which are isotropic or hexagonal B/S rules, "
                    "and not for {}",
                    detail::quote(name)));
  }
  std::erase(name, '/');
  return absl::AsciiStrToLower(name);
}

void check_haul(const Census& census) {
  const Search& search = census.search;
  if (search.root.empty()) {
    throw InputError("only a census with a root has a haul");
  }
  detail::search::census::require_apgsearchs_soups(census);
  if (search.seed != 0) {
    throw InputError(fmt::format(
        "a haul stands for the first soups of its root, but this census begins at seed {}",
        search.seed));
  }
  if (search.generations < Search().generations &&
      std::ranges::count(census.objects, detail::search::census::pathological,
                         &CensusObject::apgcode) != 0) {
    throw InputError(fmt::format(
        "a haul would call soups pathological that only needed over {} generations; search with "
        "at least {}",
        search.generations, Search().generations));
  }
}

std::string hauled_code(const std::string& code) {
  const std::size_t underscore = code.find('_');
  if (!code.starts_with('x') || underscore == std::string::npos) {
    return code;
  }
  const Bounds box = detail::decode_apgcode_cells(std::string_view(code).substr(underscore + 1),
                                                  detail::memory_limit())
                         .bounds()
                         .value_or(Bounds{});
  const bool is_oversized =
      code.size() > longest_hauled_code || (box.width + 2) * (box.height + 2) > largest_hauled_area;
  return is_oversized ? "ov_" + code.substr(1, underscore - 1) : code;
}

}  // namespace

std::string haul(const Census& census) {
  check_haul(census);
  const Search& search = census.search;
  detail::Tally counts;
  std::map<std::string, std::set<std::uint64_t>> soups;
  for (const CensusObject& object : census.objects) {
    const std::string code = hauled_code(object.apgcode);
    counts[code] += object.count;
    if (const auto own = census.samples.find(object.apgcode); own != census.samples.end()) {
      soups[code].insert(own->second.begin(), own->second.end());
    }
  }
  std::uint64_t total = 0;
  std::string table;
  std::string samples;
  for (const auto& [code, name, count] : detail::object_table(counts)) {
    total += count;
    table += fmt::format("{} {}\n", code, count);
    std::vector<std::uint64_t> first(soups[code].begin(), soups[code].end());
    first.resize(std::min(first.size(), most_hauled_samples));
    samples += first.empty() ? "" : fmt::format("{} {}\n", code, absl::StrJoin(first, " "));
  }
  return fmt::format(
      "@VERSION vivace-{}\n@MD5 {}\n@ROOT {}\n@RULE {}\n@SYMMETRY {}\n@NUM_SOUPS {}\n"
      "@NUM_OBJECTS {}\n\n@CENSUS TABLE\n{}\n@SAMPLE_SOUPIDS\n{}",
      version(), detail::md5_of(search.root), search.root, catagolue_rule(search.rule),
      search.symmetry, search.soups, total, table, samples);
}

void save_haul(const Census& census, const std::filesystem::path& path) {
  detail::AtomicFile::save(path, haul(census));
}

}  // namespace vivace
