// A program is a table of commands, and a command describes its options as plain data.
#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "vivace/error.hpp"

namespace vivace::cli {

namespace exit_status {
constexpr int done = 0;
constexpr int failed = 1;
constexpr int bad_usage = 2;
constexpr int limit_reached = 3;
constexpr int wrong = 4;
constexpr int signal_base = 128;
}  // namespace exit_status

/// The command line is wrong.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Option {
  /// `--rule`, or a name without dashes for a positional argument.
  std::string_view name{};
  /// What the help calls the value. Empty for a flag or a positional argument.
  std::string_view value_name{};
  std::string_view help{};
  /// `-r`, if there is one.
  std::string_view short_name{};
  /// A last positional argument then takes all that are left, and an option may be given again.
  bool repeats = false;
  /// This last positional argument takes all that follows `--`, and nothing else.
  bool follows_dashes = false;

  [[nodiscard]] bool is_positional() const { return !name.starts_with('-'); }
  [[nodiscard]] bool is_flag() const { return !is_positional() && value_name.empty(); }
};

using Options = std::vector<Option>;

[[nodiscard]] Options join(std::initializer_list<Options> groups);

/// The options that the user gave, as typed.
class Arguments {
 public:
  void add(const Option& option, std::string text);

  /// A copy in which the option was not given.
  [[nodiscard]] Arguments without(const Option& option) const;

  [[nodiscard]] bool has(const Option& option) const;
  [[nodiscard]] std::optional<std::string> text(const Option& option) const;
  [[nodiscard]] std::vector<std::string> texts(const Option& option) const;

  /// `parse(text)`, if the option was given. An InputError becomes a UsageError naming the option.
  template <class Parse>
  [[nodiscard]] std::optional<std::invoke_result_t<Parse, std::string_view>> parsed(
      const Option& option, Parse parse) const {
    const std::optional<std::string> given = text(option);
    if (!given) {
      return std::nullopt;
    }
    try {
      return parse(std::string_view(*given));
    } catch (const InputError& error) {
      throw UsageError(std::string(option.name) + ": " + error.what());
    }
  }

 private:
  std::map<std::string_view, std::vector<std::string>> texts_;
};

struct Command {
  std::string_view name{};
  std::string_view summary{};
  std::string_view examples{};
  Options options{};
  /// Returns the exit status, or throws.
  int (*run)(const Arguments&) = nullptr;
};

struct CommandTable {
  std::string_view name{};
  std::string_view summary{};
  std::string_view examples{};
  std::vector<Command> commands{};
};

struct Failure {
  int status = exit_status::failed;
  std::string message{};
};

/// The exit status and the message for the `std::exception` that is being handled.
[[nodiscard]] Failure current_failure();

/// `status`, unless a signal was caught. Even a signal that came too late to stop the work should
/// stop a script that started the command.
[[nodiscard]] int status_after_signals(int status);

/// Runs the command that the arguments name. An exception becomes a message and an exit status.
int run_program(const CommandTable& program, int argc, const char* const* argv);

}  // namespace vivace::cli
