#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "support/page_array.hpp"

namespace vivace::detail {

/// Gives each distinct value one index, in the order of their arrival. Entry 0 is all zeros, and
/// is not in the table.
///
/// The entries lie in one array, so those made together share cache lines. The table beside it is
/// open-addressed with linear probing. With 2^k slots an index needs k bits, and a slot's other
/// bits hold part of the hash, which spares a look at most entries that do not match.
template <class Entry>
class InternTable {
 public:
  /// The table is between a quarter and a half full.
  static constexpr std::size_t bytes_per_entry = sizeof(Entry) + 4 * sizeof(std::uint32_t);

  InternTable() : entries_(1) { rebuild(); }

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] std::size_t bytes() const { return size() * bytes_per_entry; }
  Entry& operator[](std::uint32_t index) { return entries_[index]; }
  const Entry& operator[](std::uint32_t index) const { return entries_[index]; }

  /// Calls `found(i, intern(entry_at(i)))` for i below `count`, in three passes so that the cache
  /// misses overlap. `hashes` is scratch space.
  [[gnu::always_inline]] void intern_all(std::size_t count, auto&& entry_at, std::uint64_t* hashes,
                                         auto&& found) {
    for (std::size_t number = 0; number < count; ++number) {
      hashes[number] = hash_of(entry_at(number));
      prefetch_slot(hashes[number]);
    }
    for (std::size_t number = 0; number < count; ++number) {
      prefetch_entry(hashes[number]);
    }
    for (std::size_t number = 0; number < count; ++number) {
      found(number, intern(entry_at(number), hashes[number]));
    }
  }

  /// The index of the entry with `entry`'s key, which is added if it is new.
  [[gnu::always_inline]] std::uint32_t intern(const Entry& entry, std::uint64_t hash) {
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
    if (2 * size() > slots_.size()) [[unlikely]] {
      rebuild();
    }
    return index;
  }

  /// Keeps the first `size` entries, whose keys may have changed.
  void reindex(std::size_t size) {
    entries_.truncate(size);
    rebuild();
  }

 private:
  [[nodiscard]] std::size_t home(std::uint64_t hash) const { return hash & index_mask_; }
  [[nodiscard]] std::uint32_t tag_of(std::uint64_t hash) const {
    return static_cast<std::uint32_t>(hash >> 32U) & ~index_mask_;
  }

  void prefetch_slot(std::uint64_t hash) const { __builtin_prefetch(&slots_[home(hash)]); }

  // Starts to fetch the entry that the first of two slots with the right tag names, or else entry
  // 0.
  void prefetch_entry(std::uint64_t hash) const {
    const std::uint32_t first = slots_[home(hash)] ^ tag_of(hash);
    const std::uint32_t second = slots_[home(hash + 1)] ^ tag_of(hash);
    const std::uint32_t index = std::min(first, second);
    const std::uint32_t matched = -std::uint32_t{index <= index_mask_};  // Spares a branch.
    const auto* entry = reinterpret_cast<const char*>(&entries_[index & matched]);
    __builtin_prefetch(entry);
    __builtin_prefetch(entry + sizeof(Entry) - 1);
  }

  // The new slots take no memory until they are written, and by then the old ones are gone.
  [[gnu::noinline]] void rebuild() {
    slots_ = PageArray<std::uint32_t>(std::bit_ceil(std::max<std::size_t>(2 * size() + 1, 256)));
    index_mask_ = static_cast<std::uint32_t>(slots_.size() - 1);
    std::array<std::uint64_t, 32> hashes{};  // In batches, so that the cache misses overlap.
    for (std::size_t first = 1; first < size(); first += hashes.size()) {
      const std::size_t count = std::min(hashes.size(), size() - first);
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
    }
  }

  PageArray<Entry> entries_;
  PageArray<std::uint32_t> slots_;
  std::uint32_t index_mask_ = 0;
};

}  // namespace vivace::detail
