// Running another program, which may misbehave. Calls throw std::system_error.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace vivace::detail::inline support::os {

/// A running program. It and the programs that it starts are killed when this object is destroyed,
/// and also if this process dies first, in whatever way.
class Child {
 public:
  /// The program is looked for as a shell would. It reads the file `input` as its standard input.
  /// A `memory_bytes` of 0 is no limit.
  Child(std::span<const std::string> command, const std::filesystem::path& input,
        std::size_t memory_bytes);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// Waits for at most about `time`, and appends up to a few MiB of what the program has printed.
  /// Once it has ended, this returns how, as in `exit status 1`. Success is an empty string.
  [[nodiscard]] std::optional<std::string> wait(std::chrono::milliseconds time, std::string& output,
                                                std::string& errors);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

/// Makes a new folder among the temporary files, which no other user can enter.
[[nodiscard]] std::filesystem::path make_private_folder();

/// The usual name of Python 3.
[[nodiscard]] const char* python_program();

}  // namespace vivace::detail::inline support::os
