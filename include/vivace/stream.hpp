// Steps a board as its rows arrive, so the board may be too tall to hold, or endless. Its edges are
// dead.
//
// After n generations a row depends on the n rows below it, so the output lags n rows behind. The
// memory used is about 2n bits for each column, whatever the height.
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

/// One thread at a time may use a RowStream. A 1 is a live cell, even under a B0 rule.
class RowStream {
 public:
  /// Throws InputError if `generations` is negative, or the rule is not a two-state 3 x 3 rule.
  explicit RowStream(const StreamOptions& options = {});
  RowStream(RowStream&&) noexcept;
  RowStream& operator=(RowStream&&) noexcept;
  ~RowStream();

  /// Takes the next rows, and returns the rows of the result that have become known. Throws
  /// LimitError, or InputError with the row's number in the whole stream. After an error, none of
  /// the rows has been taken.
  [[nodiscard]] Matrix<std::uint8_t> push(const Board auto& rows) {
    return push_erased(detail::erase(rows));
  }

  /// Ends the board, and returns the rest of the result. The next `push` begins another board.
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

/// Steps the rows of a text file or pipe, where `-` is standard input. The text may be a table, a
/// drawing, or lists in brackets. Before the call waits for more input, it writes and flushes every
/// row that it can compute.
///
/// Returns false if `control` stopped it. The height is unknown, so the progress is always 0.
/// Throws IoError, LimitError, or InputError naming the line and row. The rows that were known
/// before an error have been written.
bool stream(const std::filesystem::path& input, std::ostream& output,
            const TextStreamOptions& options = {}, const Control& control = {});

/// The same to a file, which appears when the board has ended. After a stop or any error an
/// existing file is intact.
bool stream(const std::filesystem::path& input, const std::filesystem::path& output,
            const TextStreamOptions& options = {}, const Control& control = {});

}  // namespace vivace
