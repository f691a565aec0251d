// MCell: every line has a tag. `#L` lines hold runs such as `3.2A$`.
#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "format/comments.hpp"
#include "format/file_rule.hpp"
#include "format/mcell_rules.hpp"
#include "pattern/state_builder.hpp"
#include "rule/rule_text.hpp"
#include "support/text.hpp"

namespace vivace::detail::format {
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
      set_game(value);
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
    apply_rule(rule(), data);
    if (board_ != Topology()) {
      data.topology =
          grid_under(data.rule, wraps_ ? Topology::torus(board_.width(), board_.height()) : board_);
      if (const auto& live = data.cells.bounds()) {
        const auto shift = [](std::int64_t side, const Integer& used) -> Integer {
          return (side + 1 - used) / 2 - side / 2;
        };
        Task task(context_.limit_bytes);
        data.cells = data.cells.translated(shift(board_.width(), live->width),
                                           shift(board_.height(), live->height), task);
      }
    }
    return data;
  }

 private:
  void set_game(std::string_view name) {
    if (!name.empty() && !equals_any_case(name, game_)) {
      if (builder_) {
        throw InputError("the game must come before the cells");
      }
      game_ = name;
      game_line_ = input_.line();
    }
  }

  // The first rule wins. A `#RULE` that has commas may continue in further `#RULE` lines.
  void add_rule(std::string_view text, bool is_mcells) {
    if (rule_lines_.empty() && !text.empty()) {
      rule_lines_.emplace_back(text);
      rule_line_ = input_.line();
      rule_.reset();
      is_mcells_ = is_mcells;
      if (builder_ && (rule().states > 2 || context_.states > 2)) {
        throw InputError("a rule with more states must come before the cells");
      }
    } else if (is_mcells_ && is_mcells && !text.empty() && rule_lines_[0].find(',') != npos) {
      if (builder_) {
        throw InputError("the whole rule must come before the cells");
      }
      rule_lines_.emplace_back(text);
    }
  }

  const FileRule& rule() {
    if (!rule_) {
      input_.blame(rule_lines_.empty() ? game_line_ : rule_line_);
      rule_ = parse_rule();
      input_.blame(0);
    }
    return *rule_;
  }

  [[nodiscard]] FileRule parse_rule() const try {
    if (rule_lines_.empty() && is_life()) {
      return FileRule::unstated(context_);
    }
    return parse_file_rule(translated_rule(), context_);
  } catch (const InputError& error) {
    if (is_life()) {
      throw;
    }
    if (context_.replaces_rule) {
      return {.states = context_.states, .is_known = false};
    }
    throw InputError(fmt::format("in MCell's game {}, {}", quote(game_), error.what()));
  }

  // The same text can mean different rules in different games, so an unknown game is always an
  // error.
  [[nodiscard]] std::string translated_rule() const {
    if (!rule_lines_.empty() && !is_mcells_) {
      return rule_lines_[0];
    }
    const McellGame* game = find_mcell_game(game_);
    if (game == nullptr) {
      throw InputError("no rule can be run: the games that Vivace runs are " + mcell_game_names());
    }
    if (rule_lines_.empty()) {
      throw InputError("a #RULE must come before the cells");
    }
    std::string text;
    for (const std::string& line : rule_lines_) {
      const bool lacks_comma =
          game->breaks_at_commas && !text.empty() && !text.ends_with(',') && !line.starts_with(',');
      text.append(lacks_comma ? "," : "").append(line);
    }
    return game->translate(text);
  }

  [[nodiscard]] bool is_life() const { return equals_any_case(game_, "Life"); }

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
  int kept(int state) { return rule().is_known && rule().states == 2 ? 1 : rule().kept(state); }

  Input& input_;
  Context context_;
  std::optional<StateBuilder> builder_;
  CommentReader comments_{context_.limit_bytes};
  std::string game_ = "Life";
  std::int64_t game_line_ = 0;
  std::vector<std::string> rule_lines_;
  std::int64_t rule_line_ = 0;
  /// Whether the rule is from `#RULE`, and not from `#GOLLY`.
  bool is_mcells_ = false;
  std::optional<FileRule> rule_;
  Topology board_;
  Cell place_;
  std::int64_t count_ = 0;
  bool wraps_ = false;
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

}  // namespace vivace::detail::format
