#include "pattern/tree_writer.hpp"

#include <utility>

namespace vivace::detail::inline pattern {

TreeWriter::TreeWriter(Task& task)
    : store_(std::make_shared<Quadtree::Store>()), is_shared_(false), task_(task) {}

TreeWriter::TreeWriter(std::shared_ptr<Quadtree::Store> claimed, Task& task)
    : store_(std::move(claimed)),
      is_shared_(true),
      task_(task),
      inherited_bytes_(store_->squares.bytes()) {}

TreeWriter::~TreeWriter() {
  if (is_shared_) {
    store_->has_writer = false;
  }
}

std::optional<Quadtree> TreeWriter::extend(const Quadtree& tree, Task& task,
                                           absl::FunctionRef<Quadtree(TreeWriter&)> write) {
  if (tree.store_->has_writer.exchange(true)) {
    return std::nullopt;
  }
  TreeWriter writer(tree.store_, task);
  try {
    writer.check();
    writer.store_->squares.rehash([&] { writer.check(); });
    return write(writer);
  } catch (const StoreIsFull&) {
    return std::nullopt;
  }
}

void TreeWriter::check() {
  if (is_shared_ && !squares().has_room()) {
    throw StoreIsFull();
  }
  if (squares().bytes() > SquareStore<PlainNode>::max_bytes) {
    throw_out_of_memory(SquareStore<PlainNode>::max_bytes);
  }
  task_.check(squares().bytes() - inherited_bytes_ + memo_bytes_);
}

NodeId TreeWriter::add(const Leaf& leaf) {
  check();
  return store_->squares.intern(leaf);
}

NodeId TreeWriter::add(const Children& children) {
  check();
  return store_->squares.intern(children);
}

std::vector<NodeId> TreeWriter::adopt(PageArray<Leaf> leaves) {
  return store_->squares.adopt(std::move(leaves));
}

Quadtree TreeWriter::finish(int level, Children quarters) {
  if (quarters == Children{}) {
    return {};
  }
  level = shrink_to_cells(squares(), level, quarters);
  require_tree_level(level);
  const NodeId root = add(quarters);
  if (!is_shared_) {
    store_->squares.seal();
  }
  return {store_, level, root};
}

}  // namespace vivace::detail::inline pattern
