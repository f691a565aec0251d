// A branch is a list of numbers: its `fixed`, how many rows it shares with the branch before, and
// then its other rows. The rows are interleaved as `Speed::steps_back` says. A change to that, or
// to the order in which rows are tried, needs a new version. A change to the look-ahead does not.
#include "format/ship_checkpoint.hpp"

#include <algorithm>

#include "format/saved_json.hpp"
#include "support/atomic_file.hpp"
#include "support/named.hpp"
#include "vivace/io.hpp"

namespace vivace::detail::format {
namespace ship_json {
namespace {

using namespace search::ships;

constexpr std::uint64_t version = 1;

// Far beyond any path that fits in memory.
constexpr std::uint64_t longest_path = 1'000'000'000;

std::string description(const ShipRequest& request) {
  return fmt::format("{} ships under {} with {}", speed_name(request.speed), request.rule.name(),
                     request.form ? Strip{.form = *request.form}.symmetry() : "any symmetry");
}

// A wrong `none` must not come of a file that was edited or damaged.
std::string digest_of(Json root) {
  root.erase("digest");
  return md5_of(json_text(root));
}

// It is kept without its rule, which may have come from a file.
std::string rle_of(const Pattern& pattern) { return to_string(pattern.with_rule(Rule())); }

Json json_of(const Frontier& frontier) {
  Json branches = Json::array();
  std::span<const Row> before;
  for (const auto& [path, fixed] : frontier.branches) {
    const auto own = std::ranges::mismatch(path, before).in1;
    Json& numbers = branches.emplace_back(Json::array({fixed, own - path.begin()}));
    std::copy(own, path.end(), std::back_inserter(numbers));
    before = path;
  }
  return {{"symmetry", frontier.strip.symmetry()},
          {"columns", frontier.strip.columns},
          {"depth", frontier.depth},
          {"branches", std::move(branches)}};
}

Frontier frontier_of(const Json& json) {
  const auto form_named = [](std::string_view name) {
    return entry_named(named_forms, "symmetry", name).form;
  };
  Frontier frontier{.strip = {static_cast<int>(number(json, "columns", 1, most_columns)),
                              parsed_member(json, "symmetry", form_named)},
                    .depth = static_cast<std::size_t>(number(json, "depth", 1, longest_path)),
                    .branches = {}};
  Task task;
  Path path;
  for (const Json& numbers : list(json, "branches")) {
    expect(numbers.is_array() && numbers.size() >= 2 &&
               std::ranges::all_of(numbers, &Json::is_number_unsigned) && numbers[1] <= path.size(),
           "branches", "has a broken entry");
    path.resize(numbers[1].get<std::size_t>());
    std::copy(numbers.begin() + 2, numbers.end(), std::back_inserter(path));
    expect(numbers[0] <= path.size() && path.size() <= frontier.depth, "branches",
           "has an entry of the wrong length");
    frontier.branches.push_back({path, numbers[0].get<std::size_t>()});
    task.hold(frontier.branches.back().bytes());
  }
  return frontier;
}

ShipProgress progress_of(const Json& root, const Rule& rule) {
  const auto pattern_of = [&](std::string_view rle) { return parse(rle).with_rule(rule); };
  ShipProgress progress{
      .widths_excluded = static_cast<int>(number(root, "widths_excluded", 0, 2 * most_columns + 1)),
      .partial = parsed_member(root, "partial", pattern_of),
      .partial_length = static_cast<std::size_t>(number(root, "partial_length", 0, longest_path))};
  for (const auto& [name, form] : named_forms) {
    progress.columns_done.at(static_cast<std::size_t>(form)) =
        static_cast<int>(number(member(root, "columns_done"), name.data(), 0, most_columns));
  }
  for (const Json& ship : list(root, "ships")) {
    progress.ships.push_back(parsed(ship, "ships", pattern_of));
  }
  if (root.contains("frontier")) {
    progress.frontier = frontier_of(root["frontier"]);
  }
  return progress;
}

}  // namespace
}  // namespace ship_json

void save_ship_checkpoint(const std::filesystem::path& path,
                          const search::ships::ShipRequest& request,
                          const search::ships::ShipProgress& progress) {
  using namespace ship_json;
  Json root{{"version", ship_json::version},
            {"search", description(request)},
            {"widths_excluded", progress.widths_excluded},
            {"ships", Json::array()},
            {"partial", rle_of(progress.partial)},
            {"partial_length", progress.partial_length}};
  std::ranges::transform(progress.ships, std::back_inserter(root["ships"]), rle_of);
  for (const auto& [name, form] : named_forms) {
    root["columns_done"][name] = progress.columns_done.at(static_cast<std::size_t>(form));
  }
  if (progress.frontier) {
    root["frontier"] = ship_json::json_of(*progress.frontier);
  }
  root["digest"] = digest_of(root);
  AtomicFile::save(path, json_text(root) + "\n");
}

std::optional<search::ships::ShipProgress> load_ship_checkpoint(
    const std::filesystem::path& path, const search::ships::ShipRequest& request) {
  using namespace ship_json;
  std::error_code error;
  if (std::filesystem::file_size(path, error) == 0 || error) {
    return std::nullopt;
  }
  std::string saved;
  ShipProgress progress;
  load_saved(path, "search", [&](std::string_view text) {
    const Json root = parse_saved(text);
    saved = parsed_member(root, "search", printable);
    expect(number(root, "version", 1, UINT64_MAX) == ship_json::version, "version",
           "is of a later Vivace");
    expect(member(root, "digest") == digest_of(root), "digest", "shows that it has been changed");
    progress = progress_of(root, request.rule);
  });
  if (saved != description(request)) {
    throw InputError(fmt::format("{} holds a search for {}, not for {}", printable(path.string()),
                                 saved, description(request)));
  }
  return progress;
}

}  // namespace vivace::detail::format
