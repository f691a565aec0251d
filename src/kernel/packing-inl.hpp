// Converts between the caller's boards, which have an integer for each cell, and rows of bits.
//
// Here each lane of a vector holds one cell, so the mask from comparing a vector with 1 is already
// the cells' bits. No memory beyond a row is read or written: the last vector of a row overlaps the
// one before, and a narrow row gets narrower vectors.
#if defined(VIVACE_PACKING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VIVACE_PACKING_INL
#undef VIVACE_PACKING_INL
#else
#define VIVACE_PACKING_INL
#endif

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>

#include "kernel/typed_board.hpp"
#include "kernel/words-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vivace::detail::kernel::HWY_NAMESPACE {

static_assert(std::endian::native == std::endian::little, "bytes and bits share one order");

/// Packs and unpacks rows with vectors of type `Tag`, which must be no wider than a row.
template <class Tag>
class RowPacker {
  using Cell = hn::TFromD<Tag>;
  using Cells = hn::Vec<Tag>;

  static constexpr std::ptrdiff_t width = hn::MaxLanes(Tag());

 public:
  HWY_INLINE explicit RowPacker(const TypedBoard<Cell>& board)
      : board_(board), columns_(board.columns()), stride_(board.column_stride()) {}

  [[nodiscard]] HWY_INLINE bool pack(std::int64_t first, std::int64_t count, BitRows bits) const {
    Cells seen = hn::Zero(Tag());
    for (std::int64_t row = 0; row < count; ++row) {
      const Cell* const cells = board_.row(first + row);
      const auto put = [&](std::ptrdiff_t column, std::uint64_t word) HWY_ATTR {
        if (bits.first != nullptr) {
          std::memcpy(bits.first + row * bits.stride + column / 8, &word, sizeof word);
        }
      };
      if (columns_ < 64) {
        put(0, gather(cells, columns_, seen));
        continue;
      }
      std::ptrdiff_t column = 0;
      for (; column + 64 <= columns_; column += 64) {
        put(column, gather(at(cells, column), 64, seen));
      }
      if (column < columns_) {
        put(column, gather(at(cells, columns_ - 64), 64, seen) >> (column + 64 - columns_));
      }
    }
    return hn::AllTrue(Tag(), hn::Eq(hn::AndNot(one(), seen), hn::Zero(Tag())));
  }

  HWY_INLINE void unpack(std::int64_t first, std::int64_t count, ConstBitRows bits) const {
    for (std::int64_t row = 0; row < count; ++row) {
      Cell* const cells = board_.row(first + row);
      const auto get = [&](std::ptrdiff_t column) HWY_ATTR {
        std::uint64_t word = 0;
        std::memcpy(&word, bits.first + row * bits.stride + column / 8, sizeof word);
        return word;
      };
      if (columns_ < 64) {
        scatter(get(0), columns_, cells);
        continue;
      }
      std::ptrdiff_t column = 0;
      for (; column + 64 <= columns_; column += 64) {
        scatter(get(column), 64, at(cells, column));
      }
      if (const std::ptrdiff_t rest = columns_ - column; rest > 0) {
        scatter(get(column - 64) >> rest | get(column) << (64 - rest), 64,
                at(cells, columns_ - 64));
      }
    }
  }

 private:
  /// Calls `visit(index)` for vectors that cover `count` cells.
  HWY_INLINE static void for_each_vector(std::ptrdiff_t count, const auto& visit) {
#pragma GCC unroll 8
    for (std::ptrdiff_t index = 0; index < count - width; index += width) {
      visit(index);
    }
    visit(count - width);
  }

  HWY_INLINE std::uint64_t gather(const Cell* cells, std::ptrdiff_t count, Cells& seen) const {
    std::uint64_t word = 0;
    for_each_vector(count, [&](std::ptrdiff_t index) HWY_ATTR __attribute__((always_inline)) {
      const Cells values = hn::LoadU(Tag(), at(cells, index));
      seen |= values;
      std::uint64_t bits = 0;
      hn::StoreMaskBits(Tag(), hn::Eq(values, one()), reinterpret_cast<std::uint8_t*>(&bits));
      word |= bits << index;
    });
    return word;
  }

  HWY_INLINE void scatter(std::uint64_t word, std::ptrdiff_t count, Cell* cells) const {
    for_each_vector(count, [&](std::ptrdiff_t index) HWY_ATTR __attribute__((always_inline)) {
      const std::uint64_t bits = word >> index;
      const auto alive = hn::LoadMaskBits(Tag(), reinterpret_cast<const std::uint8_t*>(&bits));
      hn::StoreU(hn::IfThenElseZero(alive, one()), Tag(), at(cells, index));
    });
  }

  /// A board with gaps between its columns is always read one cell at a time.
  template <class Value>
  HWY_INLINE Value* at(Value* cells, std::ptrdiff_t column) const {
    return cells + (width == 1 ? column * stride_ : column);
  }

  HWY_INLINE static Cells one() { return hn::Set(Tag(), 1); }

  // These are copies, since the compiler must assume that a store of bytes can change the
  // originals.
  const TypedBoard<Cell> board_;
  const std::ptrdiff_t columns_;
  const std::ptrdiff_t stride_;
};

/// Returns `work(packer)`, with vectors that fit in a row: the widest, or a quarter of that, and so
/// on down to single cells.
template <class Cell, std::size_t width = hn::MaxLanes(hn::ScalableTag<Cell>())>
HWY_INLINE auto with_packer(const TypedBoard<Cell>& board, const auto& work) {
  if constexpr (width > 1) {
    if (board.column_stride() != 1 || board.columns() < std::ptrdiff_t{width}) {
      return with_packer<Cell, std::max<std::size_t>(width / 4, 1)>(board, work);
    }
  }
  return work(RowPacker<hn::CappedTag<Cell, width>>(board));
}

}  // namespace vivace::detail::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
