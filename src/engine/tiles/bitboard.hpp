// A small pattern on the infinite plane, held in one square of bits with no lists or links. The
// square grows with the pattern, up to a limit.
//
// A round steps only windows of 64 x 64 cells, as the tiles do (tile_plane.hpp), but the windows
// lie wherever the cells are changing. A young soup is then one window and not four, and its ash
// costs nothing. The last round's changes are kept as a few boxes. Another round of the same
// length, or of a multiple of it, can change only the cells that light can reach from those boxes.
//
// A ship that is leaving is lifted off the board. Its lane is the endless box that it will sweep.
// The ship stays lifted while no live cell is near enough to its lane to disturb it within a round.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/ships/ship_kinds.hpp"
#include "kernel/bitboard_job.hpp"
#include "kernel/vector_buffer.hpp"
#include "pattern/cell_set.hpp"

namespace vivace::detail::engine::tiles {

class Bitboard {
 public:
  Bitboard(const kernel::CompiledRule& rule, bool lifts_ships);
  Bitboard(Bitboard&&) noexcept = default;
  Bitboard& operator=(Bitboard&&) noexcept = default;
  ~Bitboard() = default;

  /// Removes every cell, and starts again at time 0.
  void clear();

  /// Adds up to 32 cells of a row, before the first step: bit i of `cells` is the cell i columns
  /// east of `first`. The board is centred on the first cells. Returns false if it cannot hold
  /// them.
  [[nodiscard]] bool add_cells(Cell first, std::uint32_t cells);

  /// The same for a leaf. If it does not fit, some of its rows may have been added.
  [[nodiscard]] bool add_leaf(Cell corner, const Leaf& leaf);

  /// Returns the generations that it has done. They are fewer only if the pattern has outgrown the
  /// board.
  [[nodiscard]] int advance(int parity, int generations);

  /// Whether more whole rounds would change nothing.
  [[nodiscard]] bool is_at_rest() const;

  /// The windows that the last round stepped.
  [[nodiscard]] std::size_t work() const { return windows_.count; }

  /// About how many leaves `for_each_leaf` gives.
  [[nodiscard]] std::size_t leaf_estimate() const;

  [[nodiscard]] std::uint64_t population() const;

  /// These four leave out the lifted ships. The list is in reading order, and leaves have their
  /// corners at multiples of 32.
  [[nodiscard]] CellSet cells() const;
  void list_cells(std::vector<Cell>& cells) const;
  void for_each_leaf(LeafVisitor visit) const;
  void for_each_patch(absl::FunctionRef<void(const ships::Patch&)> visit) const;

  void for_each_lifted_cell(absl::FunctionRef<void(Cell)> visit) const;
  [[nodiscard]] std::size_t lifted_ships() const { return ships_.size(); }

 private:
  /// A list that allocates nothing. Adding returns false if it is full.
  struct Boxes {
    std::array<Box, kernel::BitboardJob::most_windows> items{};
    std::size_t count = 0;

    [[nodiscard]] std::span<Box> span() { return {items.data(), count}; }
    [[nodiscard]] bool add(const Box& box);
    /// Joins the box to one of the list, if both fit in a square of that side.
    [[nodiscard]] bool join_or_add(const Box& box, std::int64_t side);
  };

  struct Lifted {
    ships::Ship ship;
    /// As it was when it was last worked out. It can only have shrunk since.
    Box lane;
  };

  /// The 64 columns from `first` on, of as many rows as `rows` has.
  void read(Cell first, std::span<std::uint64_t> rows) const;
  /// Enlarges the board for a box that is not inside its rim, which moves everything on it. Returns
  /// false if it cannot.
  [[nodiscard]] bool make_room_for(const Box& box);
  /// On the board as it would be with that side.
  [[nodiscard]] bool is_inside_rim(const Box& box, std::int64_t side) const;
  [[nodiscard]] bool is_inside_rim(const Box& box) const { return is_inside_rim(box, board_.side); }
  /// Whether only the last round's changes can cause any in a round of this length.
  [[nodiscard]] bool repeats_last_round(int generations) const;
  [[nodiscard]] bool step_round(int parity, int generations);
  [[nodiscard]] Box bounds() const;
  [[nodiscard]] bool is_empty_within(const Box& box) const;
  [[nodiscard]] bool cover(const Box& due);
  void toggle(const ships::Ship& ship);
  [[nodiscard]] Box lane_of(const ships::Ship& ship) const;
  [[nodiscard]] bool drop_threatened_ships();
  [[nodiscard]] std::optional<ships::IsolatedShape> lone_shape_in(const Box& box) const;
  void lift_ship_in(const Box& box);

  kernel::CompiledRule rule_;
  const kernel::Kernels* kernels_ = &kernel::kernels();
  int round_ = kernel::bitboard_round(kernels_->lanes);
  bool lifts_ships_;
  ships::ShipKinds kinds_;
  kernel::VectorBuffer memory_;
  kernel::BitColumns board_;
  /// The place of the board's top-left cell on the plane. All that follows is measured from there.
  Cell origin_;
  /// It holds every live cell on the board.
  Box hull_ = empty_box;
  Boxes changes_;
  Boxes windows_;
  std::vector<Lifted> ships_;
  std::int64_t time_ = 0;
  /// The length of the last round, or 0 before the first.
  int last_generations_ = 0;
};

}  // namespace vivace::detail::engine::tiles
