#pragma once

#include <stdexcept>
#include <string>
#include <system_error>

#include "vivace/control.hpp"

namespace vivace {

/// The base of every error that Vivace reports. `what()` is one line, fit to show to a user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A board, file, rule or argument is not valid.
class InputError : public Error {
 public:
  using Error::Error;
};

/// Reading or writing failed.
class IoError : public Error {
 public:
  /// The message is `action`, a colon and the system's description of `code`.
  IoError(const std::string& action, std::error_code code)
      : Error(action + ": " + code.message()), code_(code) {}

  [[nodiscard]] std::error_code code() const noexcept { return code_; }

 private:
  std::error_code code_;
};

/// The job is valid, but exceeds the memory limit or another stated limit.
class LimitError : public Error {
 public:
  using Error::Error;
};

/// A stop or a time limit ended a call that has no partial result to give.
class StopError : public Error {
 public:
  explicit StopError(Reason reason = Reason::interrupted)
      : Error(std::string(reason_text(reason))), reason_(reason) {}

  [[nodiscard]] Reason reason() const noexcept { return reason_; }

 private:
  Reason reason_;
};

}  // namespace vivace
