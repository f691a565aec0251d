#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "support/os/processor.hpp"
#include "support/page_array.hpp"
#include "support/sharing.hpp"

namespace vivace::detail::inline pattern {

/// Gives each distinct value an index, in order of arrival. Entry 0 is all zeros, and has no slot.
///
/// The entries lie in one array, so entries that were made together share cache lines. A hash table
/// of slots, with open addressing and linear probing, holds their indices. With 2^k slots an index
/// needs k bits. A slot's other bits hold a tag, which is part of the hash, so most entries that do
/// not match are never read. (Placing a node's slot near the slot of its newest child was measured,
/// and was no faster.)
template <class Entry>
class InternTable {
 public:
  /// The hash table is at least a quarter full, so an entry costs at most four slots.
  static constexpr std::size_t bytes_per_entry = sizeof(Entry) + 4 * sizeof(std::uint32_t);

  InternTable() : entries_(1) { clear_slots(); }

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] std::size_t bytes() const { return size() * bytes_per_entry; }
  Entry& operator[](std::uint32_t index) { return entries_[index]; }
  const Entry& operator[](std::uint32_t index) const { return entries_[index]; }

  /// The index of the entry with `entry`'s key, which is added if it is new.
  std::uint32_t intern(const Entry& entry, std::uint64_t hash) {
    if (is_blank(entry)) {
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
    if (size() > most_entries_) [[unlikely]] {
      rehash([] {});
    }
    return index;
  }

  /// Fills an empty table by interning `entries`, from index 1 on, within their own memory. Calls
  /// `found(old index, new index)` for each.
  void adopt(PageArray<Entry> entries, auto&& found) {
    const std::size_t count = entries.size();
    entries_ = std::move(entries);
    entries_.set_size(1);
    for (std::size_t number = 1; number < count; ++number) {
      const Entry entry = entries_[number];
      found(number, intern(entry, hash_of(entry)));
    }
  }

  /// Frees the slots, and leaves room for `spare` more entries. Call `rehash` before the next
  /// `intern`.
  void seal(std::size_t spare) {
    entries_.leave_room(spare);
    slots_ = {};
  }

  /// Whether a new entry would leave the others where they are.
  [[nodiscard]] bool has_room() const { return entries_.has_room(); }

  /// Grows the hash table if it is half full, which is a little before `intern` would have to.
  /// Growing can take seconds, so this calls `poll` often. If `poll` throws, the entries can still
  /// be read, but `rehash` must be called again before `intern`.
  void rehash(auto&& poll) {
    if (2 * size() > slots_.size()) [[unlikely]] {
      clear_slots();
    }
    while (unslotted_ > 0) {
      const std::size_t first = size() - unslotted_;
      const std::size_t end = std::min(first + slotting_batch, size());
      slot_entries(first, end, {});
      unslotted_ = size() - end;
      poll();
    }
  }

 protected:
  // The slot at which probing begins. It is the first of four slots that share a cache line.
  static std::size_t home(std::uint64_t hash, std::uint32_t index_mask) {
    return hash & (index_mask - 3);
  }
  [[nodiscard]] std::size_t home(std::uint64_t hash) const { return home(hash, index_mask_); }
  // Never 0, so that an empty slot matches no tag.
  static std::uint32_t tag_of(std::uint64_t hash, std::uint32_t index_mask) {
    return (static_cast<std::uint32_t>(hash) | 1U << 31U) & ~index_mask;
  }
  [[nodiscard]] std::uint32_t tag_of(std::uint64_t hash) const { return tag_of(hash, index_mask_); }

  /// The first four slots of a hash. They are filled in order.
  class Group {
   public:
    Group(const std::uint32_t* slots, std::uint32_t mask, std::uint32_t hash)
        : mask_(mask), tag_(tag_of(hash, mask)) {
      const std::uint32_t* const first = slots + home(hash, mask);
      slots_ = {Sharing::load(first[0]), Sharing::load(first[1]), Sharing::load(first[2]),
                Sharing::load(first[3])};
    }

    /// The index in whichever slot has the right tag, or 0 if none has.
    [[nodiscard]] std::uint32_t likely_index() const {
      // With std::min, GCC chooses between addresses, by a branch.
      const auto less = [](std::uint32_t a, std::uint32_t b) { return a < b ? a : b; };
      // A slot with the right tag gives an index below the mask, and any other slot gives more.
      const std::uint32_t index =
          less(less(slots_[0] ^ tag_, slots_[1] ^ tag_), less(slots_[2] ^ tag_, slots_[3] ^ tag_));
      return index & -std::uint32_t{index < mask_};
    }

    [[nodiscard]] bool has_room() const { return slots_[3] == 0; }

    /// How many of the first three are in use. Every tag has its top bit set.
    [[nodiscard]] std::uint32_t used() const {
      return (slots_[0] >> 31U) + (slots_[1] >> 31U) + (slots_[2] >> 31U);
    }

   private:
    std::uint32_t mask_;
    std::uint32_t tag_;
    std::array<std::uint32_t, 4> slots_;
  };

  void prefetch_slot(std::uint64_t hash) const { __builtin_prefetch(&slots_[home(hash)]); }

  // Takes the place of prefetching where there is none. In so short a loop, the processor has many
  // loads under way at once.
  static void touch(std::size_t count, auto&& address_of) {
    int sum = 0;
    for (std::size_t number = 0; number < count; ++number) {
      const auto* const bytes = reinterpret_cast<const std::uint8_t*>(address_of(number));
      sum += bytes[0] + bytes[sizeof(*address_of(number)) - 1];
    }
    [[maybe_unused]] const volatile int used = sum;
  }

  // The new slots take no memory until they are written, and by then the old ones are gone.
  [[gnu::noinline]] void clear_slots(std::size_t count) {
    slots_ = PageArray<std::uint32_t>(count);
    index_mask_ = static_cast<std::uint32_t>(count - 1);
    most_entries_ = count / 8 * 5;
    unslotted_ = size() - 1;
  }

  void clear_slots() { clear_slots(std::bit_ceil(std::max(2 * size() + 1, least_slots))); }

  // Gives slots to the entries from `first` up to `end`, a batch at a time so that the cache misses
  // overlap.
  void slot_entries(std::size_t first, std::size_t end, Sharing sharing) {
    std::array<std::uint32_t, slotting_batch> hashes;
    for (; first < end; first += hashes.size()) {
      const std::size_t count = std::min(hashes.size(), end - first);
      for (std::size_t offset = 0; offset < count; ++offset) {
        hashes[offset] = static_cast<std::uint32_t>(hash_of(entries_[first + offset]));
        prefetch_slot(hashes[offset]);
      }
      if constexpr (!os::has_prefetch) {
        touch(count, [&](std::size_t offset) { return &slots_[home(hashes[offset])]; });
      }
      for (std::size_t offset = 0; offset < count; ++offset) {
        const auto index = static_cast<std::uint32_t>(first + offset);
        if (is_blank(entries_[index])) {
          continue;
        }
        const std::uint32_t hash = hashes[offset];
        for (std::size_t slot = home(hash) + Group(slots_.data(), index_mask_, hash).used();
             Sharing::load(slots_[slot]) != 0 ||
             !sharing.replace(slots_[slot], 0U, tag_of(hash) | index);) {
          slot = (slot + 1) & index_mask_;
        }
      }
    }
  }

  static bool is_blank(const Entry& entry) { return same_key(entry, Entry{}); }

  static constexpr std::size_t least_slots = 256;

  /// The first cache miss of a batch is over by the time that the last has begun.
  static constexpr std::size_t slotting_batch = 256;

  PageArray<Entry> entries_;
  PageArray<std::uint32_t> slots_;
  std::uint32_t index_mask_ = 0;
  std::size_t most_entries_ = 0;
  /// The number of entries, at the end of the array, that have no slot yet.
  std::size_t unslotted_ = 0;
};

}  // namespace vivace::detail::inline pattern
