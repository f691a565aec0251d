#include "engine/tiles/bitboard.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "pattern/bit_grid.hpp"
#include "support/integer.hpp"

namespace vivace::detail::engine::tiles {
namespace {

// The first board is quick to clear. Of the soups of a census, 1% outgrow a side of 512.
constexpr std::int64_t least_side = 256;
constexpr std::int64_t most_side = 1024;

// Cells stay here, so that a round's spread and its windows' margins are still on the board.
constexpr std::int64_t rim = 2 * kernel::tile_margin;

// Cells that are further than this from a ship cannot disturb it within the longest round.
constexpr std::int64_t clearance = kernel::tile_margin + ships::contact_range;

// The changes of a round hold both the old place of a ship and its new one.
constexpr std::int64_t longest_track = ships::IsolatedShape::max_side + kernel::tile_margin / 2;

// A ship that is further inside the hull than this seldom has a clear lane.
constexpr std::int64_t near_edge = 6;

// Each is checked in every round. A gun's stream is better left to LiftedShips.
constexpr std::size_t most_ships = 32;

// Along one axis or the other, they are out of reach and not drawing closer.
bool stay_apart(const ships::Ship& one, const ships::Ship& other, std::int64_t now) {
  const Box first = one.envelope(now).grown(ships::eighths * ships::contact_range);
  const Box second = other.envelope(now);
  const auto along = [&](std::int64_t Cell::* axis) {
    const std::int64_t gain = other.kind->shift.*axis - one.kind->shift.*axis;
    return (second.least.*axis > first.most.*axis && gain >= 0) ||
           (second.most.*axis < first.least.*axis && gain <= 0);
  };
  return along(&Cell::x) || along(&Cell::y);
}

}  // namespace

bool Bitboard::Boxes::add(const Box& box) {
  if (count == items.size()) {
    return false;
  }
  items[count++] = box;
  return true;
}

bool Bitboard::Boxes::join_or_add(const Box& box, std::int64_t side) {
  for (Box& window : span()) {
    if (const Box both = window.joined(box); std::max(both.width(), both.height()) <= side) {
      window = both;
      return true;
    }
  }
  return add(box);
}

Bitboard::Bitboard(const kernel::CompiledRule& rule, bool lifts_ships)
    : rule_(rule), lifts_ships_(lifts_ships), kinds_(rule) {}

void Bitboard::clear() {
  for (std::int64_t x = hull_.least.x & -64; x <= hull_.most.x; x += 64) {
    std::fill_n(board_.word_at({x, hull_.least.y}), hull_.height(), 0);
  }
  hull_ = empty_box;
  changes_.count = windows_.count = 0;
  ships_.clear();
  time_ = last_generations_ = 0;
}

inline bool Bitboard::is_inside_rim(const Box& box, std::int64_t side) const {
  const std::int64_t inset = rim - (side - board_.side) / 2;
  return std::min(box.least.x, box.least.y) >= inset &&
         std::max(box.most.x, box.most.y) < board_.side - inset;
}

bool Bitboard::make_room_for(const Box& box) {
  if (!is_inside_rim(box, most_side)) {
    return false;
  }
  const std::int64_t side = board_.side;
  kernel::VectorBuffer memory;
  kernel::BitColumns larger{nullptr, is_inside_rim(box, 2 * side) ? 2 * side : most_side};
  larger.words = memory.reserve(larger.word_count());
  const Cell by{(larger.side - side) / 2, (larger.side - side) / 2};
  for (std::int64_t x = 0; x < side; x += 64) {
    std::copy_n(board_.word_at({x, 0}), side, larger.word_at({x + by.x, by.y}));
  }
  memory_ = std::move(memory);
  board_ = larger;
  origin_ = {origin_.x - by.x, origin_.y - by.y};
  hull_ = hull_.empty() ? hull_ : hull_.moved(by);
  for (Box& changed : changes_.span()) {
    changed = changed.moved(by);
  }
  for (auto& [ship, lane] : ships_) {
    ship.corner = {ship.corner.x + by.x, ship.corner.y + by.y};
    lane = lane_of(ship);
  }
  return true;
}

bool Bitboard::add_cells(Cell first, std::uint32_t cells) {
  if (cells == 0) {
    return true;
  }
  if (board_.side == 0) {
    board_.side = least_side;
    board_.words = memory_.reserve(board_.word_count());
  }
  if (hull_.empty()) {
    origin_ = {(first.x - board_.side / 2 + leaf_side / 2) & -leaf_side,
               (first.y - board_.side / 2 + leaf_side / 2) & -leaf_side};
  }
  const auto place = [&] { return Cell{first.x - origin_.x, first.y - origin_.y}; };
  const int last = 31 - std::countl_zero(cells);
  if (const Box row = box_at(place().x, place().y, last + 1, 1);
      !is_inside_rim(row) && !make_room_for(row)) {
    return false;
  }
  const Cell start = place();
  std::uint64_t* const word = board_.word_at(start);
  word[0] |= std::uint64_t{cells} << (start.x & 63);
  word[board_.column_words()] |= std::uint64_t{cells} >> 1U >> (~start.x & 63);
  const Box live{{start.x + std::countr_zero(cells), start.y}, {start.x + last, start.y}};
  hull_ = hull_.hull_with(live);
  return true;
}

bool Bitboard::add_leaf(Cell corner, const Leaf& leaf) {
  for (std::uint32_t rows = leaf.used_rows(); rows != 0; rows &= rows - 1) {
    const int row = std::countr_zero(rows);
    if (!add_cells({corner.x, corner.y + row}, leaf.rows[row])) {
      return false;
    }
  }
  return true;
}

inline void Bitboard::read(Cell first, std::span<std::uint64_t> rows) const {
  const std::uint64_t* const west = board_.word_at(first);
  const std::uint64_t* const east = west + board_.column_words();
  const auto shift = static_cast<unsigned>(first.x & 63);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    rows[row] = west[row] >> shift | east[row] << 1U << (63 - shift);
  }
}

