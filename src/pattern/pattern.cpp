#include "vivace/pattern.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "pattern/marks.hpp"
#include "pattern/packing.hpp"
#include "pattern/pattern_data.hpp"
#include "pattern/states.hpp"
#include "pattern/tree_builder.hpp"
#include "rule/background.hpp"
#include "rule/rule_text.hpp"
#include "support/memory.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace {
namespace {

using detail::fits;
using detail::PatternAccess;
using detail::PatternData;

std::shared_ptr<const PatternData> data_of(detail::Quadtree tree) {
  return std::make_shared<const PatternData>(PatternData{.cells = std::move(tree)});
}

std::shared_ptr<const PatternData> data_of(const detail::Raster& raster, bool is_board) {
  return std::make_shared<const PatternData>(
      PatternData{.cells = raster, .rectangle = raster.area(), .is_board = is_board});
}

detail::Quadtree tree_of(std::span<const Cell> cells) {
  detail::TreeBuilder builder(0, 0, detail::memory_limit());
  for (const Cell& cell : cells) {
    builder.add_bits(cell.x, cell.y, 1);
  }
  return std::move(builder).finish();
}

[[noreturn]] void throw_does_not_fit(const Bounds& live, const Topology& grid, const Rule& rule) {
  const auto side = [](std::int64_t size) { return size == 0 ? "infinite" : std::to_string(size); };
  const std::string place =
      fits(live, grid) ? fmt::format(" at ({}, {})", live.x.get_str(), live.y.get_str()) : "";
  throw InputError(fmt::format("the live cells{}, {} x {}{}, do not fit in the {} x {} grid",
                               detail::has_marks(rule) ? " and marks" : "", live.width.get_str(),
                               live.height.get_str(), place, side(grid.width()),
                               side(grid.height())));
}

// Puts `area` in the middle of `grid`, as Golly centres a pattern file.
Pattern centered(PatternData data, const Bounds& area, const Topology& grid,
                 std::size_t memory_bytes) {
  const Integer x = -(area.width / 2);
  const Integer y = -(area.height / 2);
  detail::Task task(memory_bytes);
  task.hold(data.cells.bytes());
  data.cells = data.cells.translated(x - area.x, y - area.y, task);
  data.rectangle = Bounds{x, y, area.width, area.height};
  data.topology = grid;
  return PatternAccess::make(std::move(data));
}

template <class Field>
Pattern with_field(PatternData data, Field PatternData::* field, Field value) {
  data.*field = std::move(value);
  return PatternAccess::make(std::move(data));
}

}  // namespace

bool detail::is_inverted(const Pattern& pattern) {
  return background_of(pattern.rule()) == Background::flashing &&
         bit_of(pattern.generation(), 0) != 0;
}

Pattern detail::make_pattern(PatternData data) {
  require_states(data.cells, data.rule);
  if (data.topology != Topology() &&
      !lies_within(data.cells.extent().value_or(Bounds{}), data.topology)) {
    if (const auto& live = data.cells.bounds(); live && !lies_within(*live, data.topology)) {
      throw_does_not_fit(*live, data.topology, data.rule);
    }
  }
  return PatternAccess::make(std::move(data));
}

Pattern::Pattern() : data_(data_of(detail::Quadtree())) {}

Pattern::Pattern(std::span<const Cell> cells) : data_(data_of(tree_of(cells))) {}

Pattern::Pattern(const Soup& soup) : data_(data_of(detail::Raster(soup), false)) {}

Pattern::Pattern(const detail::ErasedBoard& board)
    : data_(data_of(detail::Raster(std::make_shared<detail::BitGrid>(detail::pack(board)), 0, 0),
                    true)) {}

