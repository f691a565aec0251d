#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

namespace vivace::detail::inline support {

/// Zeroed bytes, aligned to a cache line. Large blocks are mapped from the system. So they are
/// never held twice as they grow, take memory only once touched, and return it when freed.
class PageBlock {
 public:
  PageBlock() = default;
  PageBlock(PageBlock&& other) noexcept { swap(other); }
  PageBlock& operator=(PageBlock other) noexcept {
    swap(other);
    return *this;
  }
  ~PageBlock();

  /// Keeps the bytes that still fit; new ones are zero. Throws LimitError, changing nothing.
  void resize(std::size_t bytes);

  [[nodiscard]] void* data() const noexcept { return data_; }
  [[nodiscard]] std::size_t bytes() const noexcept { return bytes_; }

 private:
  void swap(PageBlock& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(bytes_, other.bytes_);
  }

  void* data_ = nullptr;
  std::size_t bytes_ = 0;
};

/// A growing array of plain values in a PageBlock. Growth moves the elements.
template <class Value>
class PageArray {
  static_assert(std::is_trivially_copyable_v<Value>);

 public:
  PageArray() = default;

  /// `size` values with all bits zero.
  explicit PageArray(std::size_t size) : size_(size) { block_.resize(size * sizeof(Value)); }

  [[nodiscard]] std::size_t size() const noexcept { return size_; }
  [[nodiscard]] std::size_t bytes() const noexcept { return size_ * sizeof(Value); }
  [[nodiscard]] Value* data() noexcept { return static_cast<Value*>(block_.data()); }
  [[nodiscard]] const Value* data() const noexcept { return static_cast<Value*>(block_.data()); }
  [[nodiscard]] std::span<const Value> span() const noexcept { return {data(), size_}; }
  Value& operator[](std::size_t index) noexcept { return data()[index]; }
  const Value& operator[](std::size_t index) const noexcept { return data()[index]; }

  /// Whether the next `push_back` leaves the elements where they are.
  [[nodiscard]] bool has_room() const noexcept { return bytes() + sizeof(Value) <= block_.bytes(); }
  [[nodiscard]] std::size_t room() const noexcept { return block_.bytes() / sizeof(Value) - size_; }

  /// Gives back or takes memory, to leave room for about `count` more values.
  void leave_room(std::size_t count) { block_.resize((size_ + count) * sizeof(Value)); }

  /// Makes room, so that the next `push_back` cannot fail.
  void reserve_one() {
    if (!has_room()) [[unlikely]] {
      leave_room(size_ / 2 + 4);
    }
  }

  /// `value` must not be one of the array's own elements.
  void push_back(const Value& value) {
    reserve_one();
    data()[size_++] = value;
  }

  /// Changes the size, which must fit in the existing room. No value is changed.
  void set_size(std::size_t size) { size_ = size; }

  /// Drops the values from `size` on, and frees their memory. Any remaining room is zeroed.
  void truncate(std::size_t size) {
    size_ = size;
    block_.resize(bytes());
    std::fill_n(static_cast<std::byte*>(block_.data()) + bytes(), block_.bytes() - bytes(),
                std::byte{0});
  }

 private:
  PageBlock block_;
  std::size_t size_ = 0;
};

}  // namespace vivace::detail::inline support
