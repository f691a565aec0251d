#include "engine/engine_table.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "rule/rule_text.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace {
namespace {

constexpr std::string_view automatic_name = "auto";

// Tiles beat the dense engine on a grid where fewer than one leaf in this many has live cells. That
// holds even if the pattern lies along an edge, where tiles take one generation at a time.
constexpr double sparse_ratio = 1000;

// Tiles often win when fewer than one leaf in this many has live cells, as on a grid with a few
// ships. So they are worth a trial there.
constexpr double thin_ratio = 32;

double grid_per_used_leaf(const detail::CellSet& cells, const Topology& grid) {
  return detail::BitGrid::bytes_for(grid.width(), grid.height()) /
         ((cells.leaf_count() + 1) * sizeof(detail::Leaf));
}

}  // namespace

bool detail::engine::has_plain_edges(const Topology& grid) {
  return grid.kind() == Topology::Kind::plane ||
         grid == Topology::torus(grid.width(), grid.height());
}

bool detail::engine::is_sparse_grid(const CellSet& cells, const Topology& grid) {
  return grid_per_used_leaf(cells, grid) > sparse_ratio;
}

bool detail::engine::is_thin_grid(const CellSet& cells, const Topology& grid) {
  return grid_per_used_leaf(cells, grid) > thin_ratio;
}

std::string detail::engine::needs_two_states(const EngineSetup& setup) {
  const Rule& rule = setup.rule.rule();
  return is_two_state(rule) ? ""
                            : "a two-state rule of the 3 x 3 cells, such as B3/S23, not " +
                                  quoted_rule(rule.name());
}

std::string detail::engine::needs_empty_space(const EngineSetup& setup) {
  const Rule& rule = setup.rule.rule();
  return is_two_state(rule) && traits_of(rule).fills_empty_space
             ? "a rule that leaves empty space empty"
             : needs_two_states(setup);
}

detail::engine::EngineTable detail::engine::engine_table() {
  static constexpr std::array entries{&tiles::engine_entry,    &states::engine_entry,
                                      &dense::engine_entry,    &streams::engine_entry,
                                      &hashlife::engine_entry, &gpu::engine_entry};
  return entries;
}

std::string_view engine_name(Engine engine) noexcept {
  const detail::engine::EngineTable table = detail::engine::engine_table();
  const auto found = std::ranges::find(table, engine, &detail::engine::EngineEntry::engine);
  return found == table.end() ? automatic_name : (*found)->name;
}

std::vector<std::string> engine_names() {
  std::vector<std::string> names{std::string(automatic_name)};
  for (const detail::engine::EngineEntry* entry : detail::engine::engine_table()) {
    names.emplace_back(entry->name);
  }
  std::sort(names.begin() + 1, names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

Engine engine_named(std::string_view name) {
  const detail::engine::EngineTable table = detail::engine::engine_table();
  if (const auto found = std::ranges::find(table, name, &detail::engine::EngineEntry::name);
      found != table.end()) {
    return (*found)->engine;
  }
  if (name == automatic_name) {
    return Engine::automatic;
  }
  const std::vector<std::string> names = engine_names();
  std::string message = "the engines are " + names.front();
  for (const std::string& other : std::span(names).subspan(1)) {
    message.append(other == names.back() ? " and " : ", ").append(other);
  }
  throw InputError(message);
}

}  // namespace vivace
