#include "engine/hashlife/node_store.hpp"

#include <utility>

namespace vivace::detail {
namespace {

// A set of indices that always holds 0, and can number its members in order.
class Marks {
 public:
  explicit Marks(std::size_t size) : words_(size / 64 + 1) { add(0); }

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] bool has(NodeId index) const {
    return (words_[index / 64] >> index % 64 & 1U) != 0;
  }

  // Returns whether it is new.
  bool add(NodeId index) {
    if (has(index)) {
      return false;
    }
    words_[index / 64] |= std::uint64_t{1} << index % 64;
    ++count_;
    return true;
  }

  // Call this once, after the last `add` and before `rank`.
  void number() {
    before_.reserve(words_.size());
    NodeId total = 0;
    for (const std::uint64_t word : words_) {
      before_.push_back(total);
      total += std::popcount(word);
    }
  }

  [[nodiscard]] NodeId rank(NodeId index) const {
    return before_[index / 64] + std::popcount(words_[index / 64] & low_bits(index % 64));
  }

 private:
  std::vector<std::uint64_t> words_;
  std::vector<NodeId> before_;
  std::size_t count_ = 0;
};

void carry_on() {}

}  // namespace

class NodeStore::Survivors {
 public:
  Survivors(const NodeStore& store, bool with_results, Poll poll = carry_on)
      : nodes(store.nodes_.size()),
        leaves(store.leaves_.size()),
        store_(store),
        with_results_(with_results),
        poll_(poll) {}

  // Children and results are a level lower, which bounds the recursion.
  void add(NodeId id) {
    if (is_leaf(id)) {
      leaves.add(id & ~leaf_flag);
    } else if (nodes.add(id)) {
      if (nodes.count() % 64 == 0) {
        poll_();
      }
      const MemoNode& node = store_.node(id);
      for (const NodeId child : node.children) {
        add(child);
      }
      for (const NodeId result : {node.full_result, node.short_result}) {
        if (with_results_ && result != unknown) {
          add(result);
        }
      }
    }
  }

  [[nodiscard]] std::size_t bytes() const {
    return nodes.count() * InternTable<MemoNode>::bytes_per_entry +
           leaves.count() * InternTable<Leaf>::bytes_per_entry;
  }

  void number() {
    nodes.number();
    leaves.number();
  }

  // The id after sliding down, or `unknown` for what does not survive.
  [[nodiscard]] NodeId new_id(NodeId id) const {
    const Marks& marks = is_leaf(id) ? leaves : nodes;
    const NodeId index = id & ~leaf_flag;
    return id != unknown && marks.has(index) ? marks.rank(index) | (id & leaf_flag) : unknown;
  }

  Marks nodes;
  Marks leaves;

 private:
  const NodeStore& store_;
  bool with_results_;
  Poll poll_;
};

void NodeStore::set_short_result(NodeId id, NodeId result) {
  shortened_.push_back(id);
  node(id).short_result = result;
}

void NodeStore::forget_short_results() {
  for (const NodeId id : shortened_) {
    node(id).short_result = unknown;
  }
  shortened_.clear();
}

std::size_t NodeStore::bytes_below(NodeId root) const {
  Survivors survivors(*this, false);
  survivors.add(root);
  return survivors.bytes();
}

bool NodeStore::collect(std::span<NodeId> roots, Keep keep, std::size_t most_bytes, Poll poll) {
  Survivors survivors(*this, keep != Keep::nothing, poll);
  for (const NodeId root : roots) {
    survivors.add(root);
  }
  // No root leads to the overlapping squares that a result was built from, yet the work that
  // follows is likely to meet the youngest of them again.
  for (auto id = static_cast<NodeId>(nodes_.size() - 1);
       keep == Keep::results_and_recent_work && id > 0 && survivors.bytes() < most_bytes / 4 * 3;
       --id) {
    survivors.add(id);
  }
  if (survivors.bytes() > most_bytes) {
    return false;
  }
  survivors.number();
  NodeId kept = 1;
  for (NodeId index = 1; index < leaves_.size(); ++index) {
    if (survivors.leaves.has(index)) {
      leaves_[kept++] = leaves_[index];
    }
  }
  kept = 1;
  shortened_.clear();
  const auto new_id = [&](NodeId id) { return survivors.new_id(id); };
  for (NodeId id = 1; id < nodes_.size(); ++id) {
    if (survivors.nodes.has(id)) {
      const MemoNode old = nodes_[id];
      nodes_[kept] = {{}, new_id(old.full_result), new_id(old.short_result)};
      std::ranges::transform(old.children, nodes_[kept].children.begin(), new_id);
      if (nodes_[kept].short_result != unknown) {
        shortened_.push_back(kept);
      }
      ++kept;
    }
  }
  std::ranges::transform(roots, roots.begin(), new_id);
  leaves_.truncate(survivors.leaves.count());
  nodes_.truncate(survivors.nodes.count());
  return true;
}

}  // namespace vivace::detail
