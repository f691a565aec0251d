#include "format/writer.hpp"

#include <fmt/format.h>

#include <utility>

#include "format/true_cells.hpp"
#include "rule/family.hpp"
#include "rule/rule_text.hpp"

namespace vivace::detail::format {
namespace {

bool has_dead_edges(const Topology& grid) {
  return grid.kind() == Topology::Kind::plane && grid.is_finite();
}

void require_room_for_states(const Codec& codec, const Rule& rule) {
  const std::optional<Rule>& base = data_of(rule).base;
  // An apgcode describes only the live cells, so it may leave out the marks.
  if (!codec.holds_states && rule.states() > 2 && !(base && codec.format == Format::apgcode)) {
    throw InputError(fmt::format(
        "the {} format cannot hold the {} states of {}; rle, mc, npy and matrices can{}",
        codec.name, rule.states(), quoted_rule(rule.name()),
        base ? fmt::format(", or the rule {} drops the marks", base->name()) : ""));
  }
}

/// Rows keep no position, so they must span the finite side of a grid that has only one.
Pattern spanning_grid(const Pattern& pattern) {
  const Topology& grid = pattern.topology();
  if (grid.is_finite() || grid == Topology()) {
    return pattern;
  }
  PatternData data = PatternAccess::data(pattern);
  const Bounds frame = pattern.frame();
  data.rectangle = grid.width() != 0
                       ? Bounds{-(grid.width() / 2), frame.y, grid.width(), frame.height}
                       : Bounds{frame.x, -(grid.height() / 2), frame.width, grid.height()};
  return PatternAccess::make(std::move(data));
}

}  // namespace

Writer::Writer(const Codec& codec, const Dialect* dialect, const Pattern& pattern,
               const std::filesystem::path& file)
    : codec_(codec), pattern_(pattern), holds_(codec.holds) {
  require_room_for_states(codec, pattern.rule());
  if (dialect != nullptr) {
    dialect_ = *dialect;
    if (file.empty() || codec.format == Format::json) {
      dialect_->remarks.clear();
    }
  }
  if (codec.format == Format::plaintext) {
    // A plain board needs no `!` line.
    const bool is_bare = dialect_ ? dialect_->is_bare
                                  : pattern.rule() == Rule() && pattern.metadata() == Metadata() &&
                                        has_dead_edges(pattern.topology());
    dialect_ = dialect_ ? dialect_ : usual_dialect(Format::plaintext);
    dialect_.value().is_bare = is_bare && format_of(file) != Format::plaintext;
  }
  if (dialect_ && dialect_->is_bare) {
    holds_ = pattern.topology().is_finite() ? Holds::board : Holds::cells;
  }
}

void Writer::write(Output& output, const Context& context, Task& task) const {
  const bool is_board = holds_ == Holds::board;
  const Pattern shown =
      is_board ? for_board(pattern_, context) : for_pattern_file(pattern_, context);
  // Output in the input's own form is meant to be read again, so it must not lose a live
  // background.
  if (is_board ? dialect_ && has_live_background(pattern_) && !pattern_.topology().is_finite()
               : !codec_.keeps_generation && is_inverted(shown)) {
    throw InputError(fmt::format(
        "under {} empty space is alive at generation {}, which the {} format cannot record; use "
        "rle or mc",
        pattern_.rule().name(), pattern_.generation().get_str(), codec_.name));
  }
  if (codec_.holds_states) {
    pattern_.compute_marks(task.control());
  }
  output.task = &task;
  const bool keeps_position = codec_.keeps_generation || codec_.format == Format::life;
  codec_.write(keeps_position ? shown : spanning_grid(shown), dialect_ ? &*dialect_ : nullptr,
               output, context);
  report_losses(context);
}

void Writer::report_losses(const Context& context) const {
  const RuleData& rule = data_of(pattern_.rule());
  if (holds_ == Holds::rule_and_grid) {
    if (rule.has_own_file() && codec_.format != Format::rle && codec_.format != Format::macrocell) {
      context.notice(fmt::format("the {} format names the rule {}, but cannot embed it as RLE does",
                                 codec_.name, rule.name));
    }
    return;
  }
  const Topology& grid = pattern_.topology();
  if (holds_ == Holds::board && grid == Topology()) {
    context.notice(fmt::format(
        "the {} format does not record the infinite plane: a matrix is read with dead edges",
        codec_.name));
  }
  const bool keeps_grid = grid == Topology() || (holds_ == Holds::board && has_dead_edges(grid));
  if (!keeps_grid || pattern_.rule() != Rule()) {
    context.notice(fmt::format("the {} format does not record the rule {}{}", codec_.name,
                               rule.name, keeps_grid ? "" : grid.name()));
  }
}

}  // namespace vivace::detail::format