bool Bitboard::is_empty_within(const Box& box) const {
  const Box part = box.cut_to(hull_);
  for (std::int64_t x = part.least.x; x <= part.most.x; x = (x | 63) + 1) {
    const std::uint64_t* const column = board_.word_at({x, 0});
    std::uint64_t live = 0;
    for (std::int64_t y = part.least.y; y <= part.most.y; ++y) {
      live |= column[y];
    }
    if ((live >> (x & 63) & low_bits(part.most.x + 1 - x)) != 0) {
      return false;
    }
  }
  return true;
}

// A box that is too large is cut into equal pieces, which leaves room in their windows for others.
bool Bitboard::cover(const Box& due) {
  const std::int64_t side = kernel::window_side - 2 * round_;
  if (std::max(due.width(), due.height()) <= side) {
    return windows_.join_or_add(due, side);
  }
  const auto piece = [&](std::int64_t length) {
    return ceil_divide(length, ceil_divide(length, side));
  };
  const Cell size{piece(due.width()), piece(due.height())};
  for (std::int64_t y = due.least.y; y <= due.most.y; y += size.y) {
    for (std::int64_t x = due.least.x; x <= due.most.x; x += size.x) {
      if (!windows_.join_or_add(box_at(x, y, size.x, size.y).cut_to(due), side)) {
        return false;
      }
    }
  }
  return true;
}

int Bitboard::advance(int parity, int generations) {
  int done = 0;
  while (done < generations && step_round(parity + done, std::min(generations - done, round_))) {
    done += last_generations_;
  }
  return done;
}

// Under a rule that alternates, a round of odd length is followed by another kind of round.
inline bool Bitboard::repeats_last_round(int generations) const {
  return last_generations_ != 0 &&
         (generations == last_generations_ || generations % last_generations_ == 0) &&
         (last_generations_ % 2 == 0 || !rule_.alternates());
}

// Returns false if the pattern has outgrown the board. Its cells are then the same, though ships
// may have been lifted or dropped.
bool Bitboard::step_round(int parity, int generations) {
  if (!drop_threatened_ships() ||
      (!hull_.empty() && !is_inside_rim(hull_) && !make_room_for(hull_))) {
    return false;
  }
  const std::span due =
      repeats_last_round(generations) ? changes_.span() : std::span(&hull_, hull_.empty() ? 0 : 1);
  const bool may_lift = lifts_ships_ && generations == round_;
  windows_.count = 0;
  for (const Box& box : due) {
    if (may_lift && std::max(box.width(), box.height()) <= longest_track &&
        !hull_.holds(box.grown(near_edge))) {
      lift_ship_in(box);
    }
    if (!cover(box.grown(generations))) {
      return false;
    }
  }
  changes_.count = kernels_->step_bitboard(rule_, {board_, windows_.span(), parity, generations});
  std::copy_n(windows_.items.begin(), changes_.count, changes_.items.begin());
  for (const Box& box : changes_.span()) {
    hull_ = hull_.joined(box);
  }
  time_ += generations;
  last_generations_ = generations;
  return true;
}

