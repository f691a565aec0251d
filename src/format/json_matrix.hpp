// Matrices of any integers as JSON, for the answers of other people's programs. Unlike a board,
// such a matrix may be ragged, and may hold any number.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vivace::detail::format {

using IntegerRows = std::vector<std::vector<int>>;

/// One line, without its end.
[[nodiscard]] std::string matrix_json(const IntegerRows& rows);

/// The matrix that is the whole text. `true`, `false` and `1.0` count as integers.
[[nodiscard]] std::optional<IntegerRows> json_matrix(std::string_view text);

/// The last matrix in a text that may hold other things too.
[[nodiscard]] std::optional<IntegerRows> last_json_matrix(std::string_view text);

}  // namespace vivace::detail::format
