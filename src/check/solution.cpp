#include "check/solution.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <fstream>
#include <memory>
#include <sstream>
#include <system_error>

#include "check/child_run.hpp"
#include "embedded/harness.hpp"
#include "format/json_matrix.hpp"
#include "support/os/child.hpp"
#include "support/os/files.hpp"
#include "support/text.hpp"

namespace vivace::detail::check {
namespace {

using Folder = std::shared_ptr<const ScratchFolder>;

// The standard headers take two seconds, and many times that on a busy grading machine.
constexpr Seconds compiler_timeout{60};

constexpr const char* cannot_compile = "The file does not compile.";

/// Passes on the answers in a harness's file. Returns whether `take` wants more than it holds.
bool take_answers(const std::string& path, std::size_t count, TakeAnswer take) {
  std::ifstream file(path, std::ios::binary);
  // A line without its end was cut short by the death of the harness.
  for (std::string line; count > 0 && std::getline(file, line) && !file.eof(); --count) {
    if (line.starts_with('!')) {
      line += '\n' + (std::stringstream() << file.rdbuf()).str();
    }
    if (!take(parse_answer(line))) {
      return false;
    }
  }
  return count > 0;
}

Solution harness_solution(const Folder& folder, ChildRequest request, const CheckOptions& options,
                          Task& task) {
  request.input = folder->write("empty", "");
  request.timeout = options.timeout;
  request.memory_bytes = memory_limit(options.memory_bytes);
  return {.answer = [folder, request, &task](std::span<const Rows> boards, TakeAnswer take) {
    std::string lines;
    for (const Rows& board : boards) {
      lines += format::matrix_json(board) + '\n';
    }
    const std::string answers = folder->write("answers", "");
    ChildRequest with_files = request;
    with_files.answers = answers;
    with_files.command.insert(with_files.command.end(), {folder->write("boards", lines), answers});
    const ChildRun run = run_child(with_files, task);
    if (take_answers(answers, boards.size(), take)) {
      take(run.failure.value_or(Answer{.cause = "crash",
                                       .advice = "The program ended before it had answered.",
                                       .message = last_lines(run.errors)}));
    }
  }};
}

Solution python_solution(const std::string& path, const CheckOptions& options, Task& task) {
  const auto folder = std::make_shared<const ScratchFolder>();
  const std::string python = options.python.empty() ? os::python_program() : options.python;
  ChildRequest request{
      .command = {python, "-c", "import sys; sys.exit(sys.hexversion < 0x3080000)"},
      .input = folder->write("empty", ""),
      .timeout = compiler_timeout,
      .if_missing = " (install Python, or name it with the option 'python')"};
  // Windows has a `python` that only advertises Python. Its failure is not the solution's.
  if (run_child(request, task).failure) {
    throw InputError(
        fmt::format("{} is not Python 3.8 or later{}", quote(python), request.if_missing));
  }
  // -B leaves no cache beside the solution, and -u keeps what it printed before it was stopped.
  request.command = {python,   "-Bu",
                     "-Xutf8", folder->write("harness.py", embedded::_harness_py),
                     path,     options.edges == Edges::infinite ? "infinite" : "finite"};
  return harness_solution(folder, request, options, task);
}

Solution cpp_solution(const std::string& path, const CheckOptions& options, Task& task) {
  const auto folder = std::make_shared<const ScratchFolder>();
  const std::string program = (folder->path() / "solution.exe").string();
  // With the two assertions, an index outside a vector is a crash in either standard library.
  const ChildRun compiled =
      run_child({.command = {options.compiler, "-std=c++20", "-w", "-pipe", "-D_GLIBCXX_ASSERTIONS",
                             "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
                             fmt::format("-DVIVACE_INFINITE={}", options.edges == Edges::infinite),
                             "-idirafter", folder->path().string(), "-include",
                             folder->write("prelude.hpp", embedded::prelude_hpp), "-include", path,
                             folder->write("main.cpp", embedded::main_hpp), "-o", program},
                 .input = folder->write("bits/stdc++.h", ""),
                 .timeout = compiler_timeout,
                 .memory_bytes = memory_limit(),
                 .if_missing = " (install a C++ compiler, or name it with the option 'compiler')"},
                task);
  if (!compiled.failure) {
    return harness_solution(folder, {.command = {program}}, options, task);
  }
  const Answer failure{.cause = "compile-error",
                       .advice = compiled.failure->cause == "timeout"
                                     ? "The compiler did not finish."
                                     : cannot_compile,
                       .message = first_lines(absl::StrReplaceAll(
                           compiled.errors, {{"In file included from <command-line>:\n", ""}})),
                       .has_started = false};
  return {
      .answer = [failure](std::span<const Rows> /*boards*/, TakeAnswer take) { take(failure); }};
}

Answer program_answer(const ChildRun& run) {
  if (run.failure) {
    return *run.failure;
  }
  if (std::optional<Rows> cells = format::last_json_matrix(run.output)) {
    return {.cells = std::move(cells)};
  }
  const bool is_silent = trim(run.output).empty();
  return {.cause = "bad-output",
          .advice = fmt::format("The program printed {}. It should print the next board as JSON, "
                                "such as [[0,1],[1,1]].",
                                is_silent ? "nothing on standard output" : "no board"),
          .message = last_lines(is_silent ? run.errors : run.output)};
}

Answer harness_failure(std::string_view cause, std::string_view text) {
  const std::string message = last_lines(text);
  if (cause == "compile-error") {
    return {.cause = "compile-error",
            .advice = cannot_compile,
            .message = message,
            .has_started = false};
  }
  if (cause == "missing-function") {
    return {
        .cause = "missing-function",
        .advice = fmt::format("There is no function to check. {} gameOfLifeInfinite is checked "
                              "only with infinite edges. "
                              "To check a whole program, give the command that runs it, after --.",
                              message),
        .has_started = false};
  }
  if (cause == "load-error") {
    return {.cause = "crash",
            .advice = "The file failed while it was being loaded, before it was given a board.",
            .message = message,
            .has_started = false};
  }
  if (cause == "crash") {
    return {.cause = "crash", .advice = "The function raised an error.", .message = message};
  }
  if (cause == "timeout") {
    return {.cause = "timeout",
            .advice = "The function was stopped. Look for a loop that never ends.",
            .message = message};
  }
  return {.cause = "bad-output", .advice = "The result is not a board.", .message = message};
}

}  // namespace

Answer parse_answer(std::string_view text) {
  if (text.starts_with('!')) {
    const std::size_t end = std::min(text.size(), text.find('\n'));
    return harness_failure(text.substr(1, end - 1), text.substr(end));
  }
  const std::size_t tab = std::min(text.size(), text.find('\t'));
  if (std::optional<Rows> cells = format::json_matrix(text.substr(0, tab))) {
    return {.cells = std::move(cells), .returned = format::json_matrix(text.substr(tab))};
  }
  return {.cause = "bad-output",
          .advice = "After the call, the board is no longer rows of integers.",
          .message = first_lines(text.substr(0, tab))};
}

Solution file_solution(const std::filesystem::path& path, const CheckOptions& options, Task& task) {
  const std::string name = path.string();
  const std::string extension = absl::AsciiStrToLower(path.extension().string());
  const bool is_cpp =
      std::string_view(" .cpp .cc .cxx .c++ .hpp .h ").find(' ' + extension + ' ') != npos;
  if (extension != ".py" && !is_cpp) {
    throw InputError(
        fmt::format("{} does not end in .py or .cpp; rename it, or for another language, give its "
                    "command after --",
                    printable(name)));
  }
  try {
    std::array<char, 4> start{' ', ' ', ' ', ' '};
    static_cast<void>(os::InputFile(path).read(start, {}));
    refuse_utf16({start.data(), start.size()}, name);
  } catch (const std::system_error& error) {
    throw IoError("cannot read " + printable(name), error.code());
  }
  return (is_cpp ? cpp_solution : python_solution)(name, options, task);
}

Solution program_solution(std::span<const std::string> command, const CheckOptions& options,
                          Task& task) {
  if (command.empty()) {
    throw InputError("the command names no program");
  }
  const ChildRequest request{.command = {command.begin(), command.end()},
                             .timeout = options.timeout,
                             .memory_bytes = options.memory_bytes};
  const auto answer = [folder = std::make_shared<const ScratchFolder>(), request, &task](
                          std::span<const Rows> boards, TakeAnswer take) {
    ChildRequest with_board = request;
    for (const Rows& board : boards) {
      with_board.input = folder->write("board", format::matrix_json(board) + '\n');
      if (!take(program_answer(run_child(with_board, task)))) {
        return;
      }
    }
  };
  return {.answer = answer, .is_costly = true};
}

}  // namespace vivace::detail::check
