// A board that is too tall to hold, or has no end, stepped as its rows arrive. Its edges are dead.
//
// After n generations a row depends on the n rows below it, so the answer lags n rows behind.
// Memory follows the width times n, at two bits a cell, and never the height.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <memory>
#include <optional>

#include "vivace/control.hpp"
#include "vivace/io.hpp"
#include "vivace/matrix.hpp"

namespace vivace {

struct StreamOptions {
  std::int64_t generations = 1;
  Rule rule{};
  /// 0 means half of the memory available.
  std::size_t memory_bytes = 0;
};

/// One thread at a time may use a RowStream. Its rows hold the true cells, even under a B0 rule.
class RowStream {
 public:
  /// Throws InputError for a negative count.
  explicit RowStream(const StreamOptions& options = {});
  RowStream(RowStream&&) noexcept;
  RowStream& operator=(RowStream&&) noexcept;
  ~RowStream();

  /// Takes the next rows, and gives those of the answer that are now known. Throws InputError,
  /// naming the row by its place in the stream, or LimitError; it has then taken none of them.
  [[nodiscard]] Matrix<std::uint8_t> push(const Board auto& rows) {
    return push_erased(detail::erase(rows));
  }

  /// Ends the board, and gives the rest of the answer. The next `push` begins another board.
  [[nodiscard]] Matrix<std::uint8_t> finish();

 private:
  Matrix<std::uint8_t> push_erased(const detail::ErasedBoard& rows);

  struct State;
  std::unique_ptr<State> state_;
};

struct TextStreamOptions {
  StreamOptions stream{};
  /// A matrix format or plaintext. By default the output keeps the input's form.
  std::optional<Format> format{};
  Notice notice{};
  /// As in LoadOptions.
  std::string alive{};
  ReadAs read_as = ReadAs::automatic;
};

/// Steps the rows of a text file or pipe, where `-` is standard input: a table, a drawing, or lists
/// in brackets. Whatever is known is written and flushed before it waits for more input.
///
/// Returns false if `control` stopped it, whose `progress` only ever gets 0. Throws IoError,
/// LimitError, or InputError naming the line and row; the rows known by then have been written.
bool stream(const std::filesystem::path& input, std::ostream& output,
            const TextStreamOptions& options = {}, const Control& control = {});

/// The same to a file, which appears when the board has ended. After a stop or any error an
/// existing file is intact.
bool stream(const std::filesystem::path& input, const std::filesystem::path& output,
            const TextStreamOptions& options = {}, const Control& control = {});

}  // namespace vivace