void Bitboard::toggle(const ships::Ship& ship) {
  ship.for_each_cell(
      time_, [&](Cell cell) { *board_.word_at(cell) ^= std::uint64_t{1} << (cell.x & 63); });
}

// With its clearance.
Box Bitboard::lane_of(const ships::Ship& ship) const {
  Box lane = ships::in_cells(ship.envelope(time_)).grown(clearance);
  for (const auto axis : {&Cell::x, &Cell::y}) {
    lane.least.*axis = ship.kind->shift.*axis < 0 ? INT64_MIN : lane.least.*axis;
    lane.most.*axis = ship.kind->shift.*axis > 0 ? INT64_MAX : lane.most.*axis;
  }
  return lane;
}

// Only a change can bring cells near a lane. A dropped ship is itself a change, so the ships are
// then checked again. Returns false if there is no room to drop one.
bool Bitboard::drop_threatened_ships() {
  const auto is_threatened = [&](const Box& lane) {
    return hull_.meets(lane) &&
           std::ranges::any_of(changes_.span(), [&](const Box& box) { return box.meets(lane); });
  };
  for (std::size_t index = 0; index < ships_.size();) {
    auto& [ship, lane] = ships_[index];
    const bool is_in_doubt = is_threatened(lane);
    lane = is_in_doubt ? lane_of(ship) : lane;
    if (!is_in_doubt || !is_threatened(lane)) {
      ++index;
      continue;
    }
    const Box place = ships::in_cells(ship.envelope(time_));
    if (!is_inside_rim(place) || !changes_.add(place)) {
      return false;
    }
    toggle(ship);
    hull_ = hull_.joined(place);
    ships_[index] = ships_.back();
    ships_.pop_back();
    index = 0;
  }
  return true;
}

// The live cells of the box, if they are small and no others are within the clearance.
std::optional<ships::IsolatedShape> Bitboard::lone_shape_in(const Box& box) const {
  const Box near = box.grown(clearance);
  std::array<std::uint64_t, longest_track + 2 * clearance> cells;
  read(near.least, cells);
  std::uint64_t columns = 0;
  std::uint64_t rows = 0;
  for (std::size_t y = cells.size(); y-- > 0;) {
    cells[y] &= std::cmp_less(y, near.height()) ? low_bits(near.width()) : 0;
    columns |= cells[y];
    rows += rows + std::uint64_t{cells[y] != 0};
  }
  if (columns == 0 || (columns & ~(low_bits(box.width()) << clearance)) != 0 ||
      (rows & ~(low_bits(box.height()) << clearance)) != 0) {
    return std::nullopt;
  }
  const Cell inset{std::countr_zero(columns), std::countr_zero(rows)};
  if ((columns >> inset.x | rows >> inset.y) > low_bits(ships::IsolatedShape::max_side)) {
    return std::nullopt;
  }
  ships::IsolatedShape shape{0, {near.least.x + inset.x, near.least.y + inset.y}};
  for (int y = 0; y < ships::IsolatedShape::max_side; ++y) {
    shape.image |= cells[inset.y + y] >> inset.x << 8 * y;
  }
  return shape;
}

// The box is still stepped once more, since its cells have changed.
void Bitboard::lift_ship_in(const Box& box) {
  const std::optional<ships::IsolatedShape> shape = lone_shape_in(box);
  if (!shape || ships_.size() == most_ships) {
    return;
  }
  const ships::Ship ship{kinds_.find(shape->image), shape->corner, time_};
  if (ship.kind == nullptr || !std::ranges::all_of(ships_, [&](const Lifted& other) {
        return stay_apart(ship, other.ship, time_);
      })) {
    return;
  }
  ships_.push_back({ship, lane_of(ship)});
  toggle(ship);
  if (!is_empty_within(ships_.back().lane)) {
    toggle(ship);
    ships_.pop_back();
  }
}

