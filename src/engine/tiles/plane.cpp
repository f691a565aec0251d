#include "engine/tiles/plane.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#include "engine/policy.hpp"

namespace vivace::detail::engine::tiles {
namespace {

// Blocks beat tiles only if the rule's circuit has at least this many gates. A block's bookkeeping
// costs about as much as 130 gates. But a tile's window has the area of 16 blocks, and on average
// at most 3.5 of those blocks would be awake.
constexpr int least_cost_for_blocks = 32;

// More blocks would not fit in the second-level cache, and only tiles can use several threads.
constexpr std::size_t cached_blocks = 16'384;

// A round can multiply the blocks by this much. Cells reach only the eight blocks around their own,
// but those blocks wake others.
constexpr std::size_t most_growth_in_round = 16;

// With less memory, the cells of a full bitboard might not fit in tiles.
constexpr std::size_t least_bitboard_bytes = std::size_t{1} << 20U;

// The blocks must leave memory for one round's growth, and for the tiles that will take over.
std::size_t affordable_blocks(std::size_t memory_bytes) {
  constexpr std::size_t most_numbers = std::size_t{1} << 24U;
  return std::min(most_numbers,
                  memory_bytes / (most_growth_in_round * BlockPlane::bytes_per_block));
}

}  // namespace

std::size_t Plane::awake_blocks_for(const kernel::CompiledRule& rule) {
  const int cost = (rule.circuit(0).cost() + rule.circuit(1).cost()) / 2;
  return cost >= least_cost_for_blocks ? cached_blocks : 0;
}

Plane::Plane(const kernel::CompiledRule& rule, const Options& options)
    : options_(options),
      most_blocks_(affordable_blocks(options.memory_bytes)),
      bitboard_(rule, options.lifts_ships && !rule.alternates()),
      blocks_(rule),
      tiles_(rule, options.threads, options.memory_bytes),
      ships_(rule) {
  options_.lifts_ships = options.lifts_ships && !rule.alternates();
  clear(0);
}

void Plane::clear(int parity) {
  tiles_.clear();
  ships_.clear();
  payoff_ = {};
  blocks_.clear();
  bitboard_.clear();
  is_on_bitboard_ = options_.starts_on_bitboard && options_.memory_bytes >= least_bitboard_bytes;
  is_in_blocks_ = options_.most_awake_blocks > 0;
  first_parity_ = parity;
  time_ = 0;
}

void Plane::leave_blocks_if_many() {
  if (!is_in_blocks_) {
    return;
  }
  const std::size_t awake = blocks_.has_stepped() ? blocks_.work() : blocks_.block_count();
  if (awake > options_.most_awake_blocks || blocks_.block_count() > most_blocks_) {
    tiles_.clear();
    for_each_block(
        [&](std::int64_t x, std::int64_t y, const Leaf& leaf) { tiles_.add_leaf(x, y, leaf); });
    is_in_blocks_ = false;
    blocks_.release();
  }
}

// If this throws, the bitboard still has all the cells.
void Plane::leave_bitboard() {
  is_on_bitboard_ = false;
  try {
    bitboard_.for_each_leaf(std::bind_front(&Plane::add_leaf, this));
    bitboard_.for_each_lifted_cell([&](Cell cell) { add_row(cell, 1); });
  } catch (...) {
    tiles_.clear();
    blocks_.clear();
    is_on_bitboard_ = true;
    throw;
  }
  bitboard_.clear();
}

void Plane::add_row(Cell first, std::uint32_t cells) {
  if (is_on_bitboard_) {
    if (bitboard_.add_cells(first, cells)) {
      return;
    }
    leave_bitboard();
  }
  leave_blocks_if_many();
  if (is_in_blocks_) {
    for (; cells != 0; cells >>= kernel::block_side, first.x += kernel::block_side) {
      blocks_.add_cells(first, static_cast<std::uint16_t>(cells));
    }
    return;
  }
  for (; cells != 0; cells &= cells - 1) {
    tiles_.add_cell({first.x + std::countr_zero(cells), first.y});
  }
}

void Plane::add_cells(std::span<const Cell> cells) {
  while (!cells.empty()) {
    const Cell first = cells.front();
    std::uint32_t bits = 0;
    for (; !cells.empty() && cells[0].y == first.y && cells[0].x >= first.x &&
           cells[0].x < first.x + leaf_side;
         cells = cells.subspan(1)) {
      bits |= 1U << (cells[0].x - first.x);
    }
    add_row(first, bits);
  }
}

void Plane::add_leaf(std::int64_t x, std::int64_t y, const Leaf& leaf) {
  if (!is_on_bitboard_ && !is_in_blocks_) {
    tiles_.add_leaf(x, y, leaf);
    return;
  }
  for (int row = 0; row < leaf_side; ++row) {
    add_row({x, y + row}, leaf.rows[row]);
  }
}

void Plane::update() {
  ships::PlaneOfSquares& squares =
      is_in_blocks_ ? static_cast<ships::PlaneOfSquares&>(blocks_) : tiles_;
  // Ships in a close stream take less memory in tiles, so lifting ends when half the memory is
  // used. Dropping them for speed must leave room for the four tiles that each might need.
  const bool may_drop = room() / 4 / TilePlane::bytes_per_tile >= ships_.size();
  if (room() < options_.memory_bytes / 2 || (may_drop && !payoff_.should_lift(time_))) {
    tiles_.set_aside(0);
    ships_.drop_all(squares, time_);
    return;
  }
  ships_.update(squares, time_, room() / 4 / LiftedShips::bytes_per_ship);
  tiles_.set_aside(ships_.size() * LiftedShips::bytes_per_ship);
}

void Plane::step(int generations) {
  if (is_on_bitboard_) {
    const int done = bitboard_.advance(parity(), generations);
    time_ += done;
    generations -= done;
    if (generations == 0) {
      return;
    }
    leave_bitboard();
  }
  leave_blocks_if_many();
  const bool is_measured =
      !options_.lifts_at_any_cost && payoff_.is_measuring(time_, ships_.size());
  const auto now = [&] { return is_measured ? steady_seconds() : 0; };
  const double start = now();
  if (options_.lifts_ships && (time_ + generations > ships_.safe_until() ||
                               (ships_.size() != 0 && !payoff_.should_lift(time_)))) {
    update();
  }
  const double update_seconds = now() - start;
  step_round(generations);
  if (is_measured) {
    payoff_.add_round(time_, generations, now() - start, update_seconds);
  }
}

void Plane::step_round(int generations) {
  if (is_in_blocks_) {
    for (const std::int64_t end = time_ + generations; time_ < end;) {
      time_ += blocks_.step(parity(), static_cast<int>(end - time_));
    }
    return;
  }
  tiles_.step(parity(), generations);
  time_ += generations;
}

void Plane::step_tiles_by(absl::FunctionRef<void(TilePlane&, int)> step) {
  step(tiles_, parity());
  ++time_;
}

bool Plane::is_at_rest() const {
  if (is_on_bitboard_) {
    return bitboard_.is_at_rest();
  }
  return ships_.size() == 0 &&
         (is_in_blocks_ ? blocks_.is_at_rest() : tiles_.is_at_rest(kernel::tile_margin));
}

std::size_t Plane::work() const {
  return bitboard_.work() + (is_in_blocks_ ? blocks_.work() : tiles_.work()) + ships_.size() / 16;
}

// A tile has the area of a little over two leaves.
double Plane::leaf_estimate() const {
  return static_cast<double>(bitboard_.leaf_estimate() + blocks_.block_count() +
                             2 * tiles_.tile_count() + ships_.size());
}

std::size_t Plane::room() const {
  return tiles_.room() -
         std::min(tiles_.room(), blocks_.block_count() * BlockPlane::bytes_per_block);
}

std::uint64_t Plane::population() const {
  if (is_on_bitboard_) {
    return bitboard_.population();
  }
  return (is_in_blocks_ ? blocks_.population() : tiles_.population()) + ships_.population(time_);
}

void Plane::for_each_block(LeafVisitor visit) const {
  blocks_.for_each_block([&](Cell corner, const kernel::Block& block) {
    Leaf leaf;
    std::ranges::copy(block.rows, leaf.rows.begin());
    visit(corner.x, corner.y, leaf);
  });
}

void Plane::for_each_lifted_cell(absl::FunctionRef<void(Cell)> visit) const {
  bitboard_.for_each_lifted_cell(visit);
  ships_.for_each_cell(time_, visit);
}

void Plane::for_each_leaf(LeafVisitor visit) const {
  bitboard_.for_each_leaf(visit);
  is_in_blocks_ ? for_each_block(visit) : tiles_.for_each_leaf(visit);
  // A ship's cells come together, and mostly share a leaf.
  Leaf leaf;
  Cell corner;
  const auto flush = [&] {
    if (!leaf.empty()) {
      visit(corner.x, corner.y, std::exchange(leaf, {}));
    }
  };
  for_each_lifted_cell([&](Cell cell) {
    if (const Cell own{cell.x & -leaf_side, cell.y & -leaf_side}; own != corner) {
      flush();
      corner = own;
    }
    leaf.rows[cell.y - corner.y] |= 1U << (cell.x - corner.x);
  });
  flush();
}

std::vector<Cell> Plane::cells() const {
  std::vector<Cell> cells;
  const auto add_rows = [&](Cell corner, const auto& rows) {
    for (std::int64_t row = 0; row < std::ssize(rows); ++row) {
      for (std::uint64_t bits = rows[row]; bits != 0; bits &= bits - 1) {
        cells.push_back({corner.x + std::countr_zero(bits), corner.y + row});
      }
    }
  };
  if (is_on_bitboard_) {
    cells.reserve(population());
    bitboard_.list_cells(cells);
  } else if (is_in_blocks_) {
    blocks_.for_each_block(
        [&](Cell corner, const kernel::Block& block) { add_rows(corner, block.rows); });
  } else {
    tiles_.for_each_tile([&](Cell corner, const kernel::TileRows& tile) {
      add_rows({corner.x - kernel::tile_margin, corner.y}, tile.rows);
    });
  }
  for_each_lifted_cell([&](Cell cell) { cells.push_back(cell); });
  return cells;
}

void Plane::for_each_patch(absl::FunctionRef<void(const ships::Patch&)> visit) const {
  if (is_on_bitboard_) {
    bitboard_.for_each_patch(visit);
  } else if (is_in_blocks_) {
    blocks_.for_each_block(
        [&](Cell corner, const kernel::Block& /*block*/) { visit(blocks_.patch_at(corner)); });
  } else {
    tiles_.for_each_tile(
        [&](Cell corner, const kernel::TileRows& /*tile*/) { visit(tiles_.patch_at(corner)); });
  }
}

}  // namespace vivace::detail::engine::tiles
