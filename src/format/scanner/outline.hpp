// Finds where a board begins among titles and comments, and how its rows are to be cut.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "format/input.hpp"
#include "format/scanner/heading.hpp"
#include "format/scanner/row_reader.hpp"
#include "format/scanner/survey.hpp"

namespace vivace::detail {

struct Outline {
  /// How far the board is from the cursor.
  std::size_t start = 0;
  /// For a board in brackets, where those open in its line. The rest is then not known.
  std::optional<std::size_t> opening{};
  /// False for what could also be a rule or a banner in a post.
  bool is_certain = true;
  bool is_digits = false;
  bool has_borders = false;
  RowShape shape{};
  std::vector<Heading> headings{};
  /// Those of the first rows, as `symbol_of` names them.
  std::vector<std::string> symbols{};
};

/// Leaves the cursor where it is. In an endless input it waits for no more lines than it must.
std::optional<Outline> find_board(Input& input, int states, std::string_view alive);

}  // namespace vivace::detail
