#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "support/page_array.hpp"

namespace vivace::detail {

/// Gives each distinct value one index, in the order of their arrival. Entry 0 is all zeros, and
/// is not in the table.
///
/// The entries lie in one array, so those made together share cache lines. The table beside it is
/// open-addressed with linear probing. With 2^k slots an index needs k bits, and a slot's other
/// bits hold part of the hash, which spares a look at most entries that do not match.
/// Placing a node's slot near that of its youngest child measured no faster.
template <class Entry>
class InternTable {
 public:
  /// The table is at least a quarter full.
  static constexpr std::size_t bytes_per_entry = sizeof(Entry) + 4 * sizeof(std::uint32_t);

  /// The most entries that `intern_all` takes.
  static constexpr std::size_t max_together = 160;

  InternTable() : entries_(1) { clear_slots(); }

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] std::size_t bytes() const { return size() * bytes_per_entry; }
  Entry& operator[](std::uint32_t index) { return entries_[index]; }
  const Entry& operator[](std::uint32_t index) const { return entries_[index]; }

  /// Calls `found(i, intern(entry_at(i)))` for i below `count`. It goes in three passes, so that
  /// the cache misses overlap, and the first two have no branches to mispredict.
  [[gnu::always_inline]] void intern_all(std::size_t count, auto&& entry_at, auto&& found) {
    std::array<std::uint64_t, max_together> hashes;
    std::array<std::uint32_t, max_together> guesses;
    for (std::size_t number = 0; number < count; ++number) {
      hashes[number] = hash_of(entry_at(number));
      prefetch_slot(hashes[number]);
    }
    for (std::size_t number = 0; number < count; ++number) {
      guesses[number] = likely_index(hashes[number]);
      prefetch_entry(guesses[number]);
    }
    for (std::size_t number = 0; number < count; ++number) {
      const auto& entry = entry_at(number);
      const std::uint32_t guess = guesses[number];
      found(number, same_key(entries_[guess], entry) ? guess : intern(entry, hashes[number]));
    }
  }

  /// The index of the entry with `entry`'s key, which is added if it is new.
  std::uint32_t intern(const Entry& entry, std::uint64_t hash) {
    if (same_key(entry, Entry{})) {
      return 0;
    }
    const std::uint32_t tag = tag_of(hash);
    std::size_t slot = home(hash);
    for (; slots_[slot] != 0; slot = (slot + 1) & index_mask_) {
      const std::uint32_t index = slots_[slot] ^ tag;
      if (index <= index_mask_ && same_key(entries_[index], entry)) {
        return index;
      }
    }
    const auto index = static_cast<std::uint32_t>(size());
    entries_.push_back(entry);
    slots_[slot] = tag | index;
    if (8 * size() > 5 * slots_.size()) [[unlikely]] {
      rehash([] {});
    }
    return index;
  }

  /// For an empty table: interns `entries` from 1 on in their own memory, and calls
  /// `found(i, index)` for each.
  void adopt(PageArray<Entry> entries, auto&& found) {
    const std::size_t count = entries.size();
    entries_ = std::move(entries);
    entries_.rewind(1);
    for (std::size_t number = 1; number < count; ++number) {
      const Entry entry = entries_[number];
      found(number, intern(entry, hash_of(entry)));
    }
  }

  /// Frees the slots, and leaves room for `spare` more entries. `rehash` must precede `intern`.
  void seal(std::size_t spare) {
    entries_.leave_room(spare);
    slots_ = {};
  }

  /// Whether a new entry would leave the others where they are.
  [[nodiscard]] bool has_room() const { return entries_.has_room(); }

  /// Keeps the first `size` entries, whose keys may have changed. `rehash` must follow.
  void truncate(std::size_t size) {
    entries_.truncate(size);
    clear_slots();
  }

  /// Grows a table that is half full, a little before `intern` would have to. That can take
  /// seconds, so it calls `poll` often. If that throws, the entries can be read, but `rehash` must
  /// be called again before `intern`.
  void rehash(auto&& poll) {
    if (2 * size() > slots_.size()) [[unlikely]] {
      clear_slots();
    }
    while (unslotted_ > 0) {
      slot_some();
      poll();
    }
  }

 private:
  [[nodiscard]] std::size_t home(std::uint64_t hash) const { return hash & index_mask_; }
  // Never 0, so that an empty slot matches no tag.
  [[nodiscard]] std::uint32_t tag_of(std::uint64_t hash) const {
    return (static_cast<std::uint32_t>(hash >> 32U) | 1U << 31U) & ~index_mask_;
  }

  void prefetch_slot(std::uint64_t hash) const { __builtin_prefetch(&slots_[home(hash)]); }

  // The index in one of the first few slots that has the right tag, or else 0.
  [[nodiscard]] std::uint32_t likely_index(std::uint64_t hash) const {
    const auto at = [&](int offset) { return slots_[home(hash + offset)] ^ tag_of(hash); };
    const std::uint32_t index = std::min(std::min(at(0), at(1)), at(2));
    return index & -std::uint32_t{index <= index_mask_};
  }

  void prefetch_entry(std::uint32_t index) const {
    const auto* entry = reinterpret_cast<const char*>(&entries_[index]);
    __builtin_prefetch(entry);
    __builtin_prefetch(entry + sizeof(Entry) - 1);
  }

  // The new slots take no memory until they are written, and by then the old ones are gone.
  [[gnu::noinline]] void clear_slots() {
    slots_ = PageArray<std::uint32_t>(std::bit_ceil(std::max<std::size_t>(2 * size() + 1, 256)));
    index_mask_ = static_cast<std::uint32_t>(slots_.size() - 1);
    unslotted_ = size() - 1;
  }

  // A batch, so that the cache misses overlap.
  [[gnu::noinline]] void slot_some() {
    std::array<std::uint64_t, 64> hashes;
    const std::size_t first = size() - unslotted_;
    const std::size_t count = std::min(hashes.size(), unslotted_);
    for (std::size_t offset = 0; offset < count; ++offset) {
      hashes[offset] = hash_of(entries_[first + offset]);
      prefetch_slot(hashes[offset]);
    }
    for (std::size_t offset = 0; offset < count; ++offset) {
      std::size_t slot = home(hashes[offset]);
      while (slots_[slot] != 0) {
        slot = (slot + 1) & index_mask_;
      }
      slots_[slot] = tag_of(hashes[offset]) | static_cast<std::uint32_t>(first + offset);
    }
    unslotted_ -= count;
  }

  PageArray<Entry> entries_;
  PageArray<std::uint32_t> slots_;
  std::uint32_t index_mask_ = 0;
  /// The last entries, which have no slots yet.
  std::size_t unslotted_ = 0;
};

}  // namespace vivace::detail
