// The things that can be checked: a function, a file or a program.
//
// A file is run by a harness, which is harness/main.hpp or python/vivace/_harness.py. Its last two
// arguments are files. The first has a JSON matrix on each line. To the second the harness writes a
// line for each, so that the solution may print what it likes:
//
//   [[0,1]]                 the board after the call
//   [[0,1]] TAB [[0,0]]     the same, and what the call returned
//   !crash                  a cause; the rest of the file is the message, and the harness ends
#pragma once

#include <absl/functional/function_ref.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "support/task.hpp"
#include "vivace/check.hpp"

namespace vivace::detail::check {

using Rows = Verdict::Rows;

struct Answer {
  /// Nothing if the solution failed to answer.
  std::optional<Rows> cells{};
  /// The board that a function returned, which is not its answer.
  std::optional<Rows> returned{};
  /// Why there are no cells, as in a Verdict.
  std::string cause{};
  std::string advice{};
  std::string message{};
  /// False if the solution failed before it saw any board.
  bool has_started = true;
};

/// Reads one of a harness's answers.
[[nodiscard]] Answer parse_answer(std::string_view text);

/// Returns whether it wants another answer. It never does after one without cells.
using TakeAnswer = absl::FunctionRef<bool(Answer)>;

struct Solution {
  /// Passes the answer for each board in turn to `take`.
  std::function<void(std::span<const Rows> boards, TakeAnswer take)> answer;
  /// Whether each board costs the start of a process.
  bool is_costly = false;
};

/// `options` and `task` must outlive these solutions. They throw as the public calls do.
[[nodiscard]] Solution file_solution(const std::filesystem::path& path, const CheckOptions& options,
                                     Task& task);
[[nodiscard]] Solution program_solution(std::span<const std::string> command,
                                        const CheckOptions& options, Task& task);

}  // namespace vivace::detail::check
