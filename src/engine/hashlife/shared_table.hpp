#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>

#include "pattern/intern_table.hpp"
#include "support/sharing.hpp"

namespace vivace::detail::engine::hashlife {

/// An InternTable, which stores each distinct value once and gives it an index. Between `open` and
/// `close`, several threads may add to this table at once, with no lock.
///
/// Each thread reserves a chunk of the array of entries. It writes a new entry in its chunk, and
/// then publishes the entry by putting its index in a hash slot. The arrays do not move or grow
/// while the table is open. The unused end of a chunk stays blank, and gets no slots.
template <class Entry>
class SharedTable : public InternTable<Entry> {
  using Base = InternTable<Entry>;
  using Group = Base::Group;
  using Base::entries_, Base::slots_, Base::index_mask_, Base::unslotted_;

 public:
  using Base::size;

  /// The most entries that `intern_all` takes.
  static constexpr std::size_t max_together = 384;

  struct Chunk {
    std::uint32_t next = 0;
    std::uint32_t end = 0;
  };

  [[nodiscard]] std::size_t slot_count() const { return slots_.size(); }
  [[nodiscard]] std::size_t bytes() const { return entries_.bytes() + slots_.bytes(); }

  /// Replaces the slots by `count` empty ones, where `count` is a power of two or 0. `slot_some`
  /// fills them.
  void reset_slots(std::size_t count) {
    Base::clear_slots(count);
    // NodeStore decides when the slots grow. This limit only keeps a long series of plain `intern`
    // calls from filling them.
    this->most_entries_ = count / 8 * 7;
  }

  /// Writes to each page of some slots that are still empty. A page that is read first faults
  /// twice, and the second fault interrupts the other threads.
  void touch_slots(std::size_t first, std::size_t end) {
    for (; first < end; first += 4096 / sizeof(std::uint32_t)) {
      Sharing::store(slots_[first], 0U);
    }
  }

  [[nodiscard]] std::size_t unslotted() const { return unslotted_; }

  /// Gives slots to `count` more entries. `share(count, work)` must cover that many with calls of
  /// `work(first, end, sharing)`, on any threads.
  void slot_some(std::size_t count, auto&& share) {
    const std::size_t start = size() - unslotted_;
    share(count, [&](std::size_t first, std::size_t end, Sharing sharing) {
      Base::slot_entries(start + first, start + end, sharing);
    });
    unslotted_ -= count;
  }

  /// Keeps the first `count` entries. The table must have no slots.
  void truncate(std::size_t count) { entries_.truncate(count); }

  /// Lets the table take `count` more entries before `is_quota_used` is true, and `spare` more
  /// after that. The slots must have room for them all.
  void open(std::size_t count, std::size_t spare, std::size_t chunk_size) {
    if (entries_.room() < count + spare) {
      entries_.leave_room(count + spare + size() / 4);
    }
    chunk_size_ = static_cast<std::uint32_t>(chunk_size);
    next_chunk_ = static_cast<std::uint32_t>(size());
    last_chunk_ = static_cast<std::uint32_t>(size() + count);
  }

  [[nodiscard]] bool is_quota_used() const {
    return next_chunk_.load(std::memory_order_relaxed) > last_chunk_;
  }

  void close() { entries_.set_size(next_chunk_); }

  /// A copy of what hashing needs, which the compiler can keep in registers.
  struct Hasher {
    const std::uint32_t* slots;
    std::uint32_t mask;

    /// Hashes a key for `intern_all`, and begins to fetch its slot.
    [[nodiscard]] std::uint32_t operator()(const auto& key) const {
      const auto hash = static_cast<std::uint32_t>(hash_of(key));
      __builtin_prefetch(slots + Base::home(hash, mask));
      return hash;
    }
  };

  [[nodiscard]] Hasher hasher() const { return {slots_.data(), index_mask_}; }

