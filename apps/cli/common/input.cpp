#include "common/input.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "common/interrupt.hpp"
#include "common/run_options.hpp"
#include "common/terminal.hpp"
#include "common/values.hpp"
#include "vivace/census.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::cli {
namespace {

constexpr Option input_option{"INPUT", "",
                              "A file, - for standard input, a built-in name, an apgcode or RLE"};
constexpr Option soup_option{"--soup", "WxH", "Start from random cells instead of INPUT"};
constexpr Option seed_option{"--seed", "S", "Which soup (default 0)"};
constexpr Option density_option{"--density", "D", "The soup's share of live cells (default 0.5)"};
constexpr Option hashsoup_option{"--hashsoup", "NAME",
                                 "Start from apgsearch's soup of this name instead"};
constexpr Option rule_option{"--rule", "R", "Replace the rule: B36/S23, 345/2/4, WireWorld:T64,64",
                             "-r"};
constexpr Option rules_option{.name = "--rules",
                              .value_name = "DIR",
                              .help = "Look for .rule files here first",
                              .repeats = true};
constexpr Option edges_option{"--edges", "dead|wrap|infinite",
                              "What lies beyond the input (a matrix: dead)"};

constexpr Option alive_option{"--alive", "CHARS",
                              "Which symbol of a board is alive; for a picture, dark or light"};

constexpr Option read_as_option{"--read-as", "board|plaintext|coordinates|sized-coordinates",
                                "Which reading to take of a text that has two"};

Edges parse_edges(std::string_view text) {
  if (text == "dead") {
    return Edges::dead;
  }
  if (text == "wrap") {
    return Edges::wrap;
  }
  if (text == "infinite") {
    return Edges::infinite;
  }
  throw InputError(fmt::format("expected dead, wrap or infinite, not '{}'", text));
}

std::vector<std::filesystem::path> rule_folders(const Arguments& arguments) {
  std::vector<std::filesystem::path> folders;
  for (const std::string& name : arguments.texts(rules_option)) {
    if (std::error_code ignored; !is_directory(folders.emplace_back(name), ignored)) {
      throw UsageError(fmt::format("--rules: '{}' is not a folder", name));
    }
  }
  return folders;
}

/// A rule's name may be that of a file in or beside an input, so only the input can fault it.
bool is_name(std::string_view rule) {
  rule = rule.substr(0, rule.find(':'));
  return rule.size() > 1 && rule.find_first_of("/,") == std::string_view::npos;
}

/// One cell fits any grid, so only the options themselves can be at fault.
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

std::optional<Pattern> hashsoup_from(const Arguments& arguments) {
  const std::optional<std::string> name = arguments.text(hashsoup_option);
  if (!name) {
    if (arguments.has(symmetry_option)) {
      throw UsageError("--symmetry describes one of apgsearch's soups: add --hashsoup NAME");
    }
    return std::nullopt;
  }
  if (arguments.has(input_option) || arguments.has(soup_option)) {
    throw UsageError("--hashsoup stands in place of INPUT and of --soup");
  }
  const LoadOptions options = load_options_from(arguments);
  const Rule rule = with_options(Pattern(), {.rule = options.rule, .rules = options.rules}).rule();
  const auto in_symmetry = [&](std::string_view text) { return hashsoup(*name, text, rule); };
  return arguments.parsed(symmetry_option, in_symmetry).value_or(in_symmetry(Search().symmetry));
}

/// A name that looks like a path counts even if it is missing, so that the error is about a file.
bool names_a_file(const std::string& name) {
  if (name == "-" || name.find_first_of("./") != std::string::npos) {
    return true;
  }
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(name, ignored);
  return exists(status) && !is_directory(status);
}

bool looks_like_apgcode(const std::string& name) {
  return name.find_first_of("xX") == 0 && name.find_first_of("spqSPQ") == 1 &&
         name.find('_') != std::string::npos;
}

Pattern builtin_input(const std::string& name) {
  if (looks_like_apgcode(name)) {
    return parse(name, {.name = name});
  }
  if (name.starts_with("[[")) {
    throw InputError("a matrix comes from a file or a pipe: echo '[[0,1],[1,1]]' | vivace step -");
  }
  try {
    return builtin(name);
  } catch (const InputError&) {
    throw InputError(fmt::format(
        "'{}' is neither a file nor a built-in pattern; 'vivace patterns' lists those{}", name,
        name.find('$') != std::string::npos ? ", and RLE ends with '!'" : ""));
  }
}

}  // namespace

