#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <utility>

#include "pattern/combiner.hpp"
#include "pattern/cutter.hpp"
#include "pattern/tree_algebra.hpp"
#include "pattern/tree_writer.hpp"

namespace vivace::detail::inline pattern {
namespace {

// A store has room for a quarter more, and a tree brings about as many new squares as it has.
constexpr std::size_t least_host_ratio = 8;

// The Reader of a Quadtree. It copies a square into the writer's store when that is first needed.
class Importer {
 public:
  Importer(const Quadtree& tree, TreeWriter& writer) : tree_(tree), writer_(writer) {}

  [[nodiscard]] Children children(NodeId id) const { return tree_.children(id); }
  [[nodiscard]] const Leaf& leaf(NodeId id) const { return tree_.leaf(id); }

  [[nodiscard]] bool shares_square(NodeId id, const Importer& other) const {
    return tree_.shares_store_with(other.tree_) && !Quadtree::is_padding(id);
  }

  NodeId imported(NodeId id) {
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
    std::ranges::transform(children, children.begin(),
                           [&](NodeId child) { return imported(child); });
    return writer_.add(children);
  }

  const Quadtree& tree_;
  TreeWriter& writer_;
  absl::flat_hash_map<NodeId, NodeId> known_;
};

}  // namespace

Quadtree combined(const Quadtree& first, const Quadtree& second, Operation operation, Task& task) {
  const Kept kept(operation);
  if (first.empty() || second.empty()) {
    return kept.first && second.empty() ? first : kept.second ? second : Quadtree();
  }
  const auto write = [&](TreeWriter& writer) {
    Importer first_reader(first, writer);
    Importer second_reader(second, writer);
    const int level = std::max(first.level(), second.level());
    return writer.finish(level, Combiner(first_reader, second_reader, kept, writer)
                                    .combine(first.quarters(level), second.quarters(level)));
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

Quadtree cropped(const Quadtree& tree, const Bounds& region, Task& task) {
  const std::optional<Bounds> live = tree.bounds();
  const std::optional<Bounds> area = live ? intersection(*live, region) : std::nullopt;
  if (!area || area == live) {
    return area ? tree : Quadtree();
  }
  TreeWriter writer(task);
  Importer reader(tree, writer);
  const auto crop_leaf = [&](NodeId id, const Box& inside) {
    return writer.add(cells_within(tree.leaf(id), inside));
  };
  const Bounds from_center{area->x, area->y - root_center_y, area->width, area->height};
  const NodeId root = Cutter(reader, writer, crop_leaf).run(tree.level(), tree.root(), from_center);
  return writer.finish(tree.level(), writer.squares().children(root));
}

}  // namespace vivace::detail::inline pattern
