#include "engine/tiles/block_plane.hpp"

#include <algorithm>

#include "support/integer.hpp"

namespace vivace::detail::engine::tiles {
namespace {

// Empty blocks are freed once this many blocks are in use, and then whenever their number doubles.
constexpr std::size_t least_blocks_to_free = 128;

// Rebuilding the list of awake blocks costs about as much as three generations. After this many
// generations, a tenth of the blocks on the list could be asleep.
constexpr int generations_per_list = 16;

constexpr std::uint32_t link_count = std::tuple_size_v<kernel::BlockLinks>;

std::pair<std::int64_t, std::int64_t> linked(std::pair<std::int64_t, std::int64_t> place,
                                             int buffer, std::uint32_t link) {
  const std::int64_t way = buffer == 0 ? 1 : -1;
  return {place.first + way * (link % 2), place.second + way * (link / 2)};
}

}  // namespace

BlockPlane::BlockPlane(kernel::CompiledRule rule)
    : rule_(std::move(rule)), near_ids_(near_side * near_side) {
  clear();
}

void BlockPlane::clear() {
  for (BlockId id = 1; id < count_; ++id) {
    if (const auto near = near_index(places_[id])) {
      near_ids_[*near] = 0;
    }
  }
  reach_ = {};
  far_ids_.clear();
  free_ids_.clear();
  count_ = awake_count_ = wakeup_count_ = steps_ = next_freeing_ = 0;
  next_list_ = generations_per_list;
  must_relist_ = false;
}

Cell BlockPlane::corner_of(BlockId id) const {
  return {places_[id].first * kernel::block_side + buffer(),
          places_[id].second * kernel::block_side + buffer()};
}

BlockPlane::Place BlockPlane::place_of(Cell cell) const {
  return {floor_divide(cell.x - buffer(), kernel::block_side),
          floor_divide(cell.y - buffer(), kernel::block_side)};
}

std::optional<std::size_t> BlockPlane::near_index(Place place) {
  const auto x = static_cast<std::uint64_t>(place.first + near_side / 2);
  const auto y = static_cast<std::uint64_t>(place.second + near_side / 2);
  return (x | y) < near_side ? std::optional(y * near_side + x) : std::nullopt;
}

inline BlockPlane::BlockId BlockPlane::find(Place place) const {
  const auto near = near_index(place);
  return near ? near_ids_[*near] : find_far(place);
}

[[gnu::noinline]] BlockPlane::BlockId BlockPlane::find_far(Place place) const {
  const auto found = far_ids_.find(place);
  return found != far_ids_.end() ? found->second : 0;
}

BlockPlane::BlockId BlockPlane::allocate() {
  if (!free_ids_.empty()) {
    const BlockId id = free_ids_.back();
    free_ids_.pop_back();
    return id;
  }
  // The last array to grow is `places_`, so a failure leaves only some spare room.
  if (const std::size_t room = count_ + count_ / 2 + 64; count_ + 2 > places_.size()) {
    for (Buffer& buffer : buffers_) {
      buffer.cells.resize(room);
      buffer.links.resize(room);
      buffer.sleepers.resize(room);
    }
    is_awake_.resize(room);
    awake_.resize(room);
    wakeups_.resize(room * link_count);
    places_.resize(room);
  }
  const auto id = static_cast<BlockId>(std::max<std::size_t>(count_, 1));
  count_ = id + 1;
  buffers_[0].cells[id] = buffers_[1].cells[id] = {};
  buffers_[0].links[id] = {};
  is_awake_[id] = 0;
  return id;
}

BlockPlane::BlockId BlockPlane::find_or_create(Place place) {
  if (const BlockId found = find(place); found != 0) {
    return found;
  }
  const BlockId id = allocate();
  const auto near = near_index(place);
  (near ? near_ids_[*near] : far_ids_[place]) = id;
  reach_ = reach_.joined(ships::square_at(place.first, place.second, kernel::block_side));
  places_[id] = place;
  for (const int buffer : {0, 1}) {
    buffers_[buffer].links[id][0] = id;
    for (std::uint32_t link = 1; link < link_count; ++link) {
      const BlockId other = find(linked(place, buffer, link));
      buffers_[buffer].links[id][link] = other;
      buffers_[1 - buffer].links[other][link] = id;  // Nothing follows the links of block 0.
    }
  }
  return id;
}

void BlockPlane::add_cells(Cell first, std::uint16_t cells) {
  Place place = place_of(first);
  for (std::uint32_t bits = std::uint32_t{cells} << (first.x & (kernel::block_side - 1)); bits != 0;
       bits >>= kernel::block_side, ++place.first) {
    if (const auto part = static_cast<std::uint16_t>(bits); part != 0) {
      const BlockId id = find_or_create(place);
      buffers_[0].cells[id].rows[first.y & (kernel::block_side - 1)] |= part;
    }
  }
}

inline BlockPlane::BlockId BlockPlane::block_to_wake(std::uint32_t wakeup) {
  const int last_buffer = 1 - buffer();
  const BlockId id = buffers_[last_buffer].links[wakeup / link_count][wakeup % link_count];
  return id != 0 ? id
                 : find_or_create(
                       linked(places_[wakeup / link_count], last_buffer, wakeup % link_count));
}

inline void BlockPlane::note_sleepers(BlockId id) {
  const std::uint8_t* const is_awake = is_awake_.data();
  for (Buffer& buffer : buffers_) {
    const kernel::BlockLinks& links = buffer.links[id];
    buffer.sleepers[id] = 7 - is_awake[links[1]] - 2 * is_awake[links[2]] - 4 * is_awake[links[3]];
  }
}

void BlockPlane::wake(BlockId id) {
  is_awake_[id] = 1;
  awake_[awake_count_++] = id;
  note_sleepers(id);
  for (const int buffer : {0, 1}) {
    const kernel::BlockLinks links = buffers_[buffer].links[id];
    std::uint8_t* const sleepers = buffers_[1 - buffer].sleepers.data();
    for (std::uint32_t link = 1; link < link_count; ++link) {
      sleepers[links[link]] &= ~(1U << (link - 1));
    }
  }
}

// Wakes the blocks whose next step reads this one. It is needed when cells are added or edited.
void BlockPlane::wake_readers(BlockId id) {
  for (std::uint32_t link = 0; link < link_count; ++link) {
    if (const BlockId reader = block_to_wake(link_count * id + link); is_awake_[reader] == 0) {
      wake(reader);
    }
  }
}

// Only making the missing blocks can throw, so that comes first.
void BlockPlane::relist() {
  for (std::size_t index = 0; index < wakeup_count_; ++index) {
    block_to_wake(wakeups_[index]);
  }
  const kernel::BlockLinks* const links = buffers_[1 - buffer()].links.data();
  std::uint8_t* const is_awake = is_awake_.data();
  BlockId* const awake = awake_.data();
  for (const BlockId id : std::span(awake, awake_count_)) {
    is_awake[id] = 0;
  }
  std::size_t count = 0;
  for (const std::uint32_t wakeup : std::span(wakeups_).first(wakeup_count_)) {
    awake[count] = links[wakeup / link_count][wakeup % link_count];
    count += 1 - std::exchange(is_awake[awake[count]], 1);
  }
  awake_count_ = count;
  for (const BlockId id : std::span(awake, count)) {
    note_sleepers(id);
  }
  wakeup_count_ = 0;
  must_relist_ = false;
  next_list_ = steps_ + generations_per_list;
}

void BlockPlane::apply_wakeups() {
  if (must_relist_) {
    relist();
    if (count_ - free_ids_.size() > std::max(next_freeing_, least_blocks_to_free)) {
      free_empty_blocks();
    }
  }
  for (std::size_t index = 0; index < wakeup_count_; ++index) {
    if (const BlockId id = block_to_wake(wakeups_[index]); is_awake_[id] == 0) {
      wake(id);
    }
  }
  wakeup_count_ = 0;
}

int BlockPlane::step(int parity, int generations) {
  for (BlockId id = 1; steps_ == 0 && id < count_; ++id) {
    if (!buffers_[0].cells[id].empty()) {
      wake_readers(id);
    }
  }
  apply_wakeups();
  const auto job_buffer = [&](int index) -> kernel::BlocksJob::Buffer {
    return {buffers_[index].cells.data(), buffers_[index].links.data(),
            buffers_[index].sleepers.data()};
  };
  const int until_list = static_cast<int>(next_list_ - steps_);
  const kernel::BlocksDone done =
      kernels_->step_blocks(rule_, parity,
                            {.buffers = {job_buffer(0), job_buffer(1)},
                             .first_buffer = buffer(),
                             .generations = std::min(generations, until_list),
                             .reports_all = generations >= until_list,
                             .ids = {awake_.data(), awake_count_},
                             .wakeups = wakeups_.data()});
  steps_ += done.generations;
  wakeup_count_ = done.wakeups;
  must_relist_ = done.generations == until_list;
  return done.generations;
}

void BlockPlane::free_empty_blocks() {
  free_ids_.reserve(count_);
  for (auto id = static_cast<BlockId>(count_ - 1); id > 0; --id) {
    if (buffers_[0].links[id][0] == 0 || is_awake_[id] != 0 || !buffers_[0].cells[id].empty() ||
        !buffers_[1].cells[id].empty()) {
      continue;
    }
    free_ids_.push_back(id);
    if (const auto near = near_index(places_[id])) {
      near_ids_[*near] = 0;
    } else {
      far_ids_.erase(places_[id]);
    }
    for (const int buffer : {0, 1}) {
      for (std::uint32_t link = 1; link < link_count; ++link) {
        buffers_[1 - buffer].links[buffers_[buffer].links[id][link]][link] = 0;
      }
    }
    buffers_[0].links[id] = {};
  }
  next_freeing_ = 2 * (count_ - free_ids_.size());
}

void BlockPlane::for_each_block(absl::FunctionRef<void(Cell, const kernel::Block&)> visit) const {
  for (BlockId id = 1; id < count_; ++id) {
    if (const kernel::Block& block = buffers_[buffer()].cells[id]; !block.empty()) {
      visit(corner_of(id), block);
    }
  }
}

bool BlockPlane::all_within(const Box& box, Visitor visit) const {
  return ships::all_squares(box.moved({-buffer(), -buffer()}).cut_to(reach_), kernel::block_side,
                            [&](std::int64_t column, std::int64_t row) {
                              const BlockId id = find({column, row});
                              return id == 0 || buffers_[buffer()].cells[id].empty() ||
                                     visit(corner_of(id));
                            });
}

void BlockPlane::for_each_awake(absl::FunctionRef<void(Cell)> visit) const {
  for (const BlockId id : std::span(awake_).first(awake_count_)) {
    if (!buffers_[buffer()].cells[id].empty()) {
      visit(corner_of(id));
    }
  }
}

ships::Patch BlockPlane::patch_at(Cell corner) const {
  const auto [column, row] = place_of(corner);
  ships::Patch patch{corner, kernel::block_side, {}};
  for (int band = -1; band <= 1; ++band) {
    const auto& cells = buffers_[buffer()].cells;
    const kernel::Block& west = cells[find({column - 1, row + band})];
    const kernel::Block& middle = cells[find({column, row + band})];
    const kernel::Block& east = cells[find({column + 1, row + band})];
    for (int y = band < 0 ? kernel::block_side - kernel::tile_margin : 0;
         y < (band > 0 ? kernel::tile_margin : kernel::block_side); ++y) {
      patch.rows[kernel::tile_margin + band * kernel::block_side + y] =
          std::uint32_t{west.rows[y]} >> (kernel::block_side - kernel::tile_margin) |
          std::uint32_t{middle.rows[y]} << kernel::tile_margin |
          std::uint32_t{east.rows[y]} << (kernel::block_side + kernel::tile_margin);
    }
  }
  return patch;
}

void BlockPlane::toggle(std::span<const Cell> cells) {
  apply_wakeups();
  for (const Cell& cell : cells) {
    wake_readers(find_or_create(place_of(cell)));
  }
  next_list_ = std::max(next_list_, steps_ + 2 + buffer());
  for (const Cell& cell : cells) {
    const BlockId id = find(place_of(cell));
    const Cell corner = corner_of(id);
    buffers_[buffer()].cells[id].rows[cell.y - corner.y] ^= 1U << (cell.x - corner.x);
  }
}

}  // namespace vivace::detail::engine::tiles
