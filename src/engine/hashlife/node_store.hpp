// HashLife's squares: a SquareStore that threads share, whose nodes each remember one result.
//
// A node is 24 bytes: its children, and then its Memo, so that finding a node also fetches that.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <span>

#include "engine/hashlife/shared_table.hpp"
#include "pattern/square_store.hpp"
#include "support/task.hpp"

namespace vivace::detail {

/// A result, what step it is for, and how it has been used. It is read and written as one word.
struct Memo {
  /// The tags. Those above `full` are for the shorter steps, one each.
  static constexpr std::uint16_t unknown = 0;
  static constexpr std::uint16_t pending = 1;
  static constexpr std::uint16_t full = 2;

  static constexpr std::uint8_t most_uses = 7;

  /// A NodeId or, while the result is pending, the list of the tasks that wait for it.
  std::uint32_t value = 0;
  std::uint16_t tag = unknown;
  std::uint8_t epoch = 0;
  /// In how many later epochs it was used.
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

/// A square about the centre of the plane, as a Quadtree's root is.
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

  /// One thread's way into the store.
  struct Writer {
    Sharing sharing;
    SharedTable<MemoNode>::Lot nodes;
    SharedTable<Leaf>::Lot leaves;
  };

  /// Adding to the store moves what these refer to, unless it is open.
  [[nodiscard]] MemoNode& node(NodeId id) { return nodes_[id]; }
  [[nodiscard]] const MemoNode& node(NodeId id) const { return nodes_[id]; }

  void prefetch_node(NodeId id) const { nodes_.prefetch(id); }
  void prefetch_leaf(NodeId id) const { leaves_.prefetch(id & ~leaf_flag); }

  /// No id is as high as this, with its flag or without.
  [[nodiscard]] std::size_t id_limit() const { return std::max(nodes_.size(), leaves_.size()); }

  /// The clock by which a collection tells the results that are in use. It wraps around.
  [[nodiscard]] std::uint8_t epoch() const { return epoch_; }

  /// Gets ready for `writers` threads, each of which adds at most `together` nodes or leaves before
  /// it looks at `is_spent`. Returns false if the store is full at `most_bytes`. After `task` has
  /// thrown, squares can be read but not added until this has returned true.
  bool make_way(std::size_t most_bytes, int writers, std::size_t together, Workers& workers,
                Task& task);

  /// Between these two, only a Writer may add squares.
  void open();
  void close();
  [[nodiscard]] bool is_spent() const { return nodes_.is_spent() || leaves_.is_spent(); }

  /// Nodes to intern together, which is several times faster than one by one.
  struct Requests {
    std::array<PlainNode, max_together> keys;
    std::array<std::uint32_t, max_together> hashes;
    std::array<NodeId*, max_together> places;
  };

  /// Adds to the first `count` requests, and returns the new count. `intern_all` will put the id in
  /// `place`. About a third of the nodes are empty, and are left out without a branch.
  [[nodiscard]] std::size_t request(Requests& requests, std::size_t count, const Children& children,
                                    NodeId& place) const {
    const PlainNode key{children};
    requests.keys[count] = key;
    requests.hashes[count] = nodes_.announce(key);
    requests.places[count] = &place;
    place = 0;
    return count + std::size_t{!same_key(key, PlainNode{})};
  }

  void intern_all(const Requests& requests, std::size_t count, Writer& writer);
  void intern_all(std::span<const Leaf> leaves, NodeId* ids, Writer& writer);
  NodeId intern_one(const Children& children, Writer& writer);

  /// Frees what only adding needs, until the next `make_way`.
  void drop_slots();

 private:
  friend class Collection;

  /// What a table may take while it is open.
  struct Allowance {
    std::size_t count = 0;
    std::size_t spare = 0;
    std::size_t lot_size = 0;
    /// How many slots it had, before they were dropped.
    std::size_t old_slots = 0;
  };

  template <class Entry>
  bool allow(SharedTable<Entry>& table, Allowance& allowance, std::size_t most_bytes, int writers,
             std::size_t together);

  Allowance node_allowance_;
  Allowance leaf_allowance_;
  std::uint8_t epoch_ = 0;
  std::size_t bytes_at_epoch_ = 0;
};

}  // namespace vivace::detail
