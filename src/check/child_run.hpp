// One run of a solution's process or its compiler, within limits.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "check/solution.hpp"

namespace vivace::detail::check {

/// A temporary folder, which is removed with all that it holds. Calls throw IoError.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Makes or replaces a file, and returns its path.
  [[nodiscard]] std::string write(const char* name, std::string_view text) const;

 private:
  std::filesystem::path path_;
};

struct ChildRequest {
  std::vector<std::string> command{};
  /// The file that is its standard input.
  std::filesystem::path input{};
  /// A file that grows with each answer. The limits of time and output then begin anew.
  std::filesystem::path answers{};
  Seconds timeout{};
  std::size_t memory_bytes = 0;
  /// To add to the program's name if it cannot be started.
  std::string_view if_missing{};
};

struct ChildRun {
  /// The last MiB or two of each stream.
  std::string output{};
  std::string errors{};
  /// A `crash` or a `timeout`, with the last lines that the program printed.
  std::optional<Answer> failure{};
};

/// Throws IoError if the program cannot be started, and StopError.
[[nodiscard]] ChildRun run_child(const ChildRequest& request, Task& task);

/// As much of the text's start or end as suits a report.
[[nodiscard]] std::string first_lines(std::string_view text);
[[nodiscard]] std::string last_lines(std::string_view text);

}  // namespace vivace::detail::check
