// Proves that cells on the infinite plane have settled, by cutting them into clusters such that
//
//   - each cluster, run alone, comes back cell for cell; and
//   - no two clusters will ever be within two cells of each other, so none can affect another.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "objects/collisions.hpp"
#include "objects/evolver.hpp"
#include "objects/splitting.hpp"

namespace vivace::detail::inline objects {

/// What is known of a periodic shape. Its first phase has its corner at (0, 0).
struct PeriodicShape {
  Object object;
  /// It holds every phase.
  MovingBox box;
  std::vector<Part> parts;
};

/// A periodic shape in a place.
struct Cluster {
  Cell corner;
  std::shared_ptr<const PeriodicShape> shape;

  /// Appends the cells as they are at `time`, which may be negative.
  void add_cells(std::int64_t time, Cells& cells) const {
    shape->object.add_cells(time, corner, cells);
  }
};

class Separator {
 public:
  Separator(const World& world, std::size_t memory_bytes);

  /// The clusters, or nothing if there is no proof with periods up to `longest_period`.
  [[nodiscard]] std::optional<std::vector<Cluster>> separate(const Evolver& evolver,
                                                             std::int64_t longest_period);

  /// Runs some cells alone. The result's `shape` is null unless they recur within `longest_period`.
  [[nodiscard]] Cluster cluster_of(const Cells& cells, std::int64_t longest_period);

 private:
  class Groups;

  [[nodiscard]] Cluster cluster_of(const Cells& cells) {
    return cluster_of(cells, longest_period_);
  }
  Cell make_key(const Cells& cells);
  std::vector<Part> parts_of(const Object& object);
  const std::shared_ptr<const PeriodicShape>& small_shape(std::uint64_t image);
  std::optional<std::vector<Cluster>> clusters_of_chains(const engine::tiles::Plane& plane);
  std::optional<std::vector<Cluster>> clusters_of_groups(std::vector<Cells> cells);
  std::optional<std::vector<Cluster>> merged(const std::vector<Cluster>& parts,
                                             const std::vector<int>& labels);
  bool join_until_periodic(int index, Groups& groups, std::vector<Cluster>& clusters);

  World world_;
  Evolver evolver_;
  std::int64_t longest_period_ = 0;
  /// Keyed by the bytes of the cells. Ash is mostly the same few shapes, over and over.
  absl::flat_hash_map<std::string, std::shared_ptr<const PeriodicShape>> known_;
  /// Keyed by the image of an IsolatedShape. The value is null unless it is one periodic chain.
  absl::flat_hash_map<std::uint64_t, std::shared_ptr<const PeriodicShape>> small_shapes_;
  std::size_t known_cells_ = 0;
  std::string key_;
};

}  // namespace vivace::detail::inline objects
