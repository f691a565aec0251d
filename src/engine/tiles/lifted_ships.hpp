// Small ships that have been lifted out of a plane. To lift a ship is to erase its cells and keep
// only its kind, place and time, from which its cells follow at any later time. To drop a ship is
// to put its cells back. The pattern is the plane's cells together with the lifted ships.
//
// Each update decides which ships are safe to keep lifted for the next `horizon` generations. No
// effect spreads faster than one cell a generation, and cells that are more than two apart do not
// interact. So only the cells within `horizon + 2` of the place where a ship will be at the end of
// that time can disturb the ship. The ship is safe if all of those cells belong to ships of its own
// velocity, and no two of those ships ever come within two cells of each other. Otherwise it is
// dropped, before anything has happened to it.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <utility>
#include <vector>

#include "engine/ships/ship_kinds.hpp"

namespace vivace::detail::engine::tiles {

class LiftedShips {
 public:
  /// An update costs about as much for each ship as four generations in the plane would. A longer
  /// horizon needs fewer updates, but a ship must then fly further before it can be lifted.
  static constexpr std::int64_t horizon = 64;

  /// Searching every awake tile for new ships costs about half a round, so only some updates do it.
  static constexpr std::int64_t updates_per_search = 4;

  /// A ship's entries during an update, and its leaves in a snapshot.
  static constexpr std::size_t bytes_per_ship = 900;

  explicit LiftedShips(const kernel::CompiledRule& rule) : kinds_(rule) {}

  void clear();

  /// The plane must not be stepped past this time.
  [[nodiscard]] std::int64_t safe_until() const { return safe_until_; }

  /// Drops the ships that are not safe for the next `horizon` generations, and lifts up to `room`
  /// ships that are. If it throws, the pattern is unchanged.
  void update(ships::PlaneOfSquares& plane, std::int64_t time, std::size_t room);

  /// Drops every ship. If it throws, it has dropped only some.
  void drop_all(ships::PlaneOfSquares& plane, std::int64_t time);

  [[nodiscard]] std::size_t size() const { return ships_.size(); }
  [[nodiscard]] std::uint64_t population(std::int64_t time) const;
  void for_each_cell(std::int64_t time, absl::FunctionRef<void(Cell)> visit) const;

 private:
  using Place = std::pair<std::int64_t, std::int64_t>;

  /// No ships are looked for until then, since short runs are common and their ships have not got
  /// far.
  static constexpr std::int64_t first_search = 3 * horizon;

  /// A ship that this update has seen, lifted or not. `next` links the ships of one Region.
  struct SeenShip {
    ships::Ship ship;
    Box envelope;
    std::size_t next;
  };

  /// The ships whose envelopes have their top-left corners in one large square of the plane.
  struct Region {
    Cell velocity;
    /// Whether its ships differ in velocity, or one of them is in contact with another ship.
    bool is_crowded = false;
    std::size_t first = SIZE_MAX;
  };

  Region& add_seen(const ships::Ship& ship);
  void add_found(const ships::Ship& ship);
  bool holds_only_ships(const ships::PlaneOfSquares& plane, Cell corner);
  bool is_safe(const ships::PlaneOfSquares& plane, ships::Ship ship);
  void toggle(ships::PlaneOfSquares& plane, const ships::Ship& ship);

  ships::ShipKinds kinds_;
  std::vector<ships::Ship> ships_;
  std::int64_t safe_until_ = first_search;
  std::int64_t next_search_ = first_search;

  // The present update. The lifted ships come first in `seen_`.
  std::int64_t now_ = 0;
  std::vector<SeenShip> seen_;
  absl::flat_hash_map<Place, Region> regions_;
  absl::flat_hash_map<Place, bool> holds_only_ships_;
  std::vector<Cell> toggled_;
};

}  // namespace vivace::detail::engine::tiles
