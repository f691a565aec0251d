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

#include "analysis/evolver.hpp"

namespace vivace::detail {

/// A range of coordinates, with both ends.
struct Interval {
  double least;
  double most;
};

/// What is known of a periodic shape, whose first phase has its corner at (0, 0).
struct Periodic {
  Cycle cycle;
  /// Cells a generation.
  double speed_x = 0;
  double speed_y = 0;
  /// A box that holds every phase when it moves at that speed.
  Interval columns{};
  Interval rows{};
  /// The objects that it consists of.
  std::vector<std::string> codes{};

  [[nodiscard]] bool moves() const { return cycle.shift != Cell{}; }
};

struct Cluster {
  Cell corner;
  std::shared_ptr<const Periodic> periodic;

  /// Appends the cells as they are `time` generations later, or earlier.
  void add_cells(std::int64_t time, Cells& cells) const {
    periodic->cycle.add_cells(time, corner, cells);
  }
};

class Separator {
 public:
  Separator(const World& world, std::size_t memory_bytes);

  /// Nothing if there is no proof with periods up to `longest_period`.
  [[nodiscard]] std::optional<std::vector<Cluster>> separate(const Evolver& evolver,
                                                             std::int64_t longest_period,
                                                             Interrupt interrupted);

  /// Some cells, alone. `periodic` is null unless they recur within `longest_period`.
  [[nodiscard]] Cluster classify(const Cells& cells, std::int64_t longest_period,
                                 Interrupt interrupted);

 private:
  [[nodiscard]] Cluster classify(const Cells& cells);
  const std::shared_ptr<const Periodic>& common_object(std::uint64_t image);
  std::optional<std::vector<Cluster>> classify_quickly(const Plane& plane);
  std::optional<std::vector<Cluster>> classify_all(std::vector<Cells> groups);
  std::optional<std::vector<Cluster>> merge(const std::vector<Cluster>& parts,
                                            const std::vector<int>& labels);
  bool explain_with_neighbors(std::size_t index, std::vector<Cells>& groups,
                              std::vector<Cluster>& clusters);

  World world_;
  Evolver evolver_;
  std::int64_t longest_period_ = 0;
  const Interrupt* interrupted_ = nullptr;
  /// By the bytes of the shape. Ash is mostly the same few shapes, over and over.
  absl::flat_hash_map<std::string, std::shared_ptr<const Periodic>> known_;
  /// By the image of an islet: what it is, if it is one chain and periodic, and otherwise null.
  absl::flat_hash_map<std::uint64_t, std::shared_ptr<const Periodic>> common_;
  std::size_t known_cells_ = 0;
  std::string key_;
};

}  // namespace vivace::detail
