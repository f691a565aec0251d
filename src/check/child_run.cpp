#include "check/child_run.hpp"

#include <fmt/format.h>

#include <chrono>
#include <system_error>

#include "support/os/child.hpp"
#include "support/os/files.hpp"
#include "support/text.hpp"

namespace vivace::detail::check {
namespace {

// The largest answer is under 10 KiB, even with a cell on each line.
constexpr std::size_t kept_bytes = std::size_t{1} << 20U;
// A solution that prints the largest board for each neighbour of each cell prints 10 MiB.
constexpr std::size_t most_printed_bytes = std::size_t{64} << 20U;

// A screenful.
constexpr int shown_lines = 20;
constexpr std::size_t shown_bytes = 2000;

/// Returns how many bytes were dropped.
std::size_t keep_end(std::string& text) {
  const std::size_t dropped = text.size() > 2 * kept_bytes ? text.size() - kept_bytes : 0;
  text.erase(0, dropped);
  return dropped;
}

std::string_view without_empty_ends(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  return text.substr(std::min(text.size(), text.find_first_not_of("\r\n")));
}

/// Returns the failure, without its message.
std::optional<Answer> watch(os::Child& child, const ChildRequest& request, ChildRun& run,
                            Task& task) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point start = Clock::now();
  std::uintmax_t answered = 0;
  std::size_t dropped = 0;
  while (true) {
    const auto ending = child.wait(Task::report_interval, run.output, run.errors);
    task.poll();
    if (ending) {
      return ending->empty() ? std::nullopt
                             : std::optional(Answer{
                                   .cause = "crash",
                                   .advice = fmt::format("The program ended with {}.", *ending)});
    }
    dropped += keep_end(run.output) + keep_end(run.errors);
    std::error_code error;
    if (const auto size = file_size(request.answers, error); !error && size > answered) {
      answered = size;
      start = Clock::now();
      dropped = 0;
    }
    if (dropped > most_printed_bytes || Clock::now() - start > request.timeout) {
      return Answer{
          .cause = "timeout",
          .advice = fmt::format(
              "The program was stopped after {}. Look for a loop that never ends.",
              dropped > most_printed_bytes ? "it had printed " + describe_bytes(most_printed_bytes)
                                           : fmt::format("{:g} s", request.timeout.count()))};
    }
  }
}

}  // namespace

ScratchFolder::ScratchFolder() try : path_(os::make_private_folder()) {
} catch (const std::system_error& error) {
  throw IoError("cannot make a temporary folder", error.code());
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  remove_all(path_, ignored);
}

std::string ScratchFolder::write(const char* name, std::string_view text) const try {
  const std::filesystem::path path = path_ / name;
  create_directories(path.parent_path());
  using Mode = os::OutputFile::Mode;
  os::OutputFile file(path, exists(path) ? Mode::overwrite : Mode::create);
  file.write(text);
  file.close();
  return path.string();
} catch (const std::system_error& error) {
  throw IoError("cannot write a temporary file", error.code());
}

ChildRun run_child(const ChildRequest& request, Task& task) try {
  ChildRun run;
  os::Child child(request.command, request.input, request.memory_bytes);
  run.failure = watch(child, request, run, task);
  if (run.failure) {
    run.failure->message = last_lines(trim(run.errors).empty() ? run.output : run.errors);
  }
  return run;
} catch (const std::system_error& error) {
  throw IoError(
      fmt::format("cannot run '{}'{}", printable(request.command.front()), request.if_missing),
      error.code());
}

std::string first_lines(std::string_view text) {
  text = without_empty_ends(text).substr(0, shown_bytes);
  std::size_t end = 0;
  for (int line = 0; line < shown_lines && end != npos; ++line) {
    end = text.find('\n', end + 1);
  }
  return valid_utf8(text.substr(0, end));
}

std::string last_lines(std::string_view text) {
  text = without_empty_ends(text);
  text.remove_prefix(text.size() - std::min(text.size(), shown_bytes));
  std::size_t start = text.size();
  for (int line = 0; line < shown_lines && start != npos; ++line) {
    start = start == 0 ? npos : text.rfind('\n', start - 1);
  }
  return valid_utf8(text.substr(start + 1));
}

}  // namespace vivace::detail::check
