// HashLife's squares: a SquareStore that threads share, in which each node remembers one result.
//
// A node is 24 bytes: the ids of its four children, and then a Memo, which holds its result. So the
// cache miss that finds a node also fetches its result. Finding nodes takes 30% to 50% of
// HashLife's time, most of it in such misses, and the tasks' own bookkeeping takes 30% to 40%. The
// vector code that steps the cells takes only 1% to 12%.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <span>

#include "engine/hashlife/shared_table.hpp"
#include "pattern/square_store.hpp"
#include "support/task.hpp"

namespace vivace::detail::engine::hashlife {

/// A node's result, the step that it is for, and a record of its use. It is read and written as one
/// word.
struct Memo {
  /// The values of `tag`. Each kind of short result has its own tag above `full`.
  static constexpr std::uint16_t unknown = 0;
  static constexpr std::uint16_t pending = 1;
  static constexpr std::uint16_t full = 2;

  static constexpr std::uint8_t most_uses = 7;

  /// The result's NodeId. While the result is pending, it is the first link of the list of waiting
  /// tasks.
  std::uint32_t value = 0;
  std::uint16_t tag = unknown;
  /// The store's epoch when the result was last used.
  std::uint8_t epoch = 0;
  /// The number of epochs in which the result was used again, up to `most_uses`.
  std::uint8_t uses = 0;

  /// The bits of a word from here up are the tag and the epoch.
  static constexpr unsigned stamp_shift = 40;

  [[nodiscard]] static Memo of(std::uint64_t word) {
    return {static_cast<std::uint32_t>(word), static_cast<std::uint16_t>(word >> stamp_shift),
            static_cast<std::uint8_t>(word >> 56U), static_cast<std::uint8_t>(word >> 32U)};
  }
  [[nodiscard]] std::uint64_t word() const {
    return value | std::uint64_t{uses} << 32U | std::uint64_t{tag} << stamp_shift |
           std::uint64_t{epoch} << 56U;
  }
  [[nodiscard]] Memo used_in(std::uint8_t now) const {
    return {value, tag, now, static_cast<std::uint8_t>(uses + (uses < most_uses ? 1 : 0))};
  }
  [[nodiscard]] bool has_result() const { return tag >= full; }
};

struct MemoNode : PlainNode {
  std::uint64_t memo = 0;
};

static_assert(sizeof(MemoNode) == 24);

/// A square that is centred on the origin, as a Quadtree's root is. Its side is 2^level.
struct Square {
  int level = leaf_level + 1;
  NodeId id = 0;

  friend bool operator==(const Square&, const Square&) = default;
};

/// Thrown within HashLife when the store has outgrown its memory. The engine catches it.
struct OutOfRoom {};

/// Splits a pass over `count` squares among threads, if it is long enough to repay them.
void share_pass(Workers& workers, std::size_t count,
                absl::FunctionRef<void(std::size_t first, std::size_t end, Sharing sharing)> task);

/// How many squares such a pass may take between two polls.
std::size_t squares_per_poll(const Workers& workers);

class NodeStore : public SquareStore<MemoNode, SharedTable> {
 public:
  static constexpr std::size_t max_together = SharedTable<MemoNode>::max_together;

  /// What one thread needs in order to add squares.
  struct Writer {
    Sharing sharing;
    SharedTable<MemoNode>::Chunk nodes;
    SharedTable<Leaf>::Chunk leaves;
  };

  /// Adding a square may invalidate these references, except between `open` and `close`.
  [[nodiscard]] MemoNode& node(NodeId id) { return nodes_[id]; }
  [[nodiscard]] const MemoNode& node(NodeId id) const { return nodes_[id]; }

  void prefetch_node(NodeId id) const { nodes_.prefetch(id); }
  void prefetch_leaf(NodeId id) const { leaves_.prefetch(id & ~leaf_flag); }

  /// Every id is less than this, once its `leaf_flag` is removed.
  [[nodiscard]] std::size_t id_limit() const { return std::max(nodes_.size(), leaves_.size()); }

  /// A clock that ticks as the store grows, and wraps around. A collection uses it to tell how
  /// recently a result was used.
  [[nodiscard]] std::uint8_t epoch() const { return epoch_; }

  /// Makes room for `writers` threads, each of which may add `together` nodes or leaves between two
  /// calls of `is_quota_used`. Returns false if that needs more than `most_bytes`. If `task` stops
  /// this call, squares can be read but not added until a later call has returned true.
  bool reserve(std::size_t most_bytes, int writers, std::size_t together, Workers& workers,
               Task& task);

  /// Between `open` and `close`, squares may be added only through a Writer.
  void open();
  void close();
  [[nodiscard]] bool is_quota_used() const {
    return nodes_.is_quota_used() || leaves_.is_quota_used();
  }

  /// Nodes to intern together, which is several times faster than one by one.
  struct Requests {
    std::array<PlainNode, max_together> keys;
    std::array<std::uint32_t, max_together> hashes;
    std::array<NodeId*, max_together> places;
  };

  /// Fills a Requests. It is meant to be a local variable, so that it stays in registers.
  class Requester {
   public:
    Requester(const NodeStore& store, Requests& requests)
        : hasher_(store.nodes_.hasher()), requests_(requests) {}

    /// `intern_all` will put the node's id in `place`. About a third of the nodes are empty, and
    /// those are left out without a branch.
    [[gnu::always_inline]] void add(const Children& children, NodeId& place) {
      // From registers, since a wide load of several narrow stores would stall.
      const std::array words{children[0] | std::uint64_t{children[1]} << 32U,
                             children[2] | std::uint64_t{children[3]} << 32U};
      const auto key = std::bit_cast<PlainNode>(words);
      requests_.keys[count_] = key;
      requests_.hashes[count_] = hasher_(key);
      requests_.places[count_] = &place;
      place = 0;
      count_ += std::size_t{(words[0] | words[1]) != 0};
    }

    [[nodiscard]] std::size_t count() const { return count_; }

   private:
    SharedTable<MemoNode>::Hasher hasher_;
    Requests& requests_;
    std::size_t count_ = 0;
  };

  void intern_all(const Requests& requests, std::size_t count, Writer& writer);
  void intern_all(std::span<const Leaf> leaves, NodeId* ids, Writer& writer);
  NodeId intern_one(const Children& children, Writer& writer);

  /// Frees the hash slots, which only adding needs. The next `reserve` rebuilds them.
  void drop_slots();

 private:
  friend class GarbageCollection;

  /// How much a table may grow while it is open: see `SharedTable::open`.
  struct Quota {
    std::size_t count = 0;
    std::size_t spare = 0;
    std::size_t chunk_size = 0;
    /// How many slots the table had before `drop_slots`.
    std::size_t old_slots = 0;
  };

  template <class Entry>
  bool set_quota(SharedTable<Entry>& table, Quota& quota, std::size_t most_bytes, int writers,
                 std::size_t together, Workers& workers);

  Quota node_quota_;
  Quota leaf_quota_;
  std::uint8_t epoch_ = 0;
  std::size_t bytes_at_epoch_ = 0;
};

}  // namespace vivace::detail::engine::hashlife
