#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "pattern/tree_algebra.hpp"
#include "pattern/tree_writer.hpp"

namespace vivace::detail {
namespace {

// A store has room for a quarter more, and a tree brings about as many new squares as it has.
constexpr std::size_t least_host_ratio = 8;

// Gives a tree's squares their ids in a writer's store.
class Importer {
 public:
  Importer(const Quadtree& tree, TreeWriter& writer) : tree_(tree), writer_(writer) {}

  NodeId operator()(NodeId id) {
    if (id == 0 || (writer_.extends(tree_) && !Quadtree::is_padding(id))) {
      return id;
    }
    if (const auto found = known_.find(id); found != known_.end()) {
      return found->second;
    }
    const NodeId copy = is_leaf(id) ? writer_.add(tree_.leaf(id)) : copy_node(id);
    writer_.count_entry_of(known_);
    return known_[id] = copy;
  }

 private:
  NodeId copy_node(NodeId id) {
    Children children = tree_.children(id);
    std::ranges::transform(children, children.begin(), std::ref(*this));
    return writer_.add(children);
  }

  const Quadtree& tree_;
  TreeWriter& writer_;
  absl::flat_hash_map<NodeId, NodeId> known_;
};

// Which cells an operation keeps: those of the first alone, of the second alone, and of both.
struct Kept {
  explicit Kept(Operation operation)
      : first(operation != Operation::bit_and),
        second(operation == Operation::bit_or || operation == Operation::bit_xor),
        both(operation == Operation::bit_or || operation == Operation::bit_and) {}

  [[nodiscard]] std::uint32_t operator()(std::uint32_t a, std::uint32_t b) const {
    return (first ? a & ~b : 0) | (second ? b & ~a : 0) | (both ? a & b : 0);
  }

  bool first;
  bool second;
  bool both;
};

class Combiner {
 public:
  Combiner(const Quadtree& first, const Quadtree& second, Kept kept, TreeWriter& writer)
      : first_(first),
        second_(second),
        kept_(kept),
        writer_(writer),
        import_first_(first, writer),
        import_second_(second, writer) {}

  Quadtree run() {
    const int level = std::max(first_.level(), second_.level());
    return writer_.finish(level, combine(first_.quarters(level), second_.quarters(level)));
  }

 private:
  Children combine(Children first, const Children& second) {
    for (int quarter = 0; quarter < 4; ++quarter) {
      first[quarter] = combine(first[quarter], second[quarter]);
    }
    return first;
  }

  NodeId combine(NodeId first, NodeId second) {
    if (second == 0) {
      return kept_.first ? import_first_(first) : 0;
    }
    if (first == 0) {
      return kept_.second ? import_second_(second) : 0;
    }
    if (first == second && first_.shares_store_with(second_) && !Quadtree::is_padding(first)) {
      return kept_.both ? import_first_(first) : 0;
    }
    const std::pair key(first, second);
    if (const auto found = known_.find(key); found != known_.end()) {
      return found->second;
    }
    const NodeId result =
        is_leaf(first) ? combine_leaves(first, second)
                       : writer_.add(combine(first_.children(first), second_.children(second)));
    writer_.count_entry_of(known_);
    return known_[key] = result;
  }

  // Not inlined, so that the leaf is not on the stack at every level of the recursion.
  [[gnu::noinline]] NodeId combine_leaves(NodeId first, NodeId second) {
    Leaf leaf;
    std::ranges::transform(first_.leaf(first).rows, second_.leaf(second).rows, leaf.rows.begin(),
                           kept_);
    return writer_.add(leaf);
  }

  const Quadtree& first_;
  const Quadtree& second_;
  Kept kept_;
  TreeWriter& writer_;
  Importer import_first_;
  Importer import_second_;
  absl::flat_hash_map<std::pair<NodeId, NodeId>, NodeId> known_;
};

// The square of side 2^level whose top-left cell is (x, y), with every cell alive.
Quadtree full_square(int level, const Integer& x, const Integer& y, Task& task) {
  TreeWriter writer(task);
  Leaf full;
  full.rows.fill(~std::uint32_t{0});
  NodeId id = writer.add(full);
  for (int reached = leaf_level; reached < level; ++reached) {
    id = writer.add(Children{id, id, id, id});
  }
  return translated(writer.finish(level + 1, {0, 0, 0, id}), x, y - root_center_y, task);
}

}  // namespace

Quadtree combined(const Quadtree& first, const Quadtree& second, Operation operation, Task& task) {
  const Kept kept(operation);
  if (first.empty() || second.empty()) {
    return kept.first && second.empty() ? first : kept.second ? second : Quadtree();
  }
  const auto write = [&](TreeWriter& writer) {
    return Combiner(first, second, kept, writer).run();
  };
  const bool first_hosts = kept.first && first.bytes() > least_host_ratio * second.bytes();
  const bool second_hosts = kept.second && second.bytes() > least_host_ratio * first.bytes();
  if (first_hosts || second_hosts) {
    if (auto result = TreeWriter::extend(first_hosts ? first : second, task, write)) {
      return std::move(*result);
    }
  }
  TreeWriter writer(task);
  return write(writer);
}

// A rectangle is where two squares overlap, which begin and end at its corners.
Quadtree cropped(const Quadtree& tree, const Bounds& region, Task& task) {
  const std::optional<Bounds> live = tree.bounds();
  const std::optional<Bounds> area = live ? intersection(*live, region) : std::nullopt;
  if (!area || area == live) {
    return area ? tree : Quadtree();
  }
  const int level = std::max({leaf_level, bit_length(area->width), bit_length(area->height)});
  const Integer side = power_of_two(level);
  const Quadtree rectangle = combined(
      full_square(level, area->x, area->y, task),
      full_square(level, area->x + area->width - side, area->y + area->height - side, task),
      Operation::bit_and, task);
  return combined(tree, rectangle, Operation::bit_and, task);
}

}  // namespace vivace::detail
