#pragma once

#include <exception>
#include <optional>
#include <string>

#include "common/command.hpp"
#include "common/input.hpp"
#include "common/output.hpp"
#include "vivace/history.hpp"

namespace vivace::cli {

/// `--history FILE [--every N]`. A failure to write is held back, so that it cannot lose the run.
class HistoryOutput {
 public:
  [[nodiscard]] static Options options();

  /// Throws now, before any work, if the options are wrong or the file cannot be written.
  HistoryOutput(const Arguments& arguments, const Input& input, const Output& output);

  [[nodiscard]] bool is_standard_output() const { return path_ == "-"; }

  /// The generations between records in a run of `generations`; nothing without `--history`.
  [[nodiscard]] std::optional<Integer> interval(const Integer& generations) const;

  void record(const Pattern& pattern);
  void finish();
  void throw_if_failed() const;

 private:
  void attempt(const auto& action);

  std::optional<Integer> every_;
  std::optional<std::string> path_;
  History::Kind kind_ = History::Kind::csv;
  std::optional<History> history_;
  std::exception_ptr failure_;
};

}  // namespace vivace::cli
