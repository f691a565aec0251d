// HashLife, for the infinite plane: a quadtree in a store of its own (NodeStore), centred as a
// Pattern's is, in which each node remembers its result.
//
// The result of a node of level k is its middle square, up to 2^(k-2) generations later. At level
// 6 the vector kernel computes it from four leaves. Above that, nine overlapping squares of half
// the side give nine results; those join into four squares, whose results make up the answer. In a
// step shorter than 2^(k-2), the four give their middles instead, and the answer is a short result,
// which only lasts until the step changes. Full results last for ever.
//
// Nearly all of the time goes to cache misses in the store. So the recursion takes a batch of nodes
// through each stage together, and their misses overlap.
//
// A run is a series of steps, each a power of two or under 16. They start short and double, so
// that a stop, which abandons the step in hand, loses only a part of the run.
#pragma once

#include <array>
#include <chrono>
#include <span>
#include <vector>

#include "engine/engine.hpp"
#include "engine/hashlife/node_store.hpp"
#include "kernel/kernels.hpp"

namespace vivace::detail {

class HashLifeEngine final : public EngineBase {
 public:
  HashLifeEngine(const CellSet& cells, const Integer& generation, const EngineSetup& setup);

  void advance_to(const Integer& target, Interrupt interrupted) override;
  [[nodiscard]] CellSet cells() override;
  [[nodiscard]] Integer population() override;
  bool make_room(std::size_t bytes) override;

  /// Lets tests prove that they reach the rare paths.
  struct Statistics {
    int collections = 0;
    int stopped_collections = 0;
    int stopped_rehashes = 0;
  };

  [[nodiscard]] const Statistics& statistics() const { return statistics_; }

 private:
  /// Larger batches measured no faster.
  static constexpr std::size_t max_batch = NodeStore::max_interned / 5;

  struct Stopped {};
  struct OutOfRoom {};

  [[nodiscard]] Integer next_step(Integer remaining) const;
  void adjust_longest_step(const Integer& step, std::chrono::duration<double> time);
  void take_step(const Integer& generations);
  void set_step(const Integer& generations);
  [[nodiscard]] NodeId padded(NodeId id);
  [[nodiscard]] NodeId middle(int level, const Children& quarters);
  void step_leaves(const Children& leaves, int generations, Leaf& next) const;
  void resolve(int level, std::span<NodeId> ids);
  void compute(int level, std::span<NodeId> batch);
  void compute_leaves(std::span<const NodeId> batch, NodeId* answers);
  void compute_nodes(int level, std::span<const NodeId> batch, NodeId* answers);
  void make_nine(std::span<const NodeId> batch, NodeId* parts);
  [[nodiscard]] std::span<NodeId> push(std::size_t count);
  void safepoint(std::size_t work);
  void count_work(std::size_t work, int* stops = nullptr);
  void rehash();
  void make_room_for_snapshot();
  bool collect(std::size_t most_bytes, NodeStore::Poll poll);

  [[nodiscard]] NodeId& root() { return roots_.front(); }

  CompiledRule rule_;
  const Kernels* kernels_ = &kernels();
  std::size_t memory_bytes_;
  NodeStore store_;
  /// A stack of every id that the work in hand needs, where a collection can find and renumber
  /// them. The root is at the bottom. The stack does not move during a step.
  std::vector<NodeId> roots_;
  std::size_t batch_size_;
  std::array<Children, NodeStore::max_interned> keys_{};
  std::array<Leaf, max_batch> leaves_{};
  int level_ = min_root_level;

  // The present step, to which the short results belong.
  Integer step_;
  int step_parity_ = 0;
  int highest_full_level_ = 0;
  int base_generations_ = 0;

  Integer longest_step_;
  std::chrono::duration<double> time_spent_{};
  const Interrupt* interrupted_ = nullptr;
  std::size_t work_since_interrupt_ = 0;
  Statistics statistics_;
  bool collection_was_stopped_ = false;
};

}  // namespace vivace::detail
