#pragma once

#include <absl/container/btree_set.h>

#include <deque>
#include <span>
#include <vector>

#include "engine/streams/ship_finder.hpp"
#include "engine/streams/velocity_group.hpp"

namespace vivace::detail::engine::streams {

/// Holds the lifted ships, which have been erased from HashLife's tree, and checks that nothing can
/// disturb them. `streams_engine.hpp` explains the method. Even after a call throws, these ships
/// and the tree together still make up the whole pattern.
class LiftedStreams {
 public:
  /// Inverts these cells in the tree. If it throws, it has inverted none.
  using Toggle = absl::FunctionRef<void(std::span<Cell> cells)>;

  /// Lifts each ship that was found in the tree at `now` and is safe until the time `horizon`.
  /// Drops each lifted ship that is not safe until then.
  void update(FoundShips seen, std::int64_t now, std::int64_t horizon, Toggle toggle);

  /// Drops every ship.
  void drop_all(std::int64_t now, Toggle toggle);

  [[nodiscard]] std::size_t size() const;

  /// Visits the ships whose cells are not in the tree.
  void for_each_ship(absl::FunctionRef<void(const ships::Ship&)> visit) const;

 private:
  /// The index of a group, and a ship's position in that group.
  using Address = std::pair<std::size_t, VelocityGroup::Position>;

  [[nodiscard]] std::size_t group_of(const ships::Ship& ship);
  [[nodiscard]] std::int64_t safe_until(const ships::Ship& ship, bool is_lifted) const;
  void schedule(const Address& address, VelocityGroup::Entry& entry, std::int64_t time);
  void run_checks(std::vector<Box>& obstacles);
  void drop_near(const Box& obstacle);
  [[nodiscard]] Box box_of(const ships::Ship& ship) const;

  std::deque<VelocityGroup> groups_;
  absl::btree_set<std::pair<std::int64_t, Address>> checks_;
  /// Ships that have left their groups, but are not yet back in the tree.
  std::vector<ships::Ship> dropped_;
  std::int64_t now_ = 0;
  std::int64_t horizon_ = 0;
};

}  // namespace vivace::detail::engine::streams
