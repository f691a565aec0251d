// What can follow a path depends only on its *state*, which is its last `state_rows`. A
// state that has been searched once need not be searched again, and that ends the paths that repeat
// for ever. To forget a state costs only time.
//
// No ship is lost by this. Among the recorded states, take the one that is nearest to the end of a
// ship. The shortest way on from it meets no other recorded state, so it is followed to its end.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <span>
#include <string>

#include "search/ships/strip.hpp"

namespace vivace::detail::search::ships {

/// A ship of speed 2c/4 must not have period 2. If it did, each level would repeat within itself.
/// This gives the least turn of a level's rows that leaves the level that ends the path unchanged.
/// A ship has its whole period if the least common multiple of these is the level's length.
[[nodiscard]] int least_turn(std::span<const Row> level);

/// The same for all the whole levels of a path.
[[nodiscard]] int least_turn(std::span<const Row> path, Speed speed);

/// Sets `key` to bytes that stand for the path's state.
void make_state_key(std::span<const Row> path, Speed speed, std::string& key);

using StateSet = absl::flat_hash_set<std::string>;

/// It allows for the moment in which the table grows.
[[nodiscard]] inline std::size_t bytes_of(const StateSet& states) {
  constexpr std::size_t allocation_bytes = 24;
  return states.capacity() * 2 * sizeof(std::string) +
         (states.empty() ? 0 : states.size() * (states.begin()->size() + allocation_bytes));
}

}  // namespace vivace::detail::search::ships
