// The terms of the search for ships by rows.
//
// A ship heads north within a strip of columns. The rows of all its phases are interleaved in one
// sequence, front first, so that the rule is a single relation between four rows of that sequence.
// A ship is a sequence that begins and ends with some two periods of empty rows.
#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <string_view>
#include <vector>

#include "rule/rule_table.hpp"
#include "vivace/pattern.hpp"

namespace vivace::detail::search::ships {

/// Bit c is the cell in free column c. Under a symmetry, column 0 is the nearest to the mirror.
using Row = std::uint16_t;

/// The start of a sequence. All the rows before it are empty, and its first row is not.
using Path = std::vector<Row>;

/// Each free column makes a search some ten times longer, so wider strips are out of reach.
constexpr int most_columns = 16;

struct Speed {
  int cells = 1;
  int period = 1;

  /// The sequence has levels of this many rows, which are all equally far from the front.
  [[nodiscard]] int level_rows() const { return std::gcd(cells, period); }

  /// What can follow a path depends only on this many of its last rows. At the speed of light, a
  /// row is the result of the one before it, and so of the two that lie north of that one.
  [[nodiscard]] int state_rows() const { return 2 * period + (cells == period ? 1 : 0); }

  /// The row south of row n is always row n + period. This gives how far back in the sequence the
  /// same row lies one generation earlier, for each n modulo the period.
  [[nodiscard]] std::vector<int> steps_back() const;

  friend bool operator==(const Speed&, const Speed&) = default;
};

enum class Form : std::uint8_t { asymmetric, odd, even, gutter };

struct NamedForm {
  std::string_view name;
  Form form;
};

/// In the order of Form, which is also the order of their widths.
constexpr std::array<NamedForm, 4> named_forms{{{"C1", Form::asymmetric},
                                                {"D2_+1", Form::odd},
                                                {"D2_+2", Form::even},
                                                {"gutter", Form::gutter}}};

struct Strip {
  /// The columns whose cells can be chosen freely.
  int columns = 1;
  Form form = Form::asymmetric;

  [[nodiscard]] std::string_view symmetry() const {
    return named_forms.at(static_cast<std::size_t>(form)).name;
  }

  /// In cells.
  [[nodiscard]] int width() const;

  /// The rule must hold from this column to column `columns`. Those that are not free stay dead.
  [[nodiscard]] int first_column() const {
    return form == Form::asymmetric || form == Form::gutter ? -1 : 0;
  }

  /// The three cells of a row that lie around a column.
  [[nodiscard]] unsigned around(unsigned row, int column) const {
    const unsigned beyond = form == Form::odd      ? row & 2U
                            : form == Form::even   ? (row & 1U) << 1U
                            : form == Form::gutter ? row & 1U
                                                   : 0;
    return (row << 2U | beyond) >> (column + 1) & 7U;
  }

  /// The first generation of a path, with the strip's western column at x = 0.
  [[nodiscard]] std::vector<Cell> cells_of(const Path& path, int period) const;

  friend bool operator==(const Strip&, const Strip&) = default;
};

/// The next state of a cell, from the three cells around it in each of three rows.
inline bool next_cell(const RuleTable& rule, unsigned north, unsigned middle, unsigned south) {
  return look_up(rule, north << 6U | middle << 3U | south);
}

}  // namespace vivace::detail::search::ships
