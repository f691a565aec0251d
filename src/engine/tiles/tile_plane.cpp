#include "engine/tiles/tile_plane.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>

#include "support/memory.hpp"

namespace vivace::detail::engine::tiles {
namespace {

constexpr unsigned whole_neighborhood = (1U << kernel::tile_neighborhood) - 1;

// A tile takes 100 to 300 ns, so this many take a few times as long as handing work to a thread.
constexpr std::size_t least_tiles_per_thread = 64;

// A thread takes this many tiles at a time. The threads then end a round within a few microseconds
// of each other, yet seldom touch a shared counter.
constexpr std::size_t tiles_per_claim = 16;

// Looking for empty tiles reads every tile's links, so it is done only after this many steps for
// each tile. A ship can cross a tile in 6 rounds, so with 6 or more its trail of empty tiles would
// grow.
constexpr std::size_t steps_per_tile_between_frees = 4;

// Far enough ahead to hide a read of a tile's links from the last-level cache. Prefetching its
// cells too measured no faster.
constexpr std::size_t prefetch_distance = 4;

constexpr int opposite(int direction) { return kernel::tile_neighborhood - 1 - direction; }

// A bit for each of the nine tiles whose window holds a live cell of this tile.
unsigned tiles_reached(const kernel::TileRows& tile) {
  std::array<std::uint64_t, 3> bands{};
  for (int row = 0; row < kernel::tile_side; ++row) {
    bands[0] |= row < kernel::tile_margin ? tile.rows[row] : 0;
    bands[1] |= tile.rows[row];
    bands[2] |= row >= kernel::tile_side - kernel::tile_margin ? tile.rows[row] : 0;
  }
  unsigned reached = 0;
  for (unsigned band = 0; band < bands.size(); ++band) {
    const unsigned west = (bands[band] << kernel::tile_side) != 0 ? 1U : 0U;
    const unsigned east = (bands[band] >> kernel::tile_side) != 0 ? 4U : 0U;
    reached |= (west | (bands[band] != 0 ? 2U : 0U) | east) << (3 * band);
  }
  return reached;
}

}  // namespace

TilePlane::TilePlane(const kernel::CompiledRule& rule, unsigned threads, std::size_t memory_bytes)
    : rule_(rule),
      workers_(threads),
      memory_bytes_(memory_bytes),
      tiles_(1),
      links_(1),
      awake_(sizeof(std::uint64_t)) {}

TilePlane::TileId TilePlane::allocate() {
  if (!free_ids_.empty()) {
    const TileId id = free_ids_.back();
    free_ids_.pop_back();
    return id;
  }
  if (room() == 0 || tiles_.size() == ~TileId{0}) {
    throw_out_of_memory(memory_bytes_);
  }
  awake_.resize((tiles_.size() / sizeof(std::uint64_t) + 1) * sizeof(std::uint64_t));
  links_.reserve_one();
  tiles_.push_back({});
  links_.push_back({});
  return static_cast<TileId>(tiles_.size() - 1);
}

TilePlane::TileId TilePlane::find_or_create(Place place) {
  if (const auto found = ids_.find(place); found != ids_.end()) {
    return found->second;
  }
  const TileId id = allocate();
  ids_.emplace(place, id);
  reach_ = reach_.joined(ships::square_at(place.first, place.second, kernel::tile_side));
  Links& links = links_[id];
  links = {{}, whole_neighborhood, 0, place.first, place.second};
  for (int direction = 0; direction < kernel::tile_neighborhood; ++direction) {
    const auto found =
        ids_.find(Place{place.first + direction % 3 - 1, place.second + direction / 3 - 1});
    if (found != ids_.end()) {
      links.around[direction] = found->second;
      links.missing &= ~(1U << direction);
      links_[found->second].around[opposite(direction)] = id;
      links_[found->second].missing &= ~(1U << opposite(direction));
    }
  }
  return id;
}

void TilePlane::release(TileId id) {
  free_ids_.push_back(id);
  const Links links = links_[id];
  ids_.erase(links.place());
  for (int direction = 0; direction < kernel::tile_neighborhood; ++direction) {
    Links& neighbor = links_[links.around[direction]];
    neighbor.around[opposite(direction)] = 0;
    neighbor.missing |= 1U << opposite(direction);
  }
}

kernel::TileRows& TilePlane::edit(Cell cell) {
  const TileId id = find_or_create(
      {floor_divide(cell.x, kernel::tile_side), floor_divide(cell.y, kernel::tile_side)});
  if (last_generations_ != 0 && (edited_.empty() || edited_.back() != id)) {
    edited_.push_back(id);
  }
  links_[id].report |= kernel::tile_alive_bit;
  at_rest_ = false;
  return tiles_[id].buffers[current_];
}

void TilePlane::clear() {
  tiles_.set_size(1);
  links_.set_size(1);
  ids_.clear();
  reach_ = {};
  stepped_.clear();
  set_aside_ = 0;
  free_ids_.clear();
  awake_.assign(sizeof(std::uint64_t), 0);
  last_generations_ = 0;
  work_since_freeing_ = 0;
}

void TilePlane::add_cell(Cell cell) {
  edit(cell).rows[floor_modulo(cell.y, kernel::tile_side)] |=
      std::uint64_t{1} << (kernel::tile_margin + floor_modulo(cell.x, kernel::tile_side));
}

void TilePlane::add_leaf(std::int64_t x, std::int64_t y, const Leaf& leaf) {
  const std::int64_t column = floor_modulo(x, kernel::tile_side);
  for (const bool east : {false, true}) {
    kernel::TileRows* tile = nullptr;
    std::int64_t tile_row = floor_modulo(y, kernel::tile_side);
    for (int row = 0; row < leaf_side; ++row) {
      const std::uint64_t cells = std::uint64_t{leaf.rows[row]} << kernel::tile_margin;
      const std::uint64_t part =
          (east ? cells >> (kernel::tile_side - column) : cells << column) & kernel::own_columns;
      if (part != 0) {
        tile = tile != nullptr ? tile : &edit({x + (east ? kernel::tile_side : 0), y + row});
        tile->rows[tile_row] |= part;
      }
      if (++tile_row == kernel::tile_side) {
        tile_row = 0;
        tile = nullptr;
      }
    }
  }
}

bool TilePlane::all_within(const Box& box, Visitor visit) const {
  return ships::all_squares(box.cut_to(reach_), kernel::tile_side,
                            [&](std::int64_t column, std::int64_t row) {
                              const auto found = ids_.find(Place{column, row});
                              return found == ids_.end() ||
                                     (links_[found->second].report & kernel::tile_alive_bit) == 0 ||
                                     visit({column * kernel::tile_side, row * kernel::tile_side});
                            });
}

void TilePlane::for_each_awake(absl::FunctionRef<void(Cell)> visit) const {
  for (const TileId id : stepped_) {
    if (const Links& links = links_[id]; (links.report & kernel::tile_alive_bit) != 0) {
      visit({links.column * kernel::tile_side, links.row * kernel::tile_side});
    }
  }
}

ships::Patch TilePlane::patch_at(Cell corner) const {
  const Links& links =
      links_[ids_.at(Place{corner.x / kernel::tile_side, corner.y / kernel::tile_side})];
  ships::Patch patch{corner, kernel::tile_side, {}};
  for (int top = 0; top < kernel::window_side; top += kernel::tile_margin) {
    const int y = top - kernel::tile_margin + kernel::tile_side;  // From the northern tiles' top.
    const auto rows_of = [&](int column) {
      return &tiles_[links.around[y / kernel::tile_side * 3 + column]]
                  .buffers[current_]
                  .rows[y % kernel::tile_side];
    };
    for (int row = 0; row < kernel::tile_margin; ++row) {
      patch.rows[top + row] = rows_of(0)[row] >> kernel::tile_side | rows_of(1)[row] |
                              rows_of(2)[row] << kernel::tile_side;
    }
  }
  return patch;
}

void TilePlane::toggle(std::span<const Cell> cells) {
  for (const Cell& cell : cells) {
    edit(cell);
  }
  for (const Cell& cell : cells) {
    const Place place{floor_divide(cell.x, kernel::tile_side),
                      floor_divide(cell.y, kernel::tile_side)};
    tiles_[ids_.at(place)].buffers[current_].rows[floor_modulo(cell.y, kernel::tile_side)] ^=
        std::uint64_t{1} << (kernel::tile_margin + floor_modulo(cell.x, kernel::tile_side));
  }
}

void TilePlane::for_each_tile(absl::FunctionRef<void(Cell, const kernel::TileRows&)> visit) const {
  for (TileId id = 1; id < links_.size(); ++id) {
    if (const Links& links = links_[id]; (links.report & kernel::tile_alive_bit) != 0) {
      visit({links.column * kernel::tile_side, links.row * kernel::tile_side},
            tiles_[id].buffers[current_]);
    }
  }
}

std::uint64_t TilePlane::population() const {
  std::uint64_t count = 0;
  for_each_tile(
      [&](Cell /*corner*/, const kernel::TileRows& tile) { count += count_bits(tile.rows); });
  return count;
}

void TilePlane::for_each_leaf(LeafVisitor visit) const {
  for_each_tile([&](Cell corner, const kernel::TileRows& tile) {
    // A tile begins 0 or 16 cells into a leaf, so it always lies within 2 x 2 leaves.
    const Cell inset{corner.x & (leaf_side - 1), corner.y & (leaf_side - 1)};
    std::array<Leaf, 4> leaves{};
    for (std::int64_t row = 0; row < kernel::tile_side; ++row) {
      const std::uint64_t cells = tile.rows[row] >> kernel::tile_margin << inset.x;
      const std::int64_t y = inset.y + row;
      leaves[2 * (y / leaf_side)].rows[y % leaf_side] = static_cast<std::uint32_t>(cells);
      leaves[2 * (y / leaf_side) + 1].rows[y % leaf_side] = cells >> leaf_side;
    }
    for (int index = 0; index < 4; ++index) {
      if (!leaves[index].empty()) {
        visit(corner.x - inset.x + leaf_side * (index % 2),
              corner.y - inset.y + leaf_side * (index / 2), leaves[index]);
      }
    }
  });
}

// Whether the tiles that slept in the last round may sleep in a round of this length. If odd and
// even generations have different rules, they may not after a round of odd length.
bool TilePlane::sleep_holds_for(int generations) const {
  return last_generations_ != 0 && generations % last_generations_ == 0 &&
         (!rule_.alternates() || last_generations_ % 2 == 0);
}

bool TilePlane::is_at_rest(int generations) const {
  return at_rest_ && sleep_holds_for(generations);
}

void TilePlane::wake(TileId id, unsigned tiles) {
  for (tiles &= whole_neighborhood; tiles != 0; tiles &= tiles - 1) {
    const int direction = std::countr_zero(tiles);
    const Links& links = links_[id];
    const TileId neighbor =
        links.around[direction] != 0
            ? links.around[direction]
            : find_or_create({links.column + direction % 3 - 1, links.row + direction / 3 - 1});
    awake_[neighbor] = 1;
  }
}

void TilePlane::wake_all() {
  for (TileId id = 1; id < links_.size(); ++id) {
    if (links_[id].around[kernel::own_tile] != 0) {
      wake(id, tiles_reached(tiles_[id].buffers[current_]) | 1U << kernel::own_tile);
    }
  }
}

void TilePlane::wake_pending() {
  for (const TileId id : std::span(growing_).first(growing_count_)) {
    wake(id, links_[id].report & links_[id].missing);
  }
  for (const TileId id : edited_) {
    // Sleep is judged by comparing the two buffers, so the cells of both can wake a neighbour.
    const auto& [first, second] = tiles_[id].buffers;
    wake(id, tiles_reached(first) | tiles_reached(second) | 1U << kernel::own_tile);
  }
}

// Tiles are listed by id, so that memory is read forwards and each thread tends to keep its tiles.
void TilePlane::list_awake() {
  awake_[0] = 0;
  stepped_.clear();
  for (std::size_t first = 0; first < awake_.size(); first += sizeof(std::uint64_t)) {
    std::uint64_t flags = 0;
    std::memcpy(&flags, &awake_[first], sizeof(flags));
    for (; flags != 0; flags &= flags - 1) {
      const std::size_t id = first + std::countr_zero(flags) / 8;
      stepped_.push_back(static_cast<TileId>(id));
      awake_[id] = 0;
    }
  }
}

void TilePlane::step(int parity, int generations) {
  const bool may_sleep = sleep_holds_for(generations);
  last_generations_ = 0;  // If anything below throws, the next round starts afresh.
  if (may_sleep) {
    wake_pending();
  } else {
    wake_all();
  }
  edited_.clear();
  if (work_since_freeing_ > steps_per_tile_between_frees * links_.size()) {
    free_empty_tiles();
  }
  list_awake();
  const auto parts = static_cast<int>(
      std::clamp<std::size_t>(stepped_.size() / least_tiles_per_thread, 1, workers_.count()));
  growing_.resize(std::max(growing_.size(), stepped_.size()));
  growing_count_ = 0;
  workers_.share(parts, stepped_.size(), tiles_per_claim, [&](std::size_t first, std::size_t end) {
    step_tiles(std::span(stepped_).subspan(first, end - first), parity, generations);
  });
  current_ ^= 1;
  last_generations_ = generations;
  at_rest_ = stepped_.empty();
  work_since_freeing_ += stepped_.size();
}

void TilePlane::step_tiles(std::span<const TileId> ids, int parity, int generations) {
  const auto step_tile = kernel::kernels().step_tile;
  Tile* const tiles = tiles_.data();
  Links* const all_links = links_.data();
  std::uint8_t* const awake = awake_.data();
  const int current = current_;
  for (std::size_t index = 0; index < ids.size(); ++index) {
    const TileId ahead = ids[std::min(index + prefetch_distance, ids.size() - 1)];
    __builtin_prefetch(&all_links[ahead]);
    const TileId id = ids[index];
    Links& links = all_links[id];
    kernel::TilesAround around;
    for (int direction = 0; direction < kernel::tile_neighborhood; ++direction) {
      around[direction] = &tiles[links.around[direction]].buffers[current];
    }
    const unsigned report =
        step_tile(rule_, parity, generations, around, tiles[id].buffers[current ^ 1]);
    links.report = static_cast<std::uint16_t>(report);
    // Branches here would be mispredicted. So where no neighbour is to be woken, the store goes to
    // the tile's own flag.
    if ((report & whole_neighborhood) != 0) {
#pragma GCC unroll 9
      for (int direction = 0; direction < kernel::tile_neighborhood; ++direction) {
        const TileId reached = -((report & ~links.missing) >> direction & 1U);
        const TileId woken = id ^ ((id ^ links.around[direction]) & reached);
        std::atomic_ref(awake[woken]).store(1, std::memory_order_relaxed);
      }
    }
    if ((report & links.missing) != 0) {
      growing_[std::atomic_ref(growing_count_).fetch_add(1, std::memory_order_relaxed)] = id;
    }
  }
}

void TilePlane::free_empty_tiles() {
  work_since_freeing_ = 0;
  for (auto id = static_cast<TileId>(links_.size() - 1); id > 0; --id) {
    const Links& links = links_[id];
    if (links.around[kernel::own_tile] != 0 && (links.report & kernel::tile_alive_bit) == 0 &&
        awake_[id] == 0) {
      release(id);
    }
  }
}

}  // namespace vivace::detail::engine::tiles