Pattern::Pattern(const detail::ErasedBoard& board, const Rule& rule) {
  if (detail::background_of(rule) == detail::Background::alive) {
    throw InputError(
        "under this B0 rule all empty space is alive, so a Pattern holds dead cells where a board "
        "holds live ones: step the board itself, or make it a Pattern first and then use "
        "with_rule");
  }
  if (rule.states() == 2) {
    *this = Pattern(board).with_rule(rule);
    return;
  }
  const std::vector<std::uint8_t> states = detail::copy_states(board, rule);
  data_ = std::make_shared<const PatternData>(
      PatternData{.cells = detail::cells_of_board({states.data(), board.rows, board.columns},
                                                  rule.states(), detail::memory_limit()),
                  .rule = rule,
                  .rectangle = Bounds{0, 0, board.columns, board.rows},
                  .is_board = true});
}

Pattern::Pattern(std::shared_ptr<const PatternData> data) : data_(std::move(data)) {}

Integer Pattern::population() const { return detail::live_cells_of(*this).population(); }

bool Pattern::empty() const { return detail::live_cells_of(*this).empty(); }

bool Pattern::contains(const Integer& x, const Integer& y) const {
  return detail::states_in(detail::live_cells_of(*this), {x, y, 1, 1})[0][0] != 0;
}

int Pattern::state_at(const Integer& x, const Integer& y) const {
  return detail::states_in(data_->cells, {x, y, 1, 1})[0][0];
}

std::optional<Bounds> Pattern::bounds() const { return detail::live_cells_of(*this).bounds(); }

Bounds Pattern::frame() const {
  if (topology().is_finite()) {
    return detail::grid_bounds(topology());
  }
  const std::optional<Bounds>& rectangle = data_->rectangle;
  if (rectangle && rectangle == data_->cells.extent()) {
    return *rectangle;  // Known without generating a soup.
  }
  const std::optional<Bounds>& live = data_->cells.bounds();
  if (rectangle && live && rectangle->width > 0 && rectangle->height > 0) {
    return detail::united(*rectangle, *live);
  }
  return live.value_or(rectangle.value_or(Bounds{}));
}

std::vector<Cell> Pattern::cells() const {
  const Bounds area = bounds().value_or(Bounds{});
  detail::require_memory(detail::approximate(population()) * sizeof(Cell), detail::memory_limit(),
                         "the list of cells");
  for (const Integer& edge :
       {area.x, area.y, Integer(area.x + area.width - 1), Integer(area.y + area.height - 1)}) {
    if (!fits_int64(edge)) {
      throw LimitError("the pattern's coordinates do not fit in 64 bits");
    }
  }
  const Cell corner{to_int64(area.x), to_int64(area.y)};
  std::vector<Cell> cells;
  cells.reserve(to_uint64(population()));
  const detail::CellSet live = detail::live_cells_of(*this);
  live.for_each_leaf(area, [&](std::int64_t x, std::int64_t y, const detail::Leaf& leaf) {
    leaf.for_each_cell([&](int column, int row) {
      cells.push_back({corner.x + (x + column), corner.y + (y + row)});
    });
  });
  std::ranges::sort(cells, {}, [](const Cell& cell) { return std::pair(cell.y, cell.x); });
  return cells;
}

PlacedBoard Pattern::board() const { return board(frame()); }

PlacedBoard Pattern::board(const Bounds& region) const {
  detail::require_region(region);
  // The result takes a byte per cell. The packed copy adds a bit per cell, and padding in each row.
  const double bytes = (detail::approximate(region.width) * 1.125 + 24) *
                       std::max(1.0, detail::approximate(region.height));
  detail::require_memory(bytes, detail::memory_limit(), "the board");
  return {data_->cells.planes().empty() ? detail::unpack(detail::grid_of(data_->cells, region))
                                        : detail::states_in(data_->cells, region),
          region.x, region.y};
}

const Rule& Pattern::rule() const noexcept { return data_->rule; }

const Topology& Pattern::topology() const noexcept { return data_->topology; }

const Integer& Pattern::generation() const noexcept { return data_->generation; }

const Metadata& Pattern::metadata() const noexcept { return data_->metadata; }

void Pattern::compute_marks(const Control& control) const {
  static_cast<void>(data_->cells.completed(control));
}

Pattern Pattern::with_rule(const Rule& rule) const {
  PatternData data = *data_;
  if (rule.states() == 2) {
    data.cells = detail::live_cells_of(*this);
  }
  detail::require_states(data.cells, rule);
  return with_field(std::move(data), &PatternData::rule, rule);
}

