// What a user's name for a pattern means: a file, a text, an apgcode, a built-in pattern or a soup.
#include <fmt/format.h>

#include <filesystem>

#include "format/codec.hpp"
#include "pattern/pattern_data.hpp"
#include "support/task.hpp"
#include "support/text.hpp"
#include "vivace/census.hpp"
#include "vivace/detail/front_end.hpp"
#include "vivace/input.hpp"

namespace vivace {
namespace {

bool is_pattern_text(const std::string& input) {
  std::error_code ignored;
  return (input.ends_with('!') || input.starts_with("[[")) &&
         !std::filesystem::exists(input, ignored);
}

Document read_pattern_text(const std::string& text, const LoadOptions& options,
                           const Control& control) {
  detail::Task task(control);
  return detail::format::read_document(
      detail::format::memory_source(text, task),
      text.ends_with('!') ? "the RLE argument" : "the matrix argument", options);
}

/// A board is centred in its own grid, so its place depends on its size. A needle and a replacement
/// must line up, so here a board begins at (0, 0) of the plane, as every other form does.
Pattern off_its_board(const Pattern& pattern, detail::Task& task) {
  const detail::PatternData& data = detail::PatternAccess::data(pattern);
  if (!data.is_board || !data.rectangle || data.topology.kind() != Topology::Kind::plane) {
    return pattern;
  }
  return detail::PatternAccess::make(
      {.cells = data.cells.translated(-data.rectangle->x, -data.rectangle->y, task),
       .rule = data.rule,
       .generation = data.generation});
}

bool looks_like_apgcode(const std::string& input) {
  return input.find_first_of("xX") == 0 && input.find_first_of("spqSPQ") == 1 &&
         input.find('_') != std::string::npos;
}

Pattern pattern_that_is_no_file(const std::string& name) try {
  return pattern_named(name);
} catch (const InputError&) {
  if (looks_like_apgcode(name)) {
    throw;
  }
  const char* const if_rle = name.find('$') != std::string::npos ? ", and RLE ends with '!'" : "";
  throw UnknownNameError(fmt::format(
      "'{}' is neither a file nor a built-in pattern{}", detail::printable(name),
      name.starts_with('[')    ? ", and a matrix begins with '[['"
      : name.starts_with('\'') ? "; leave out its single quotes, which this shell has kept"
                               : if_rle));
}

bool asks_for_grid(const LoadOptions& options) {
  return options.edges || options.rule.value_or("").find(':') != std::string::npos;
}

/// A new grid centres the pattern that it is given. So if each input of `read_combined` were put in
/// the grid, they would all be piled up in its middle.
Document read_without_grid(const std::string& input, LoadOptions options, const Control& control) {
  if (!asks_for_grid(options)) {
    return read_input(input, options, control);
  }
  if (options.rule) {
    options.rule = options.rule->substr(0, options.rule->find(':'));
  }
  if (options.edges != Edges::infinite) {
    options.edges.reset();
  }
  const Document document = read_input(input, options, control);
  return {document.pattern.with_edges(Edges::infinite), document.form};
}

/// What to add to the error of `combine`, to say how the two patterns can be made to fit.
std::string_view advice_on_combining(const Pattern& first, const Pattern& second) {
  if (without_marks(first).rule() != without_marks(second).rule()) {
    return " with the option 'rule'";
  }
  const bool has_grid = first.topology() != Topology() || second.topology() != Topology();
  return has_grid ? how_to_leave_grid : "";
}

}  // namespace

Pattern pattern_named(const std::string& name) {
  return looks_like_apgcode(name) ? parse(name, {.name = name}) : builtin(name);
}

bool names_file(const std::string& input) {
  if (input == "-" || input.find_first_of("./") != std::string::npos) {
    return true;
  }
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(input, ignored);
  return exists(status) && !is_directory(status);
}

Document read_input(const PatternSource& source, const LoadOptions& options,
                    const Control& control) {
  detail::require_duration(control.time_limit);
  if (const auto* soup = std::get_if<Soup>(&source)) {
    return {with_options(Pattern(*soup), options)};
  }
  if (const auto* soup = std::get_if<Hashsoup>(&source)) {
    // The rule decides whether the soup is mirrored.
    const Pattern empty = with_options(Pattern(), {.rule = options.rule, .rules = options.rules});
    return {with_options(hashsoup(soup->name, soup->symmetry, empty.rule()), options)};
  }
  const auto& input = std::get<std::string>(source);
  if (is_pattern_text(input)) {
    return read_pattern_text(input, options, control);
  }
  if (names_file(input)) {
    return read(input, options, control);
  }
  return {with_options(pattern_that_is_no_file(input), options)};
}

Pattern read_operand(const PatternSource& source, const Rule& rule, const LoadOptions& options,
                     const Control& control) {
  // A rule from a file may have no name that finds it again. The source is then read under a
  // Generations rule that has as many states.
  const LoadOptions under_rule{
      .rule = is_from_file(rule) ? fmt::format("//{}", rule.states()) : rule.name(),
      .memory_bytes = options.memory_bytes,
      .notice = options.notice,
      .rules = options.rules};
  detail::Task task(control, {.memory_bytes = options.memory_bytes});
  return off_its_board(read_input(source, under_rule, task.control()).pattern.with_rule(rule),
                       task);
}

Document read_combined(std::span<const std::string> inputs, Operation operation,
                       const LoadOptions& options, const Control& control) {
  if (inputs.empty()) {
    throw InputError("there are no inputs to combine");
  }
  detail::Task task(control);
  Document result = read_without_grid(inputs.front(), options, task.control());
  for (const std::string& input : inputs.subspan(1)) {
    const Pattern operand = read_without_grid(input, options, task.control()).pattern;
    try {
      result.pattern =
          combine(result.pattern, operand, operation, {options.memory_bytes}, task.control());
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}{}", detail::printable(input), error.what(),
                                   advice_on_combining(result.pattern, operand)));
    }
  }
  return {with_options(result.pattern, options), result.form};
}

}  // namespace vivace