  /// Calls `found(i, intern(keys[i]))` for each key, perhaps after a call with a wrong index. It
  /// first guesses each key's entry from the slots alone, and prefetches that entry, so that the
  /// cache misses overlap. It then lists the wrong guesses. Neither step has a branch to
  /// mispredict.
  template <class Key>
  [[gnu::always_inline]] void intern_all(std::span<const Key> keys, const std::uint32_t* hashes,
                                         Chunk& chunk, Sharing sharing, auto&& found) {
    std::array<std::uint32_t, max_together> guesses;
    const std::uint32_t* const slots = slots_.data();
    const Entry* const entries = entries_.data();
    const std::uint32_t mask = index_mask_;
    if constexpr (!os::has_prefetch) {
      Base::touch(keys.size(),
                  [&](std::size_t number) { return slots + Base::home(hashes[number], mask); });
    }
    const auto guess = [&](std::size_t number) {
      guesses[number] = Group(slots, mask, hashes[number]).likely_index();
      prefetch(entries + guesses[number]);
    };
    const std::size_t lead = os::has_prefetch ? std::min(guess_lead, keys.size()) : keys.size();
    for (std::size_t number = 0; number < lead; ++number) {
      guess(number);
    }
    if constexpr (!os::has_prefetch) {
      Base::touch(keys.size(), [&](std::size_t number) { return entries + guesses[number]; });
    }
    std::array<std::uint32_t, max_together> wrong;
    std::size_t wrong_count = 0;
    for (std::size_t number = 0; number < keys.size(); ++number) {
      if (number + lead < keys.size()) {
        guess(number + lead);
      }
      found(number, guesses[number]);
      wrong[wrong_count] = static_cast<std::uint32_t>(number);
      wrong_count += std::size_t{!same_key(entries[guesses[number]], keys[number])};
    }
    for (const std::uint32_t number : std::span(wrong).first(wrong_count)) {
      // Nearly all of these are new, and have room in their first four slots.
      const Key& key = keys[number];
      const std::uint32_t hash = hashes[number];
      const Group group(slots, mask, hash);
      const bool is_added =
          group.has_room() && group.likely_index() == 0 && !same_key(key, Key{}) &&
          try_add(key, hash, Base::home(hash, mask) + group.used(), chunk, sharing);
      found(number, is_added ? chunk.next - 1 : intern_in_chunk(key, hash, chunk, sharing));
    }
  }

  template <class Key>
  [[gnu::noinline]] std::uint32_t intern_in_chunk(const Key& key, std::uint64_t hash, Chunk& chunk,
                                                  Sharing sharing) {
    if (same_key(key, Key{})) {
      return 0;
    }
    const std::uint32_t tag = Base::tag_of(hash);
    for (std::size_t slot = Base::home(hash);;) {
      if (const std::uint32_t seen = Sharing::load(slots_[slot]); seen != 0) {
        const std::uint32_t index = seen ^ tag;
        if (index <= index_mask_ && same_key(entries_[index], key)) {
          return index;
        }
        slot = (slot + 1) & index_mask_;
        continue;
      }
      if (try_add(key, hash, slot, chunk, sharing)) {
        return chunk.next - 1;
      }
    }
  }

  /// `index` need not be valid.
  void prefetch(std::uint32_t index) const { prefetch(entries_.data() + index); }

 private:
  /// The guesses run this many keys ahead, which takes about as long as the slowest cache misses. A
  /// lead of 32 measured 3% slower.
  static constexpr std::size_t guess_lead = 96;

  /// Puts the key at `chunk.next`, unless another thread takes the empty slot first.
  template <class Key>
  [[gnu::always_inline]] bool try_add(const Key& key, std::uint64_t hash, std::size_t slot,
                                      Chunk& chunk, Sharing sharing) {
    if (chunk.next == chunk.end) [[unlikely]] {
      chunk.next = next_chunk_.fetch_add(chunk_size_, std::memory_order_relaxed);
      chunk.end = chunk.next + chunk_size_;
    }
    const std::uint32_t index = chunk.next;
    __builtin_prefetch(entries_.data() + index + 16, 1);
    static_cast<Key&>(entries_[index]) = key;
    if (!sharing.replace(slots_[slot], 0U, Base::tag_of(hash) | index)) [[unlikely]] {
      entries_[index] = {};
      return false;
    }
    chunk.next = index + 1;
    return true;
  }

  static void prefetch(const Entry* entry) {
    __builtin_prefetch(entry);
    __builtin_prefetch(reinterpret_cast<const char*>(entry) + sizeof(Entry) - 1);
  }

  std::uint32_t chunk_size_ = 0;
  std::uint32_t last_chunk_ = 0;
  alignas(64) std::atomic<std::uint32_t> next_chunk_ = 0;
};

}  // namespace vivace::detail::engine::hashlife
