// Writes a census as one web page, which draws the finds and has no script.
#include <fmt/format.h>

#include <algorithm>

#include "embedded/report.hpp"
#include "render/html.hpp"
#include "search/census/finds.hpp"
#include "support/atomic_file.hpp"
#include "support/integer.hpp"
#include "vivace/detail/finds.hpp"

namespace vivace {
namespace detail::search::census {
namespace {

using render::as_html;

// A page with this many of each kind still opens at once.
constexpr std::size_t most_finds_drawn = 120;

constexpr std::size_t longest_title = 60;

// A smaller object is not drawn any larger, and a larger soup is not drawn.
constexpr std::int64_t least_drawn_side = 12;
constexpr std::int64_t most_drawn_soup_cells = 4096;

std::string picture_of(const Pattern& pattern, std::string_view label) {
  const Bounds bounds = pattern.bounds().value_or(Bounds{});
  const std::int64_t width = to_int64(bounds.width);
  const std::int64_t height = to_int64(bounds.height);
  const std::int64_t side = std::max({width, height, least_drawn_side});
  const Cell corner{to_int64(bounds.x) - (side - width) / 2,
                    to_int64(bounds.y) - (side - height) / 2};
  std::string path;
  for (const Cell& cell : pattern.cells()) {
    path += fmt::format("M{} {}h.9v.9h-.9z", cell.x - corner.x, cell.y - corner.y);
  }
  return fmt::format(
      R"(<svg role="img" aria-label="{0}" viewBox="0 0 {1} {1}"><path d="{2}"/></svg>)", label,
      side, path);
}

// A code that spells no cells is shown by its soup.
std::string picture_of(const CensusObject& object, const Census& census) {
  if (const std::optional<Pattern> cells = pattern_of_code(object.apgcode)) {
    return picture_of(*cells, "The object");
  }
  const Search& search = census.search;
  if (census.mirrored || search.width * search.height > most_drawn_soup_cells) {
    return "";
  }
  const Pattern soup = search.root.empty()
                           ? Pattern(Soup{search.width, search.height, object.sample_seed})
                           : hashsoup(search.root + std::to_string(object.sample_seed),
                                      search.symmetry, search.rule);
  return picture_of(soup, "Its soup") + "<p>The picture shows its first soup.</p>";
}

std::string command_html(const std::string& command) {
  return command.empty() ? "" : "<code>" + as_html(command) + "</code>";
}

std::string card_of(const Find& find, const FindGroup& group, const Census& census) {
  const auto& [code, name, count, first_seed] = find.object;
  const auto samples = census.samples.find(code);
  std::string soups;
  for (const std::uint64_t seed :
       samples != census.samples.end() ? samples->second : std::vector{first_seed}) {
    soups += fmt::format("<p>Seed {}</p>{}", seed, command_html(soup_command(census, seed)));
  }
  const std::string& title = name.empty() ? code : name;
  return fmt::format(
      "<article>{}<h3>{}{}</h3><p>count: {}{}</p>{}<details><summary>Sample soups</summary>{}"
      "</details></article>\n",
      picture_of(find.object, census), as_html(title.substr(0, longest_title)),
      title.size() > longest_title ? "..." : "", count,
      find.figure.empty() ? "" : fmt::format("; {}: {}", group.figure, as_html(find.figure)),
      command_html(find.command), soups);
}

std::string page_of(const Census& census) {
  const std::vector<FindGroup> groups = finds_of(census, most_finds_drawn);
  std::string rows;
  std::string sections;
  for (std::size_t index = 0; index < groups.size(); ++index) {
    const FindGroup& group = groups[index];
    rows += fmt::format("<tr><th><a href=\"#kind{}\">{}</a></th><td>{}</td><td>{}</td></tr>\n",
                        index, group.kind, group.objects, group.distinct);
    sections += fmt::format("<section id=\"kind{}\"><h2>The {}</h2>", index, group.kind);
    if (group.finds.size() < group.distinct) {
      sections += fmt::format("<p>These are the most notable {} of {}.</p>", group.finds.size(),
                              group.distinct);
    }
    sections += "<div>\n";
    for (const Find& find : group.finds) {
      sections += card_of(find, group, census);
    }
    sections += "</div></section>\n";
  }
  return fmt::format(fmt::runtime(embedded::report_html), fmt::arg("style", embedded::report_css),
                     fmt::arg("style_source", render::policy_source(embedded::report_css)),
                     fmt::arg("rule", as_html(census.search.rule.name())),
                     fmt::arg("soups", as_html(describe_soups(census))),
                     fmt::arg("unresolved", census.unresolved.size()), fmt::arg("rows", rows),
                     fmt::arg("sections", sections));
}

}  // namespace
}  // namespace detail::search::census

void save_report(const Census& census, const std::filesystem::path& path) {
  detail::AtomicFile::save(path, detail::search::census::page_of(census));
}

}  // namespace vivace
