// Which rows can lie south of two given rows, so that the middle one becomes a given result.
//
// A table of whole rows would take gigabytes. So a row is cut into pieces of up to six cells, each
// of which shares two cells with the next. Every cell's neighbours then lie within one piece, and
// the values that a piece can take are the bits of one word. A set of rows is a word for each
// piece, and holds every row whose pieces all belong. No table is larger than 2 MiB.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "search/ships/strip.hpp"

namespace vivace::detail::search::ships {

/// Bit v is set if the piece can have the value v.
using PieceSet = std::uint64_t;

class PieceTable {
 public:
  static constexpr int most_cells = 6;

  PieceTable() = default;
  PieceTable(const RuleTable& rule, const Strip& strip, int first, int cells);

  [[nodiscard]] int first() const { return first_; }
  [[nodiscard]] unsigned piece_of(unsigned row) const { return row >> first_ & mask_; }

  /// A place in the table is the sum of these two.
  [[nodiscard]] unsigned place_of_rows(unsigned north, unsigned middle) const {
    return (piece_of(north) << cells_ | piece_of(middle)) << result_cells_;
  }
  [[nodiscard]] unsigned place_of_result(unsigned row) const {
    return row >> first_result_ & result_mask_;
  }

  [[nodiscard]] PieceSet south(unsigned place) const { return south_[place]; }

  /// All that a middle piece from this set can become, whatever lies south of it.
  [[nodiscard]] PieceSet results(unsigned north, PieceSet middles) const {
    const PieceSet* const of_middle = &results_[piece_of(north) << cells_];
    PieceSet all = 0;
    for (; middles != 0; middles &= middles - 1) {
      all |= of_middle[std::countr_zero(middles)];
    }
    return all;
  }

  /// The values that agree with some value of the next higher piece, on the cells that they share.
  [[nodiscard]] PieceSet below(PieceSet higher) const {
    higher |= higher >> 32U;
    higher |= higher >> 16U;
    higher |= higher >> 8U;
    return with_top_cells_[(higher | higher >> 4U) & 15U];
  }

  /// The same for one value of the higher piece.
  [[nodiscard]] PieceSet below_value(unsigned higher) const {
    return with_top_cells_[1U << (higher & 3U)];
  }

  /// The values of the next higher piece that agree with some value of this set.
  [[nodiscard]] PieceSet above(PieceSet own) const {
    PieceSet shared = 0;
    for (unsigned cells = 0; cells < 4; ++cells) {
      shared |= static_cast<PieceSet>((own & below_value(cells)) != 0) << cells;
    }
    return shared * 0x1111'1111'1111'1111U;
  }

  [[nodiscard]] std::size_t bytes() const {
    return (south_.size() + results_.size()) * sizeof(PieceSet);
  }

 private:
  int first_ = 0;
  int cells_ = 0;
  unsigned mask_ = 0;
  /// The piece decides the cells whose neighbours it holds.
  int first_result_ = 0;
  int result_cells_ = 0;
  unsigned result_mask_ = 0;
  std::vector<PieceSet> south_;
  std::vector<PieceSet> results_;
  /// For each set of the four states of the two highest cells, the values that have one of them.
  std::array<PieceSet, 16> with_top_cells_{};
};

constexpr int pieces_for(int columns) {
  return columns <= PieceTable::most_cells ? 1 : (columns - 3) / (PieceTable::most_cells - 2) + 1;
}

template <int Pieces>
class RowTable {
 public:
  using RowSet = std::array<PieceSet, Pieces>;

  RowTable(const RuleTable& rule, const Strip& strip) {
    const int cells = strip.columns + 2 * (Pieces - 1);
    for (int index = 0, first = 0; index < Pieces; ++index) {
      const int own = (cells + Pieces - 1 - index) / Pieces;
      pieces_[index] = PieceTable(rule, strip, first, own);
      first += own - 2;
    }
  }

  const PieceTable& operator[](int piece) const { return pieces_[piece]; }

  /// Returns whether the set holds a row. It first drops the values that no higher piece continues.
  bool narrow_downwards(RowSet& set) const {
    for (int piece = Pieces - 2; piece >= 0; --piece) {
      set[piece] &= pieces_[piece].below(set[piece + 1]);
    }
    return set[0] != 0;
  }

  /// After `narrow_downwards`, this leaves only the values that are part of some row.
  void narrow_upwards(RowSet& set) const {
    for (int piece = 1; piece < Pieces; ++piece) {
      set[piece] &= pieces_[piece - 1].above(set[piece - 1]);
    }
  }

  /// Visits the rows of a set in rising order.
  void for_each(RowSet set, const auto& visit) const {
    if (narrow_downwards(set)) {
      narrow_upwards(set);
      complete<Pieces - 1>(set, set[Pieces - 1], 0, visit);
    }
  }

  [[nodiscard]] std::size_t bytes() const { return Pieces * pieces_[0].bytes(); }

 private:
  template <int Piece>
  void complete(const RowSet& set, PieceSet values, unsigned higher, const auto& visit) const {
    for (; values != 0; values &= values - 1) {
      const unsigned value = std::countr_zero(values);
      const unsigned row = higher | value << pieces_[Piece].first();
      if constexpr (Piece == 0) {
        visit(row);
      } else {
        complete<Piece - 1>(set, set[Piece - 1] & pieces_[Piece - 1].below_value(value), row,
                            visit);
      }
    }
  }

  std::array<PieceTable, Pieces> pieces_;
};

}  // namespace vivace::detail::search::ships
