#include "engine/hashlife/node_store.hpp"

#include <algorithm>
#include <bit>

#include "support/os/pages.hpp"

namespace vivace::detail::engine::hashlife {
namespace {

// A pass over this many squares takes about 40 microseconds, which repays waking a thread.
constexpr std::size_t least_shared_squares = 4096;

// A chunk as large as a huge page keeps threads from waiting for each other's page faults.
constexpr std::size_t largest_chunk_bytes = std::size_t{2} << 20U;

// The store fills in this many epochs. More would cost more writes, since a result is written once
// in each epoch that uses it.
constexpr std::size_t epochs_per_fill = 16;

// The threads share the page faults of new slots. More than the first 64 MiB would delay a stop.
template <class Entry>
void touch_slots(SharedTable<Entry>& table, Workers& workers) {
  constexpr std::size_t huge_page = os::huge_page_bytes / sizeof(std::uint32_t);
  const std::size_t count = std::min(table.slot_count(), 32 * huge_page);
  workers.share(static_cast<int>(std::clamp<std::size_t>(count / huge_page, 1, workers.count())),
                count, huge_page,
                [&](std::size_t first, std::size_t end) { table.touch_slots(first, end); });
}

template <class Entry>
void fill_slots(SharedTable<Entry>& table, Workers& workers, Task& task) {
  while (table.unslotted() > 0) {
    table.slot_some(std::min(table.unslotted(), squares_per_poll(workers)),
                    [&](std::size_t count, auto work) { share_pass(workers, count, work); });
    task.poll();
  }
}

}  // namespace

void share_pass(Workers& workers, std::size_t count,
                absl::FunctionRef<void(std::size_t, std::size_t, Sharing)> task) {
  const auto parts =
      static_cast<int>(std::clamp<std::size_t>(count / least_shared_squares, 1, workers.count()));
  workers.share(parts, count, least_shared_squares,
                [&](std::size_t first, std::size_t end) { task(first, end, {parts > 1}); });
}

std::size_t squares_per_poll(const Workers& workers) {
  return 32 * least_shared_squares * workers.count();
}

// A table's slots are kept under half full while memory lasts, and then under three quarters. They
// double when they grow. Growing fourfold, or in place, measured no faster.
template <class Entry>
bool NodeStore::set_quota(SharedTable<Entry>& table, Quota& quota, std::size_t most_bytes,
                          int writers, std::size_t together, Workers& workers) {
  quota.chunk_size =
      std::clamp<std::size_t>(table.size() / 64 / writers, 1, largest_chunk_bytes / sizeof(Entry));
  quota.spare = writers * (quota.chunk_size + together);
  const std::size_t least = table.size() + 2 * quota.spare;
  const std::size_t others = bytes() - table.bytes();
  const auto fits = [&](std::size_t entries, std::size_t slots) {
    return others + entries * sizeof(Entry) + slots * sizeof(std::uint32_t) <= most_bytes;
  };
  std::size_t slots = table.slot_count();
  if (slots == 0) {
    slots = std::max<std::size_t>(std::bit_ceil(least / 3 * 4 + 4), 256);
    while (slots < quota.old_slots && fits(slots / 4 * 3, 2 * slots)) {
      slots *= 2;
    }
  }
  while (2 * least > slots && fits(std::max(table.size(), slots / 4 * 3), 2 * slots)) {
    slots *= 2;
  }
  if (least > slots / 4 * 3 || !fits(table.size(), slots)) {
    return false;
  }
  if (slots != table.slot_count()) {
    table.reset_slots(slots);
    touch_slots(table, workers);
  }
  // Each table may take half of the memory that is left.
  quota.count = std::min({slots / 4 * 3 - table.size() - quota.spare, slots / 16,
                          (most_bytes - bytes()) / 2 / sizeof(Entry)});
  return true;
}

bool NodeStore::reserve(std::size_t most_bytes, int writers, std::size_t together, Workers& workers,
                        Task& task) {
  if (!set_quota(nodes_, node_quota_, most_bytes, writers, together, workers) ||
      !set_quota(leaves_, leaf_quota_, most_bytes, writers, together, workers)) {
    return false;
  }
  fill_slots(nodes_, workers, task);
  fill_slots(leaves_, workers, task);
  bytes_at_epoch_ = std::min(bytes_at_epoch_, bytes());
  if (bytes() - bytes_at_epoch_ > most_bytes / epochs_per_fill) {
    bytes_at_epoch_ = bytes();
    ++epoch_;
  }
  return true;
}

void NodeStore::open() {
  nodes_.open(node_quota_.count, node_quota_.spare, node_quota_.chunk_size);
  leaves_.open(leaf_quota_.count, leaf_quota_.spare, leaf_quota_.chunk_size);
}

void NodeStore::close() {
  nodes_.close();
  leaves_.close();
}

void NodeStore::intern_all(const Requests& requests, std::size_t count, Writer& writer) {
  nodes_.intern_all(std::span(requests.keys).first(count), requests.hashes.data(), writer.nodes,
                    writer.sharing,
                    [&](std::size_t number, NodeId index) { *requests.places[number] = index; });
}

void NodeStore::intern_all(std::span<const Leaf> leaves, NodeId* ids, Writer& writer) {
  std::array<std::uint32_t, max_together> hashes;
  std::ranges::transform(leaves, hashes.begin(), leaves_.hasher());
  leaves_.intern_all(leaves, hashes.data(), writer.leaves, writer.sharing,
                     [ids](std::size_t number, NodeId index) { ids[number] = leaf_id(index); });
}

NodeId NodeStore::intern_one(const Children& children, Writer& writer) {
  const PlainNode key{children};
  return nodes_.intern_in_chunk(key, hash_of(key), writer.nodes, writer.sharing);
}

void NodeStore::drop_slots() {
  const auto drop = [](auto& table, Quota& quota) {
    if (table.slot_count() != 0) {
      quota.old_slots = std::min(table.slot_count(), std::bit_ceil(2 * table.size()));
      table.reset_slots(0);
    }
  };
  drop(nodes_, node_quota_);
  drop(leaves_, leaf_quota_);
}

}  // namespace vivace::detail::engine::hashlife