Options load_options() {
  return {rule_option, edges_option, alive_option, read_as_option, rules_option};
}

LoadOptions load_options_from(const Arguments& arguments) {
  LoadOptions options{
      .rule = arguments.text(rule_option),
      .edges = arguments.parsed(edges_option, parse_edges),
      .memory_bytes = memory_bytes_from(arguments),
      .notice = print_message,
      .alive = arguments.text(alive_option).value_or(""),
      .rules = rule_folders(arguments),
      .read_as = arguments.parsed(read_as_option, reading_named).value_or(ReadAs::automatic)};
  const std::optional<std::string> input = arguments.text(input_option);
  if (!is_name(options.rule.value_or("")) || arguments.has(soup_option) ||
      arguments.has(hashsoup_option) || (input && !names_a_file(*input))) {
    check_options({.rule = options.rule, .rules = options.rules}, rule_option);
    check_options(options, edges_option);
  }
  return options;
}

Document load_named(const std::string& name, const LoadOptions& options) {
  if (std::error_code ignored; name.ends_with('!') && !std::filesystem::exists(name, ignored)) {
    LoadOptions named = options;
    named.name = "the RLE argument";
    return {parse(name, named)};
  }
  if (!names_a_file(name)) {
    return {with_options(builtin_input(name), options)};
  }
  if (name == "-" && isatty(STDIN_FILENO) != 0) {
    print_message("reading a pattern from the keyboard; end it with Ctrl-D");
  }
  return read(name, options);
}

void require_one_standard_input(std::span<const std::string> names) {
  if (std::ranges::count(names, "-") > 1) {
    throw UsageError("standard input, -, can be read only once");
  }
}

InputError off_grid(const InputError& error) {
  return InputError(fmt::format(
      "{}; to leave the grid, add --edges infinite, with no grid in --rule", error.what()));
}

Options Input::options() {
  return join(
      {{input_option, soup_option, seed_option, density_option, hashsoup_option, symmetry_option},
       cli::load_options()});
}

Input::Input(const Arguments& arguments, Default fallback)
    : soup_(soup_from(arguments)),
      hashsoup_(hashsoup_from(arguments)),
      is_empty_board_(fallback == Default::empty_board && !arguments.has(input_option)),
      name_(arguments.text(input_option).value_or("-")),
      options_(load_options_from(arguments)) {
  if (soup_ && arguments.has(input_option)) {
    throw UsageError("give INPUT or --soup, not both");
  }
  if (!soup_ && !hashsoup_ && !arguments.has(input_option) && fallback == Default::none) {
    throw UsageError("give an INPUT (a file, - or a built-in name such as acorn), or --soup WxH");
  }
}

Input Input::named(std::string name) const {
  Input other = *this;
  other.name_ = std::move(name);
  return other;
}

Input Input::keeping_rectangle() const {
  Input other = *this;
  other.options_.keep_rectangle = true;
  return other;
}

int for_each_input(std::span<const std::string> names,
                   const std::function<void(const std::string&)>& work) {
  require_one_standard_input(names);
  int status = exit_status::done;
  for (std::size_t index = 0; index < names.size() && caught_signal() == 0; ++index) {
    try {
      work(names[index]);
    } catch (const std::exception&) {
      const Failure failure = current_failure();
      const bool has_name = failure.message.find(names[index]) != std::string::npos;
      print_message(has_name ? failure.message
                             : fmt::format("{}: {}", names[index], failure.message));
      status = std::max(status, failure.status);
    }
  }
  return caught_signal() != 0 ? exit_status::signal_base + caught_signal() : status;
}

Document Input::load() const {
  if (soup_ || hashsoup_ || is_empty_board_) {
    return {with_options(soup_ ? Pattern(*soup_) : hashsoup_.value_or(Pattern()), options_)};
  }
  return load_named(name_, options_);
}

}  // namespace vivace::cli
