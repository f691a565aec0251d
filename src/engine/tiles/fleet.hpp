// Small ships that have been lifted out of a plane. Each is a formula: a kind, a place and a
// time. The pattern is the plane's cells together with the ships'.
//
// A survey clears a ship for the next `horizon` generations, by this argument. Nothing spreads
// faster than a cell a generation, whatever it grows into. So only the cells within `horizon + 2`
// of where the ship will then be can come within two cells of it in the meantime, and further apart
// than that two things do not interact. The ship is cleared if all of those cells belong to ships
// of its own velocity, no two of which are ever within two cells of each other. Otherwise it is
// dropped back into the plane, before anything has happened to it.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <utility>
#include <vector>

#include "engine/ships/ship_kinds.hpp"

namespace vivace::detail {

class Fleet {
 public:
  /// A survey costs a ship about as much as four generations in the plane would, and a longer
  /// horizon keeps ships there for longer.
  static constexpr std::int64_t horizon = 64;

  /// A ship's entries in a survey, and its leaves in a snapshot.
  static constexpr std::size_t bytes_per_ship = 900;

  explicit Fleet(const CompiledRule& rule) : kinds_(rule) {}

  void clear();

  /// The plane must not be stepped past this time.
  [[nodiscard]] std::int64_t cleared_until() const { return cleared_until_; }

  /// Drops ships, and lifts up to `room` more, to clear them for `horizon` generations. If it
  /// throws, the pattern is unchanged.
  void survey(Squares& plane, std::int64_t time, std::size_t room);

  /// Drops every ship, and needs no more surveys. If it throws, it has dropped only some.
  void recall(Squares& plane, std::int64_t time);

  [[nodiscard]] std::size_t size() const { return ships_.size(); }
  [[nodiscard]] std::uint64_t population(std::int64_t time) const;
  void for_each_cell(std::int64_t time, absl::FunctionRef<void(Cell)> visit) const;

 private:
  using Place = std::pair<std::int64_t, std::int64_t>;

  /// Short runs are common, and their ships have not got far.
  static constexpr std::int64_t first_search = 3 * horizon;

  /// A ship that the survey has seen, lifted or not, in a list for the district of its corner.
  struct Sighting {
    Ship ship;
    Box envelope;
    std::size_t next;
  };

  struct District {
    Cell velocity;
    /// Whether its ships may meet each other or their neighbours.
    bool is_crowded = false;
    std::size_t first = SIZE_MAX;
  };

  District& add_sighting(const Ship& ship);
  void sight_in_plane(const Ship& ship);
  bool holds_only_ships(const Squares& plane, Cell corner);
  bool is_clear(const Squares& plane, Ship ship);
  void flip(Squares& plane, const Ship& ship);

  ShipKinds kinds_;
  std::vector<Ship> ships_;
  std::int64_t cleared_until_ = first_search;
  std::int64_t next_search_ = first_search;

  // The present survey. The lifted ships are the first sightings.
  std::int64_t now_ = 0;
  std::vector<Sighting> sightings_;
  absl::flat_hash_map<Place, District> districts_;
  absl::flat_hash_map<Place, bool> verdicts_;
  std::vector<Cell> flipped_;
};

}  // namespace vivace::detail
