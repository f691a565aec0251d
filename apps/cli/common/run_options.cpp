#include "common/run_options.hpp"

#include <fmt/ranges.h>

#include "common/values.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::cli {
namespace {

constexpr Option generations_option{
    "--generations", "N", "Advance by N generations, such as 1000, 1,000, 1e6 or 2^40.", "-g"};
constexpr Option until_option{"--until", "N", "Advance to generation N instead."};
constexpr Option engine_option{"--engine", "E"};
constexpr Option threads_option{"--threads", "N", "Use at most N threads (default: all cores)."};

unsigned parse_threads(std::string_view text) {
  constexpr unsigned most_threads = 4096;
  return static_cast<unsigned>(parse_count_between(text, 1, most_threads));
}

}  // namespace

Options Goal::options() { return {generations_option, until_option}; }

std::optional<Goal> Goal::from(const Arguments& arguments) {
  const std::optional<Integer> generations = arguments.parsed(generations_option, parse_count);
  const std::optional<Integer> until = arguments.parsed(until_option, parse_count);
  if (generations && until) {
    throw UsageError("give -g or --until, not both");
  }
  if (until) {
    return Goal(*until, true);
  }
  return generations ? std::optional(after(*generations)) : std::nullopt;
}

Goal Goal::required(const Arguments& arguments) {
  if (const std::optional<Goal> goal = from(arguments)) {
    return *goal;
  }
  throw UsageError("say how far to run, with -g N or --until N");
}

Integer Goal::last_generation(const Integer& first_generation) const {
  if (ends_before(first_generation)) {
    throw InputError(fmt::format("--until {}: the input is already at generation {}",
                                 count_.get_str(), first_generation.get_str()));
  }
  return is_absolute_ ? count_ : first_generation + count_;
}

Options engine_options() {
  static const std::string help =
      fmt::format("Use one of these engines: {} (default: auto).", fmt::join(engine_names(), ", "));
  Option engine = engine_option;
  engine.help = help;
  return {engine, threads_option, memory_option};
}

Options resource_options() { return {threads_option, memory_option}; }

UniverseOptions universe_options_from(const Arguments& arguments) {
  return {.engine = arguments.parsed(engine_option, engine_named).value_or(Engine::automatic),
          .threads = arguments.parsed(threads_option, parse_threads).value_or(0),
          .memory_bytes = memory_bytes_from(arguments)};
}

std::size_t memory_bytes_from(const Arguments& arguments) {
  return arguments.parsed(memory_option, parse_bytes).value_or(0);
}

}  // namespace vivace::cli
