// Checks someone's own code for one step of Life, and says what is wrong with it.
//
// These calls run that code with the caller's rights. There is no sandbox. A fault of the solution
// is never an exception: it is a Verdict. Every call throws InputError for bad options, and
// StopError if `control` stops it. Calls may run at the same time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vivace/board.hpp"
#include "vivace/io.hpp"

namespace vivace {

struct CheckOptions {
  /// With `infinite`, an answer is a board that has grown to hold every live cell.
  Edges edges = Edges::dead;
  /// It must have two states and a 3 x 3 neighbourhood.
  Rule rule{};
  /// How long a file or a program may take for one board.
  Seconds timeout{5};
  /// The most memory for the solution's process. For a file, 0 means half of the memory available.
  /// For a program it means no limit. macOS ignores it.
  std::size_t memory_bytes = 0;
  /// What runs a Python file. The default is `python3`, or `python` on Windows.
  std::string python{};
  /// What compiles a C++ file. It must take the flags of GCC and Clang.
  std::string compiler = "c++";
};

struct Verdict {
  using Rows = std::vector<std::vector<int>>;
  enum class Status : std::uint8_t { right, wrong };

  Status status = Status::right;
  /// How many boards were tried.
  std::size_t boards = 0;
  /// Such as `reads-new-cells`, `crash` or `unknown`. docs/check.md lists them all.
  std::string cause{};
  /// The smallest board that was found to fail, and its right answer. They are empty if the
  /// solution could not be started. With infinite edges, the three boards cover the same rectangle.
  Rows board{};
  Rows expected{};
  /// The solution's answer, if it gave one.
  std::optional<Rows> got{};
  /// One wrong cell, and a few sentences on why it is wrong.
  std::optional<Position> cell{};
  std::string explanation{};
  /// A few sentences on the cause, and how to mend it.
  std::string advice{};
  /// The solution's own words, or its compiler's. They may hold control characters.
  std::string message{};
  /// `board` as the solution got it. With infinite edges, that is without the margin.
  Rows given{};
};

/// Checks a function that steps a board in place. It runs in this process, so an exception is
/// caught, but a crash or an endless loop is not.
[[nodiscard]] Verdict check(const std::function<void(Verdict::Rows&)>& solution,
                            const CheckOptions& options = {}, const Control& control = {});

/// Checks the `gameOfLife` of a Python or C++ file. Throws IoError if the file cannot be read, or
/// if Python or the compiler cannot be started.
[[nodiscard]] Verdict check_file(const std::filesystem::path& path,
                                 const CheckOptions& options = {}, const Control& control = {});

/// Checks a program that reads one JSON matrix on standard input, and prints the next. `command` is
/// its name and its arguments, and no shell is involved. Throws IoError if it cannot be started.
[[nodiscard]] Verdict check_program(std::span<const std::string> command,
                                    const CheckOptions& options = {}, const Control& control = {});

/// Checks that `answer` is what `input` becomes. Each is a string for `read_input`. The rule and
/// the edges are those of the input, as `step` would read it. Throws as `read_input` does, and
/// LimitError if the board has over 2^22 cells, with the room that it needs to grow.
[[nodiscard]] Verdict check_answer(const std::string& input, const std::string& answer,
                                   std::int64_t generations = 1, const LoadOptions& options = {},
                                   const Control& control = {});

/// The report that the command prints. It is safe to show on a terminal.
[[nodiscard]] std::string to_text(const Verdict& verdict);

}  // namespace vivace
