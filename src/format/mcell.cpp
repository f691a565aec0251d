// MCell: every line has a tag. `#L` lines hold runs such as `3.2A$`.
#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "format/comments.hpp"
#include "format/file_rule.hpp"
#include "format/mcell_rules.hpp"
#include "pattern/state_builder.hpp"
#include "rule/rule_text.hpp"
#include "support/text.hpp"

namespace vivace::detail {
namespace {

class McellReader {
 public:
  McellReader(Input& input, const Context& context) : input_(input), context_(context) {}

  void add_line(std::string_view line) {
    const std::string_view tag = line.substr(0, line.find_first_of(" \t"));
    const std::string_view value = trim(line.substr(tag.size()));
    const auto is = [&](std::string_view name) { return equals_any_case(tag, name); };
    if (is("#L")) {
      add_runs(value);
      return;
    }
    if (is("#D") || is("#N")) {
      comments_.add(line);
      return;
    }
    comments_.count(line);
    if (is("#RULE") || is("#GOLLY")) {
      add_rule(value, is("#RULE"));
    } else if (is("#GAME")) {
      game_ = value;
    } else if (is("#BOARD")) {
      board_ = parse_board(value);
    } else if (is("#WRAP")) {
      wraps_ = value == "1";
    } else if (!line.empty() && !line.starts_with('#')) {
      throw InputError(fmt::format("{} lacks a tag, such as '#L'", quote(line)));
    }
  }

  PatternData finish() && {
    if (count_ != 0) {
      throw InputError("the pattern is truncated: it ends within a count");
    }
    PatternData data{.cells = std::move(builder()).finish(), .metadata = comments_.metadata()};
    apply_rule(rule(), data, context_);
    if (board_ != Topology()) {
      data.topology =
          grid_under(data.rule, wraps_ ? Topology::torus(board_.width(), board_.height()) : board_);
      if (const auto& live = data.cells.bounds()) {
        const auto shift = [](std::int64_t side, const Integer& used) -> Integer {
          return (side + 1 - used) / 2 - side / 2;
        };
        Budget budget(context_.limit_bytes);
        data.cells = data.cells.translated(shift(board_.width(), live->width),
                                           shift(board_.height(), live->height), budget);
      }
    }
    return data;
  }

 private:
  // The first rule wins. A list may go on in further lines.
  void add_rule(std::string_view text, bool may_go_on) {
    if (rule_text_.empty()) {
      rule_text_ = text;
      rule_line_ = input_.line();
      rule_.reset();
      is_list_ = may_go_on;
      if (builder_ && (rule().states > 2 || context_.states > 2)) {
        throw InputError("a rule with more states must come before the cells");
      }
    } else if (is_list_ && may_go_on && rule_text_.find(',') != npos && !rule_) {
      rule_text_.append(rule_text_.ends_with(',') || text.starts_with(',') ? "" : ",").append(text);
    }
  }

  const FileRule& rule() {
    if (!rule_) {
      input_.blame(rule_line_);
      rule_ = parse_rule();
      input_.blame(0);
    }
    return *rule_;
  }

  [[nodiscard]] FileRule parse_rule() const {
    if (rule_text_.empty()) {
      return FileRule::unstated(context_);
    }
    const bool has_list = is_list_ && rule_text_.find(',') != npos;
    if (has_list && equals_any_case(game_, "Weighted Life")) {
      return parse_file_rule(from_weighted_life(rule_text_), context_);
    }
    if (has_list && equals_any_case(game_, "Rules table")) {
      const Rule table(from_rules_table(rule_text_));
      return {table, {}, table.states()};
    }
    return parse_usual_rule();
  }

  [[nodiscard]] FileRule parse_usual_rule() const try {
    return parse_file_rule(rule_text_, context_);
  } catch (const InputError& error) {
    if (game_.empty() || equals_any_case(game_, "Life")) {
      throw;
    }
    throw InputError(fmt::format("in MCell's game {}, {}", quote(game_), error.what()));
  }

  StateBuilder& builder() {
    return builder_ ? *builder_ : builder_.emplace(0, 0, rule().states, context_.limit_bytes);
  }

  static Topology parse_board(std::string_view size) {
    std::string suffix = fmt::format("P{}", size);
    std::ranges::replace(suffix, 'x', ',');
    try {
      return Topology(suffix);
    } catch (const InputError&) {
      throw InputError(quote(size) + " is not the size of a board, such as '60x40'");
    }
  }

  void add_runs(std::string_view runs) {
    for (; !runs.empty(); runs.remove_prefix(1)) {
      const char symbol = runs[0];
      if (symbol >= '0' && symbol <= '9') {
        count_ = 10 * count_ + (symbol - '0');
        if (count_ > Topology::max_side) {
          throw LimitError(fmt::format("a count is over the limit of {}", Topology::max_side));
        }
      } else if (symbol == '$') {
        place_ = {0, place_.y + take_count()};
      } else if (symbol != ' ') {
        const int state = symbol != '.' ? kept(take_state(runs)) : 0;
        const std::int64_t count = take_count();
        builder().add_run(place_.x, place_.y, count, state);
        place_.x += count;
      }
    }
  }

  std::int64_t take_count() {
    if (std::max(place_.x, place_.y) > max_span) {
      throw LimitError("the pattern is over the limit of 2^61 cells on a side");
    }
    return std::max<std::int64_t>(std::exchange(count_, 0), 1);
  }

  /// Leaves the state's last letter in `runs`.
  static int take_state(std::string_view& runs) {
    int prefix = 0;
    if (runs.size() > 1 && runs[0] >= 'a' && runs[0] <= 'j') {
      prefix = (runs[0] - 'a' + 1) * states_per_prefix;
      runs.remove_prefix(1);
    }
    if (runs[0] < 'A' || runs[0] > 'X') {
      throw InputError(fmt::format("unexpected {} among the cells", quote(runs)));
    }
    return prefix + runs[0] - 'A' + 1;
  }

  /// Under a two-state rule, MCell's states are the ages of live cells.
  int kept(int state) {
    if (state < rule().states || (!rule().is_known && rule().states == 2)) {
      return rule().kept(state);
    }
    if (rule().states > 2 && !std::exchange(has_strangers_, true)) {
      context_.notice(
          fmt::format("state {} and others that the rule lacks are read as 1, as in Golly", state));
    }
    return 1;
  }

  Input& input_;
  Context context_;
  std::optional<StateBuilder> builder_;
  CommentReader comments_{context_.limit_bytes};
  std::string game_;
  std::string rule_text_;
  std::int64_t rule_line_ = 0;
  bool is_list_ = false;
  std::optional<FileRule> rule_;
  Topology board_;
  Cell place_;
  std::int64_t count_ = 0;
  bool wraps_ = false;
  bool has_strangers_ = false;
};

bool recognizes_mcell(std::string_view head) { return starts_with_any_case(trim(head), "#MCell"); }

Reading read_mcell(Input& input, const Context& context) {
  McellReader reader(input, context);
  for_each_line(input, [&](std::string_view line) { reader.add_line(trim(line)); });
  return {std::move(reader).finish()};
}

}  // namespace

const Codec mcell_codec{.format = Format::rle,
                        .name = "mcell",
                        .extensions = {},
                        .holds = Holds::rule_and_grid,
                        .recognizes = recognizes_mcell,
                        .read = read_mcell,
                        .write = nullptr};

}  // namespace vivace::detail
