#include "format/true_cells.hpp"

#include <fmt/format.h>

#include <utility>

#include "pattern/states.hpp"
#include "rule/background.hpp"
#include "support/memory.hpp"

namespace vivace::detail::format {
namespace {

constexpr std::string_view dead_edges_comment = "In Vivace, the space beyond the edges stays dead";

Pattern with_literal_rule(const Pattern& pattern, bool is_literal) {
  RuleData rule = data_of(pattern.rule());
  rule.is_literal = is_literal;
  return pattern.with_rule(rule_of(std::move(rule)));
}

/// Swaps live and dead cells within the pattern's frame.
Pattern inverted(const Pattern& pattern, const Context& context) {
  const Bounds frame = pattern.frame();
  if (frame.width == 0 || frame.height == 0) {
    return pattern;
  }
  require_memory(approximate(frame.width * frame.height) / 8, context.limit_bytes,
                 "the background");
  Task task(context.limit_bytes);
  const Raster full(Soup{to_int64(frame.width), to_int64(frame.height), 0, 1});
  PatternData data = PatternAccess::data(pattern);
  data.cells = combined(full.translated(frame.x, frame.y), data.cells, Operation::minus, task);
  data.rectangle = frame;
  return PatternAccess::make(std::move(data));
}

}  // namespace

bool has_live_background(const Pattern& pattern) {
  return is_alive(background_of(pattern.rule()), bit_of(pattern.generation(), 0));
}

Pattern as_true_cells(const Pattern& pattern) {
  if (background_of(pattern.rule()) != Background::dead && pattern.topology().is_finite()) {
    return with_literal_rule(pattern, true);
  }
  if (has_live_background(pattern) && pattern.frame().width > 0) {
    throw InputError(fmt::format(
        "under {} the infinite space round the board would be alive; give it dead or wrapped edges",
        pattern.rule().name()));
  }
  return pattern;
}

Pattern for_board(const Pattern& pattern, const Context& context) {
  return has_live_background(pattern) ? inverted(pattern, context) : pattern;
}

Pattern for_pattern_file(const Pattern& pattern, const Context& context) {
  if (!data_of(pattern.rule()).is_literal) {
    return pattern;
  }
  if (!pattern.topology().is_finite()) {
    throw InputError(fmt::format("the true cells of a board under {} need a finite grid",
                                 pattern.rule().name()));
  }
  Metadata metadata = pattern.metadata();
  if (pattern.topology().kind() == Topology::Kind::plane) {
    metadata.comments.emplace_back(dead_edges_comment);
    context.notice("Golly will run this otherwise, since under B0 its edges are not dead");
  }
  return for_board(with_literal_rule(pattern, false), context).with_metadata(std::move(metadata));
}

Pattern from_pattern_file(const Pattern& pattern, const Context& context) {
  if (background_of(pattern.rule()) == Background::dead || !pattern.topology().is_finite()) {
    return pattern;
  }
  Metadata metadata = pattern.metadata();
  return std::erase(metadata.comments, dead_edges_comment) == 0
             ? pattern
             : with_literal_rule(for_board(pattern, context), true)
                   .with_metadata(std::move(metadata));
}

}  // namespace vivace::detail::format
