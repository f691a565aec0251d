#include "common/input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "common/run_options.hpp"
#include "common/terminal.hpp"
#include "common/values.hpp"
#include "vivace/census.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::cli {
namespace {

constexpr Option seed_option{"--seed", "S", "Make the soup from this seed (default: 0)."};
constexpr Option density_option{"--density", "D",
                                "Make this share of the soup's cells alive (default: 0.5)."};
constexpr Option rules_option{.name = "--rules",
                              .value_name = "DIR",
                              .help = "Look for .rule files in this folder first.",
                              .repeats = true};
constexpr Option edges_option{"--edges", "dead|wrap|infinite",
                              "Say what lies beyond the input (default for a matrix: dead)."};

std::vector<std::filesystem::path> rule_folders(const Arguments& arguments) {
  std::vector<std::filesystem::path> folders;
  for (const std::string& name : arguments.texts(rules_option)) {
    if (std::error_code ignored; !is_directory(folders.emplace_back(name), ignored)) {
      throw UsageError(fmt::format("--rules: '{}' is not a folder", name));
    }
  }
  return folders;
}

/// Such a name may be that of a rule file in or beside the input. It cannot be checked until the
/// input has been read.
bool is_rule_name(std::string_view rule) {
  rule = rule.substr(0, rule.find(':'));
  return rule.size() > 1 && rule.find_first_of("/,") == std::string_view::npos;
}

/// Tries the options on a single cell. That fits any grid, so an error must lie in the options.
void check_options(const LoadOptions& options, const Option& option) try {
  static_cast<void>(with_options(Pattern(Soup{1, 1}), options));
} catch (const InputError& error) {
  throw UsageError(fmt::format("{}: {}", option.name, error.what()));
}

std::optional<Soup> soup_from(const Arguments& arguments) {
  const std::optional<Dimensions> size = arguments.parsed(soup_option, parse_dimensions);
  if (!size) {
    if (arguments.has(seed_option) || arguments.has(density_option)) {
      throw UsageError("--seed and --density describe a soup: add --soup WxH");
    }
    return std::nullopt;
  }
  Soup soup{.width = size->width, .height = size->height};
  soup.seed = arguments.parsed(seed_option, parse_seed).value_or(soup.seed);
  soup.density = arguments.parsed(density_option, parse_share).value_or(soup.density);
  return soup;
}

std::optional<Hashsoup> hashsoup_from(const Arguments& arguments) {
  const std::optional<std::string> name = arguments.text(hashsoup_option);
  if (!name) {
    if (arguments.has(symmetry_option)) {
      throw UsageError("--symmetry describes one of apgsearch's soups: add --hashsoup NAME");
    }
    return std::nullopt;
  }
  if (arguments.has(input_argument) || arguments.has(soup_option)) {
    throw UsageError("--hashsoup stands in place of INPUT and of --soup");
  }
  const auto in_symmetry = [&](std::string_view symmetry) {
    static_cast<void>(hashsoup(*name, symmetry));  // It throws for an unknown symmetry.
    return Hashsoup{*name, std::string(symmetry)};
  };
  return arguments.parsed(symmetry_option, in_symmetry).value_or(Hashsoup{*name});
}

PatternSource source_from(const Arguments& arguments) {
  const std::optional<Soup> soup = soup_from(arguments);
  if (const std::optional<Hashsoup> named_soup = hashsoup_from(arguments)) {
    return *named_soup;
  }
  if (!soup) {
    return arguments.text(input_argument).value_or("-");
  }
  if (arguments.has(input_argument)) {
    throw UsageError("give INPUT or --soup, not both");
  }
  return *soup;
}

}  // namespace

Options load_options() {
  return {rule_option, edges_option, alive_option, read_as_option, rules_option};
}

LoadOptions load_options_from(const Arguments& arguments) {
  LoadOptions options{
      .rule = arguments.text(rule_option),
      .edges = arguments.parsed(edges_option, edges_named),
      .memory_bytes = memory_bytes_from(arguments),
      .notice = print_message,
      .alive = arguments.text(alive_option).value_or(""),
      .rules = rule_folders(arguments),
      .read_as = arguments.parsed(read_as_option, reading_named).value_or(ReadAs::automatic)};
  const std::optional<std::string> input = arguments.text(input_argument);
  if (!is_rule_name(options.rule.value_or("")) || arguments.has(soup_option) ||
      arguments.has(hashsoup_option) || (input && !names_file(*input))) {
    check_options({.rule = options.rule, .rules = options.rules}, rule_option);
    check_options(options, edges_option);
  }
  return options;
}

void announce_keyboard(const std::string& name) {
  if (name == "-" && os::reads_keyboard()) {
    print_message(fmt::format("reading a pattern from the keyboard; end it with {}",
                              os::end_of_input_keys()));
  }
}

void require_one_standard_input(std::span<const std::string> names) {
  if (std::ranges::count(names, "-") > 1) {
    throw UsageError("standard input, -, can be read only once");
  }
}

int for_each_input(std::span<const std::string> names, const Job& job,
                   const std::function<int(const std::string&)>& work) {
  require_one_standard_input(names);
  int status = exit_status::done;
  for (const std::string& name : names) {
    if (const std::optional<Reason> reason = job.reason_to_stop();
        reason && &name != names.data()) {
      print_message(fmt::format("stopped before {}: {}", name, reason_text(*reason)));
      return exit_status::limit_reached;
    }
    try {
      status = std::max(status, work(name));
    } catch (const StopError&) {
      throw;
    } catch (const std::exception&) {
      const Failure failure = current_failure();
      const bool has_name = failure.message.find(name) != std::string::npos;
      print_message(has_name ? failure.message : fmt::format("{}: {}", name, failure.message));
      status = std::max(status, failure.status);
    }
  }
  return status;
}

Options Input::options() {
  return join(
      {{input_argument, soup_option, seed_option, density_option, hashsoup_option, symmetry_option},
       cli::load_options()});
}

bool Input::is_missing(const Arguments& arguments) {
  return !arguments.has(input_argument) && !arguments.has(soup_option) &&
         !arguments.has(hashsoup_option);
}

Input::Input(const Arguments& arguments, Default fallback)
    : source_(source_from(arguments)), options_(load_options_from(arguments)) {
  if (is_missing(arguments) && fallback == Default::none) {
    throw UsageError("give an INPUT (a file, - or a built-in name such as acorn), or --soup WxH");
  }
  is_empty_board_ = is_missing(arguments) && fallback == Default::empty_board;
}

Input Input::named(std::string name) const {
  Input other = *this;
  other.source_ = std::move(name);
  return other;
}

Input Input::keeping_rectangle() const {
  Input other = *this;
  other.options_.keep_rectangle = true;
  return other;
}

Document Input::load(const Control& control) const {
  if (is_empty_board_) {
    return {with_options(Pattern(), options_)};
  }
  if (!is_soup()) {
    announce_keyboard(name());
  }
  return read_input(source_, options_, control);
}

Pattern Input::load_operand(const std::string& name, const Rule& rule,
                            const Control& control) const {
  announce_keyboard(name);
  return read_operand(name, rule, options_, control);
}

}  // namespace vivace::cli
