#include "engine/hashlife/garbage_collection.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <mutex>
#include <utility>

namespace vivace::detail::engine::hashlife {
namespace {

// The highest staleness of a result. A node with no result is rated one higher.
constexpr std::uint8_t stalest = 35;

// Epochs wrap around, so older results are taken to be of this age.
constexpr std::uint8_t most_age = 200;

// Prefetching this far ahead keeps the processor's queue of cache misses full.
constexpr std::size_t mark_lookahead = 16;

// Counts the set bits. Baseline x86-64 has no instruction for that, and the compiler's library call
// takes twice as long as this.
NodeId ones_in(std::uint64_t word) {
  word -= word >> 1U & 0x5555555555555555;
  word = (word & 0x3333333333333333) + (word >> 2U & 0x3333333333333333);
  return static_cast<NodeId>(((word + (word >> 4U)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >>
                             56U);
}

// The index of the last byte that is `value`, or 0 if none is. `memchr` skips whole blocks quickly.
std::size_t last_place_of(int value, std::span<const std::uint8_t> bytes) {
  constexpr std::size_t block = 64;
  std::size_t end = bytes.size();
  while (end > block && std::memchr(&bytes[end - block], value, block) == nullptr) {
    end -= block;
  }
  while (end > 1 && bytes[end - 1] != value) {
    --end;
  }
  return std::max<std::size_t>(end, 1) - 1;
}

std::size_t bytes_of(std::size_t nodes, std::size_t leaves) {
  constexpr std::size_t slots = 2 * sizeof(std::uint32_t);
  return nodes * (sizeof(MemoNode) + slots) + leaves * (sizeof(Leaf) + slots);
}

// Staleness is about 2 log2(age / uses^3) plus a constant, where age is the epochs since the last
// use. When memory is tight, that can halve the repeated tasks compared with age alone. Weighing a
// result's level or its work adds little, and preferring the results that cost only one node is
// slower. No choice can do much with a quarter of the memory that a run would fill: even with
// foresight, 12% to 24% of all results must be held at once.
std::uint8_t staleness_of(Memo memo, std::uint8_t now) {
  constexpr std::array<std::uint8_t, Memo::most_uses + 1> for_uses{18, 12, 8, 6, 4, 2, 1, 0};
  const unsigned age = static_cast<std::uint8_t>(now - memo.epoch) + 1U;
  return for_uses[memo.uses] + std::bit_width(age * age);
}

// Slides some entries from `start` on, and returns the index at which it stopped. Threads can share
// a range of entries only if it is no longer than the gap before it. Otherwise one thread would
// overwrite entries that another has yet to move.
template <class Entry>
std::size_t slide(SharedTable<Entry>& table, const MarkBits& marks, std::size_t start,
                  Workers& workers) {
  const auto move = [&](std::size_t first, std::size_t end, Sharing /*sharing*/) {
    NodeId place = marks.rank(start + first);
    for (std::size_t index = start + first; index < start + end; ++index) {
      if (marks.has(index)) {
        table[place++] = table[index];
      }
    }
  };
  const std::size_t most = std::min(table.size() - start, squares_per_poll(workers));
  const std::size_t gap = start - marks.rank(start);
  if (gap < most / 4) {
    move(0, most / 4, {});
    return start + most / 4;
  }
  const std::size_t count = std::clamp<std::size_t>(gap, 1, most);
  share_pass(workers, count, move);
  return start + count;
}

}  // namespace

bool MarkBits::add(NodeId index, Sharing sharing) {
  const std::uint64_t bit = std::uint64_t{1} << index % 64;
  for (std::uint64_t& word = words_[index / 64];;) {
    const std::uint64_t seen = Sharing::load(word);
    if ((seen & bit) != 0 || sharing.replace(word, seen, seen | bit)) {
      return (seen & bit) == 0;
    }
  }
}

void MarkBits::number() {
  before_.resize(words_.size());
  for (std::size_t word = 1; word < words_.size(); ++word) {
    before_[word] = before_[word - 1] + std::popcount(words_[word - 1]);
  }
}

NodeId MarkBits::rank(NodeId index) const {
  const std::uint64_t below = (std::uint64_t{1} << index % 64) - 1;
  return before_[index / 64] + ones_in(words_[index / 64] & below);
}

GarbageCollection::GarbageCollection(NodeStore& store, std::vector<NodeId*> roots,
                                     std::size_t wanted_bytes)
    : store_(store),
      roots_(std::move(roots)),
      wanted_bytes_(wanted_bytes),
      id_limit_(store.id_limit()),
      nodes_(store.nodes_.size()),
      leaves_(store.leaves_.size()),
      cursor_(store.nodes_.size()) {
  store_.drop_slots();  // Their memory serves for the marks.
  staleness_.leave_room(store.nodes_.size());
  for (const NodeId* root : roots_) {
    mark(*root);
  }
}

void GarbageCollection::resume(Workers& workers, Task& task) {
  for (; phase_ != Phase::done; task.poll()) {
    if (phase_ == Phase::mark) {
      mark_some(workers);
    } else if (phase_ == Phase::slide) {
      slide_some(workers);
    } else {
      renumber_some(workers);
    }
  }
}

void GarbageCollection::mark(NodeId id) {
  if (is_leaf(id)) {
    leaves_.count += leaves_.marks.add(id & ~leaf_flag, {}) ? 1 : 0;
  } else if (nodes_.marks.add(id, {})) {
    ++nodes_.count;
    frontier_.push_back(id);
  }
}

std::size_t GarbageCollection::marked_bytes() const {
  return bytes_of(nodes_.count, leaves_.count);
}

void GarbageCollection::mark_some(Workers& workers) {
  if (!frontier_.empty()) {
    mark_children(workers);
  } else if (marked_bytes() >= wanted_bytes_ || marking_ > stalest) {
    staleness_ = {};
    nodes_.marks.number();
    leaves_.marks.number();
    phase_ = Phase::slide;
  } else if (staleness_.size() < store_.nodes_.size()) {
    rate_results(workers);
  } else {
    mark_fresh_results();
  }
}

void GarbageCollection::mark_children(Workers& workers) {
  const std::size_t count = std::min(frontier_.size(), squares_per_poll(workers) / 4);
  const std::vector<NodeId> parents(frontier_.end() - count, frontier_.end());
  frontier_.resize(frontier_.size() - count);
  std::mutex totals;
  share_pass(workers, count, [&](std::size_t first, std::size_t end, Sharing sharing) {
    std::vector<NodeId> found;
    std::size_t leaves = 0;
    for (std::size_t index = first; index < end; ++index) {
      store_.prefetch_node(parents[std::min(index + mark_lookahead, end - 1)]);
      for (const NodeId child : store_.children(parents[index])) {
        if (is_leaf(child)) {
          leaves += leaves_.marks.add(child & ~leaf_flag, sharing) ? 1 : 0;
        } else if (nodes_.marks.add(child, sharing)) {
          found.push_back(child);
        }
      }
    }
    const std::scoped_lock lock(totals);
    frontier_.insert(frontier_.end(), found.begin(), found.end());
    nodes_.count += found.size();
    leaves_.count += leaves;
  });
}

void GarbageCollection::rate_results(Workers& workers) {
  const std::size_t start = staleness_.size();
  const std::size_t count = std::min(store_.nodes_.size() - start, squares_per_poll(workers));
  share_pass(workers, count, [&](std::size_t first, std::size_t end, Sharing /*sharing*/) {
    for (std::size_t id = start + first; id < start + end; ++id) {
      const Memo memo = Memo::of(store_.nodes_[id].memo);
      staleness_[id] = memo.has_result() ? staleness_of(memo, store_.epoch()) : stalest + 1;
    }
  });
  staleness_.set_size(start + count);
}

// Marks only a few results at a time, so that their descendants do not go far over `wanted_bytes_`.
void GarbageCollection::mark_fresh_results() {
  const std::size_t most = std::min<std::size_t>(wanted_bytes_ / 16 / 1024 + 1, 1U << 16U);
  std::vector<NodeId> found;
  while (found.size() < most && cursor_ > 0) {
    cursor_ = last_place_of(marking_, staleness_.span().first(cursor_));
    found.push_back(cursor_);
    store_.prefetch_node(cursor_);
  }
  for (const NodeId id : found) {
    mark(id);
    mark(Memo::of(store_.node(id).memo).value);
  }
  if (cursor_ == 0) {
    ++marking_;
    cursor_ = staleness_.size();
  }
}

void GarbageCollection::slide_some(Workers& workers) {
  if (leaves_.slid < store_.leaves_.size()) {
    leaves_.slid = slide(store_.leaves_, leaves_.marks, leaves_.slid, workers);
  } else if (nodes_.slid < store_.nodes_.size()) {
    nodes_.slid = slide(store_.nodes_, nodes_.marks, nodes_.slid, workers);
  } else {
    store_.leaves_.truncate(leaves_.count);
    store_.nodes_.truncate(nodes_.count);
    for (NodeId* root : roots_) {
      *root = new_id(*root);
    }
    phase_ = Phase::renumber;
  }
}

void GarbageCollection::renumber_some(Workers& workers) {
  const std::size_t count = std::min(nodes_.count - renumbered_, squares_per_poll(workers));
  share_pass(workers, count, [&](std::size_t first, std::size_t end, Sharing /*sharing*/) {
    for (std::size_t id = renumbered_ + first; id < renumbered_ + end; ++id) {
      MemoNode& node = store_.nodes_[id];
      node.children = new_ids(node.children);
      if (Memo memo = Memo::of(node.memo); memo.has_result()) {
        const bool is_kept = survives(memo.value);
        memo.value = new_id(memo.value);
        memo.epoch = store_.epoch() - std::min<std::uint8_t>(store_.epoch() - memo.epoch, most_age);
        node.memo = is_kept ? memo.word() : 0;
      }
    }
  });
  renumbered_ += count;
  if (renumbered_ == nodes_.count) {
    phase_ = Phase::done;
  }
}

bool GarbageCollection::survives(NodeId id) const {
  return (is_leaf(id) ? leaves_ : nodes_).marks.has(id & ~leaf_flag);
}

NodeId GarbageCollection::new_id(NodeId id) const {
  return (is_leaf(id) ? leaves_ : nodes_).marks.rank(id & ~leaf_flag) | (id & leaf_flag);
}

Children GarbageCollection::new_ids(Children children) const {
  for (NodeId& child : children) {
    child = new_id(child);
  }
  return children;
}

Children GarbageCollection::children(NodeId id) const {
  if (phase_ <= Phase::slide) {
    return store_.children(nodes_.place_of(id));
  }
  return id < renumbered_ ? store_.children(id) : new_ids(store_.children(id));
}

const Leaf& GarbageCollection::leaf(NodeId id) const {
  return store_.leaf(phase_ <= Phase::slide ? leaves_.place_of(id & ~leaf_flag) : id);
}

}  // namespace vivace::detail::engine::hashlife