bool Bitboard::is_at_rest() const {
  return hull_.empty() || (changes_.count == 0 && ships_.empty() && repeats_last_round(round_));
}

std::size_t Bitboard::leaf_estimate() const {
  return static_cast<std::size_t>((hull_.width() / leaf_side + 1) *
                                  (hull_.height() / leaf_side + 1)) +
         ships_.size();
}

std::uint64_t Bitboard::population() const {
  std::uint64_t count = kernels_->count_bitboard(board_, hull_);
  for (const Lifted& lifted : ships_) {
    count += lifted.ship.population(time_);
  }
  return count;
}

Box Bitboard::bounds() const {
  Box bounds = empty_box;
  for (std::int64_t x = hull_.least.x & -64; x <= hull_.most.x; x += 64) {
    const std::uint64_t* const column = board_.word_at({x, 0});
    std::uint64_t columns = 0;
    Box part{{0, hull_.most.y}, {0, hull_.least.y}};
    for (std::int64_t y = hull_.least.y; y <= hull_.most.y; ++y) {
      columns |= column[y];
      part.least.y = std::min(part.least.y, column[y] != 0 ? y : part.least.y);
      part.most.y = column[y] != 0 ? y : part.most.y;
    }
    if (columns != 0) {
      part.least.x = x + std::countr_zero(columns);
      part.most.x = x + 63 - std::countl_zero(columns);
      bounds = bounds.hull_with(part);
    }
  }
  return bounds;
}

CellSet Bitboard::cells() const {
  const Box box = bounds();
  if (box.empty()) {
    return {};
  }
  auto grid = std::make_shared<BitGrid>(box.width(), box.height());
  for (std::int64_t y = 0; y < grid->height(); ++y) {
    for (std::int64_t x = 0; x < grid->width(); x += 64) {
      read({box.least.x + x, box.least.y + y}, {grid->row(y) + x / 64, 1});
    }
  }
  return Raster(std::move(grid), origin_.x + box.least.x, origin_.y + box.least.y);
}

void Bitboard::list_cells(std::vector<Cell>& cells) const {
  for (std::int64_t y = hull_.least.y; y <= hull_.most.y; ++y) {
    for (std::int64_t x = hull_.least.x & -64; x <= hull_.most.x; x += 64) {
      for (std::uint64_t bits = *board_.word_at({x, y}); bits != 0; bits &= bits - 1) {
        cells.push_back({origin_.x + x + std::countr_zero(bits), origin_.y + y});
      }
    }
  }
}

void Bitboard::for_each_leaf(LeafVisitor visit) const {
  for (std::int64_t y = hull_.least.y & -leaf_side; y <= hull_.most.y; y += leaf_side) {
    for (std::int64_t x = hull_.least.x & -leaf_side; x <= hull_.most.x; x += leaf_side) {
      const std::uint64_t* const column = board_.word_at({x, y});
      Leaf leaf;
      for (int row = 0; row < leaf_side; ++row) {
        leaf.rows[row] = static_cast<std::uint32_t>(column[row] >> (x & 63));
      }
      if (!leaf.empty()) {
        visit(origin_.x + x, origin_.y + y, leaf);
      }
    }
  }
}

void Bitboard::for_each_patch(absl::FunctionRef<void(const ships::Patch&)> visit) const {
  for (std::int64_t y = hull_.least.y; y <= hull_.most.y; y += kernel::tile_side) {
    for (std::int64_t x = hull_.least.x; x <= hull_.most.x; x += kernel::tile_side) {
      ships::Patch patch{{origin_.x + x, origin_.y + y}, kernel::tile_side, {}};
      read({x - kernel::tile_margin, y - kernel::tile_margin}, patch.rows);
      visit(patch);
    }
  }
}

void Bitboard::for_each_lifted_cell(absl::FunctionRef<void(Cell)> visit) const {
  for (const Lifted& lifted : ships_) {
    lifted.ship.for_each_cell(time_,
                              [&](Cell cell) { visit({origin_.x + cell.x, origin_.y + cell.y}); });
  }
}

}  // namespace vivace::detail::engine::tiles
