// A census as the text that apgsearch sends to Catagolue.
#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include "support/atomic_file.hpp"
#include "support/text.hpp"
#include "vivace/census.hpp"
#include "vivace/version.hpp"

namespace vivace {
namespace {

// `b3s23` for B3/S23. Other notations have no such form, and the letter case of MAP matters.
std::string catagolue_rule(const Rule& rule) {
  std::string name = rule.name();
  if (name.starts_with('B')) {
    std::erase(name, '/');
    absl::AsciiStrToLower(&name);
  }
  return name;
}

}  // namespace

std::string haul(const Census& census) {
  const Search& search = census.search;
  if (search.root.empty()) {
    throw InputError("only a census with a root has a haul");
  }
  std::uint64_t total = 0;
  std::string table;
  std::string samples;
  for (const CensusObject& object : census.objects) {
    total += object.count;
    table += fmt::format("{} {}\n", object.apgcode, object.count);
    if (const auto soups = census.samples.find(object.apgcode); soups != census.samples.end()) {
      samples += fmt::format("{} {}\n", object.apgcode, absl::StrJoin(soups->second, " "));
    }
  }
  return fmt::format(
      "@VERSION vivace-{}\n@MD5 {}\n@ROOT {}\n@RULE {}\n@SYMMETRY {}\n@NUM_SOUPS {}\n"
      "@NUM_OBJECTS {}\n\n@CENSUS TABLE\n{}\n@SAMPLE_SOUPIDS\n{}",
      version(), detail::md5_of(search.root), search.root, catagolue_rule(search.rule),
      search.symmetry, search.soups, total, table, samples);
}

void save_haul(const Census& census, const std::filesystem::path& path) {
  const std::string text = haul(census);
  detail::AtomicFile file(path);
  file.write(text);
  file.commit();
}

}  // namespace vivace
