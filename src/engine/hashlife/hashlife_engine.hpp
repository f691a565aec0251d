// HashLife: a quadtree in a store of its own (node_store.hpp), centred as a Pattern's is, in which
// each node remembers its result (task.hpp).
//
// A run is a series of steps (pace.hpp). Each frames the root as its grid requires (surface.hpp),
// and finds that square's result in short bursts on any number of threads (solver.hpp). When the
// store is full it is collected (collection.hpp). A stop leaves the step, or the collection, where
// it is, and the next call goes on from there. Cells with states are as in state_squares.hpp.
#pragma once

#include <memory>
#include <optional>

#include "engine/engine.hpp"
#include "engine/hashlife/collection.hpp"
#include "engine/hashlife/pace.hpp"
#include "engine/hashlife/solver.hpp"
#include "engine/hashlife/surface.hpp"
#include "engine/policy.hpp"

namespace vivace::detail {

class HashLifeEngine final : public EngineBase {
 public:
  HashLifeEngine(const CellSet& cells, const Integer& generation, const EngineSetup& setup,
                 Clock clock = steady_seconds);

  void advance_to(const Integer& target, Task& task) override;
  [[nodiscard]] double generations_in_hand() const override;
  [[nodiscard]] CellSet cells() override;
  [[nodiscard]] Integer population() override;
  bool make_room(std::size_t bytes, Task& task) override;

  /// Replaces the root with `change(editor, root)`, unless `task` stops first.
  void edit(absl::FunctionRef<Square(SquareEditor&, Square)> change, Task& task);

  /// Leaves this much of the memory limit to the caller, from now on.
  void set_aside(std::size_t bytes) { set_aside_bytes_ = bytes; }

  /// Lets tests prove that they reach the rare paths.
  struct Statistics {
    Work work;
    int shared_bursts = 0;
    int collections = 0;
    int stopped_collections = 0;
    int overdue_steps = 0;
  };

  [[nodiscard]] Statistics statistics() const;

 private:
  struct Step {
    Integer generations;
    Pace::Cost cost;
  };

  /// An earlier state of a torus, for Brent's method of finding its period.
  struct Landmark {
    Square root;
    Integer generation;
    std::uint64_t steps_left = 1;
    std::uint64_t patience = 1;
  };

  void take_step(const Integer& remaining, Task& task);
  void begin_step(const Integer& generations, Task& task);
  [[nodiscard]] std::optional<Square> run_burst(Step& step);
  void end_step(Square result, Task& task);
  void abandon_step();
  void look_for_period();
  [[nodiscard]] SquareEditor step_editor(Task& task);
  void make_way(Task& task);
  void collect(std::size_t wanted_bytes, Task& task);
  void finish_collection(Task& task);
  void make_room_for_snapshot();
  [[nodiscard]] std::size_t snapshot_bytes(const auto& squares, Square root, Task& task) const;
  [[nodiscard]] std::size_t store_limit() const;

  /// Calls `read(squares)`, which has `children` and `leaf`.
  auto with_squares(auto&& read) const { return collection_ ? read(*collection_) : read(store_); }

  bool alternates_;
  /// The side of a cell in bits, and the layers of a snapshot.
  int scale_;
  int layers_;
  std::size_t memory_bytes_;
  std::size_t set_aside_bytes_ = 0;
  Clock clock_;
  Surface surface_;
  Workers workers_;
  NodeStore store_;
  Solver solver_;
  Pace pace_;
  Square root_;
  std::optional<Step> step_;
  std::unique_ptr<Collection> collection_;
  std::size_t surviving_bytes_ = 0;
  bool has_failed_ = false;

  /// What a snapshot took when the solver had done that many tasks.
  std::size_t snapshot_bytes_ = 0;
  std::uint64_t tasks_at_snapshot_ = 0;

  Landmark landmark_;
  /// A multiple of the torus's period, or 0.
  Integer period_;
  Statistics statistics_;
};

}  // namespace vivace::detail
