#include "common/history_output.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <iostream>

#include "common/values.hpp"

namespace vivace::cli {
namespace {

namespace fs = std::filesystem;

constexpr Option history_option{
    "--history", "FILE", "Record the population and bounds in a .csv file or an .svg chart."};
constexpr Option every_option{
    "--every", "N",
    "Record every N generations (default: enough for about 10,000 records at most)."};

History::Kind kind_of(const std::string& path) {
  const std::string extension = extension_of(path);
  if (extension == "svg") {
    return History::Kind::svg;
  }
  if (extension != "csv" && path != "-" && !os::is_device(path)) {
    throw UsageError(fmt::format("--history: '{}' should end in .csv or .svg", path));
  }
  return History::Kind::csv;
}

fs::path resolved(const std::string& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

}  // namespace

Options HistoryOutput::options() { return {history_option, every_option}; }

HistoryOutput::HistoryOutput(const Arguments& arguments, const Input& input, const Output& output)
    : every_(arguments.parsed(every_option, parse_positive_count)),
      path_(arguments.text(history_option)) {
  if (!path_) {
    if (every_) {
      throw UsageError("--every needs a file to record in: add --history FILE");
    }
    return;
  }
  kind_ = kind_of(*path_);
  if (output.path() && resolved(*output.path()) == resolved(*path_)) {
    throw UsageError("--history and -o name the same file");
  }
  if (std::error_code ignored; std::filesystem::equivalent(input.name(), *path_, ignored)) {
    throw UsageError("--history would overwrite the input");
  }
  if (!is_standard_output()) {
    check_writable(*path_);
  }
}

std::optional<Integer> HistoryOutput::interval(const Integer& generations) const {
  if (!path_ || every_) {
    return every_;
  }
  // Round numbers read best, but far ahead only powers of two are a single step for HashLife.
  const bool is_far = generations > 1'000'000;
  const int most_records = is_far ? 1024 : 10'000;
  Integer every = 1;
  while (every * most_records < generations) {
    every *= is_far ? 2 : 10;
  }
  return every;
}

void HistoryOutput::attempt(const auto& action) {
  if (!path_ || failure_) {
    return;
  }
  try {
    // The run catches signals by now, so Ctrl-C cannot leave the temporary file behind.
    if (!history_) {
      history_ = is_standard_output() ? History(std::cout, kind_) : History(*path_, kind_);
    }
    action(*history_);
  } catch (const IoError&) {
    failure_ = std::current_exception();
  }
}

void HistoryOutput::record(const Pattern& pattern) {
  attempt([&](History& history) { history.record(pattern); });
}

void HistoryOutput::finish() {
  attempt([](History& history) { history.finish(); });
}

void HistoryOutput::throw_if_failed() const {
  if (failure_) {
    std::rethrow_exception(failure_);
  }
}

}  // namespace vivace::cli
