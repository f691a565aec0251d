#include "vivace/check.hpp"

#include <fmt/format.h>

#include "commands/commands.hpp"
#include "common/input.hpp"
#include "common/output.hpp"
#include "common/run_options.hpp"
#include "common/terminal.hpp"
#include "common/values.hpp"
#include "vivace/detail/front_end.hpp"
#include "vivace/json.hpp"

namespace vivace::cli {
namespace {

constexpr Option files_argument{
    .name = "FILE",
    .help = "Check the gameOfLife in each .py or .cpp file. It is run with no sandbox.",
    .repeats = true};
constexpr Option program_argument{
    .name = "PROGRAM",
    .help = "After --, check a program that reads a JSON matrix and prints the next.",
    .follows_dashes = true};
constexpr Option board_option{"--input", "BOARD", "Check one answer for this board instead."};
constexpr Option answer_option{"--answer", "BOARD", "Give that answer."};
constexpr Option answer_generations_option{
    "--generations", "N", "Say how many generations later that answer is (default: 1).", "-g"};
constexpr Option timeout_option{"--timeout", "DURATION",
                                "Allow the solution this long for each board (default: 5s)."};
constexpr Option python_option{"--python", "PROGRAM", "Run .py files with this Python."};
constexpr Option compiler_option{"--compiler", "PROGRAM",
                                 "Compile .cpp files with this GCC or Clang (default: c++)."};

CheckOptions check_options_from(const Arguments& arguments) {
  for (const Option& option : {answer_generations_option, alive_option, read_as_option}) {
    if (arguments.has(option)) {
      throw UsageError(fmt::format("{} goes only with --input and --answer", option.name));
    }
  }
  const LoadOptions load = load_options_from(arguments);
  if (load.rule.value_or("").find(':') != std::string::npos) {
    throw UsageError("--rule: boards of many sizes are tried, so give --edges and not a grid");
  }
  CheckOptions options{.edges = load.edges.value_or(Edges::dead),
                       .memory_bytes = load.memory_bytes,
                       .python = arguments.text(python_option).value_or("")};
  const auto rule_named = [&](std::string_view name) { return Rule(name, load.rules); };
  options.rule = arguments.parsed(rule_option, rule_named).value_or(options.rule);
  options.timeout = arguments.parsed(timeout_option, parse_duration).value_or(options.timeout);
  options.compiler = arguments.text(compiler_option).value_or(options.compiler);
  return options;
}

/// `file` is empty unless there are several.
int report_verdict(const Arguments& arguments, Job& job, const std::string& file,
                   const std::function<Verdict(const Control&)>& judge) {
  const Verdict verdict = job.with_progress({.label = "checking"}, judge);
  const bool is_right = verdict.status == Verdict::Status::right;
  if (arguments.has(json_option)) {
    print(Stream::output, to_json(verdict, file));
  } else if (file.empty()) {
    print(Stream::output, to_text(verdict));
  } else {
    print(Stream::output,
          fmt::format("{}: {}{}", printable(file), to_text(verdict), is_right ? "" : "\n"));
  }
  return is_right ? exit_status::done : exit_status::wrong;
}

int check_claim(const Arguments& arguments, Job& job) {
  if (!arguments.has(board_option) || !arguments.has(answer_option)) {
    throw UsageError("--input and --answer go together");
  }
  const std::array names{*arguments.text(board_option), *arguments.text(answer_option)};
  require_one_standard_input(names);
  const LoadOptions options = load_options_from(arguments);
  const std::int64_t generations =
      arguments.parsed(answer_generations_option, parse_budget).value_or(1);
  std::ranges::for_each(names, announce_keyboard);
  return report_verdict(arguments, job, "", [&](const Control& control) {
    return check_answer(names[0], names[1], generations, options, control);
  });
}

int check_solutions(const Arguments& arguments) {
  Job job(arguments);
  const std::vector<std::string> files = arguments.texts(files_argument);
  const std::vector<std::string> program = arguments.texts(program_argument);
  const bool has_claim = arguments.has(board_option) || arguments.has(answer_option);
  if (std::ranges::count(std::array{!files.empty(), !program.empty(), has_claim}, true) != 1) {
    throw UsageError(
        "give one of these: .py or .cpp files, -- and a program, or --input and --answer");
  }
  if (has_claim) {
    return check_claim(arguments, job);
  }
  const CheckOptions options = check_options_from(arguments);
  if (files.empty()) {
    return report_verdict(arguments, job, "", [&](const Control& control) {
      return check_program(program, options, control);
    });
  }
  const auto check_one = [&](const std::string& file) {
    return report_verdict(
        arguments, job, files.size() > 1 ? file : "",
        [&](const Control& control) { return check_file(file, options, control); });
  };
  // A grader's script gets a line for every file.
  const auto check_among_many = [&](const std::string& file) {
    try {
      return check_one(file);
    } catch (const Error& error) {
      if (arguments.has(json_option)) {
        print(Stream::output, error_json(file, spell_options(error.what(), OptionStyle::flag)));
      }
      throw;
    }
  };
  return files.size() == 1 ? check_one(files.front())
                           : for_each_input(files, job, check_among_many);
}

}  // namespace

Command check_command() {
  return {.name = "check",
          .summary = "Test your own code for a step, and name its mistake.",
          .examples = R"(  vivace check solution.py
  vivace check submissions/*.cpp --json
  vivace check --edges wrap -- node life.js
  vivace check --input '[[1,1],[1,0]]' --answer '[[1,1],[1,1]]')",
          .options = join({{files_argument, program_argument, board_option, answer_option,
                            answer_generations_option},
                           load_options(),
                           {json_option, timeout_option, time_limit_option, memory_option,
                            python_option, compiler_option}}),
          .run = check_solutions};
}

}  // namespace vivace::cli