Pattern Pattern::with_rule(std::string_view rule) const {
  const detail::RuleAndGrid parsed = detail::parse_rule_and_grid(rule);
  return with_rule(parsed.rule).with_topology(parsed.topology.value_or(topology()));
}

Pattern Pattern::with_topology(const Topology& topology) const {
  return detail::with_topology(*this, topology, 0);
}

Pattern Pattern::with_edges(Edges edges) const { return detail::with_edges(*this, edges, 0); }

Pattern detail::with_topology(const Pattern& pattern, const Topology& topology,
                              std::size_t memory_bytes) {
  if (topology == pattern.topology()) {
    return pattern;
  }
  if (topology == Topology()) {
    return pattern.with_edges(Edges::infinite);
  }
  const Bounds frame = pattern.frame();
  const Bounds area = fits(frame, topology) ? frame : cells_of(pattern).bounds().value_or(Bounds{});
  if (!fits(area, topology)) {
    throw_does_not_fit(area, topology, pattern.rule());
  }
  return centered(PatternAccess::data(pattern), area, topology, memory_bytes);
}

Pattern detail::with_edges(const Pattern& pattern, Edges edges, std::size_t memory_bytes) {
  const Bounds area = pattern.frame();
  PatternData data = PatternAccess::data(pattern);
  if (edges == Edges::infinite) {
    data.rectangle = area;
    return with_field(std::move(data), &PatternData::topology, Topology());
  }
  if (area.width == 0 || area.height == 0) {
    throw InputError("the pattern has no rectangle to put edges around");
  }
  if (area.width > Topology::max_side || area.height > Topology::max_side) {
    throw InputError(fmt::format("the pattern is too large for a grid, whose sides are at most {}",
                                 Topology::max_side));
  }
  const auto grid = edges == Edges::dead ? Topology::plane : Topology::torus;
  return centered(std::move(data), area, grid(to_int64(area.width), to_int64(area.height)),
                  memory_bytes);
}

Pattern Pattern::with_cells(std::span<const Cell> cells, bool alive) const {
  return with_state(cells, alive ? 1 : 0);
}

Pattern Pattern::with_state(std::span<const Cell> cells, int state) const {
  if (state < 0 || state >= rule().states()) {
    throw InputError(fmt::format("the states of {} are 0 to {}, not {}",
                                 detail::quoted_rule(rule().name()), rule().states() - 1, state));
  }
  for (const Cell& cell : topology() == Topology() ? cells.first(0) : cells) {
    if (!detail::lies_within({cell.x, cell.y, 1, 1}, topology())) {
      throw InputError(fmt::format("the cell ({}, {}) is outside the grid", cell.x, cell.y));
    }
  }
  detail::Task task;
  const detail::Quadtree listed = tree_of(cells);
  detail::CellSet edited = data_->cells;
  if (state == 0 || rule().states() > 2) {
    edited = detail::combined(edited, detail::CellSet(listed), Operation::minus, task);
  }
  if (state != 0) {
    edited = detail::combined(edited, detail::in_state(listed, state), Operation::bit_or, task);
  }
  return with_field(*data_, &PatternData::cells, edited);
}

Pattern Pattern::with_generation(const Integer& generation) const {
  if (generation < 0) {
    throw InputError("a generation cannot be negative");
  }
  return with_field(*data_, &PatternData::generation, generation);
}

Pattern Pattern::with_metadata(Metadata metadata) const {
  return with_field(*data_, &PatternData::metadata, std::move(metadata));
}

Pattern with_frame(const Pattern& pattern, const Bounds& frame) {
  return with_field(PatternAccess::data(pattern), &PatternData::rectangle, std::optional(frame));
}

bool operator==(const Pattern& left, const Pattern& right) {
  return left.rule() == right.rule() && left.topology() == right.topology() &&
         detail::is_inverted(left) == detail::is_inverted(right) &&
         left.data_->cells == right.data_->cells;
}

}  // namespace vivace
