// What can follow a path depends only on its *state*, which is its last `state_rows`. A
// state that has been searched once need not be searched again, and that ends the paths that repeat
// for ever. To forget a state costs only time.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <span>
#include <string>
#include <string_view>

#include "search/ships/strip.hpp"

namespace vivace::detail::search::ships {

/// A ship of speed 2c/4 must not have period 2. If it did, each level would repeat within itself.
/// This gives the least turn of a level's rows that leaves the level that ends the path unchanged.
/// A ship has its whole period if the least common multiple of these is the level's length.
[[nodiscard]] int least_turn(std::span<const Row> level);

/// The same for all the whole levels of a path.
[[nodiscard]] int least_turn(std::span<const Row> path, Speed speed);

class StateSet {
 public:
  explicit StateSet(Speed speed) : speed_(speed) {}

  /// Whether the set has the state of this path, or of a start of it that is longer than `length`.
  [[nodiscard]] bool is_met_on(std::span<const Row> path, std::size_t length) const;

  /// Adds the state of this path. Returns whether it is new.
  bool insert(std::span<const Row> path);

  void clear() { keys_ = {}; }

  /// It allows for the moment in which the table grows.
  [[nodiscard]] std::size_t bytes() const {
    return keys_.capacity() * 3 * sizeof(std::string) + keys_.size() * (key_bytes() + 24);
  }

 private:
  [[nodiscard]] std::size_t key_bytes() const { return sizeof(Row) * speed_.state_rows(); }
  void make_key(std::span<const Row> path, std::string& key) const;

  Speed speed_;
  absl::flat_hash_set<std::string> keys_;
};

}  // namespace vivace::detail::search::ships
