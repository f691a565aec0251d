#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <deque>
#include <utility>

#include "format/asides.hpp"
#include "format/comments.hpp"
#include "format/file_rule.hpp"
#include "format/macrocell.hpp"
#include "format/margins.hpp"
#include "pattern/state_leaf.hpp"
#include "pattern/tree_builder.hpp"
#include "support/text.hpp"

namespace vivace::detail::format {
namespace {

using Quarters = std::array<std::uint64_t, 4>;

/// A line of the file. `value` is a TextBlock up to level 3, an index of four blocks at level 4,
/// and a NodeId above. It is 0 for an empty square.
struct Node {
  std::uint64_t value;
  int level;
  bool is_used;
};

TextBlock parse_block(std::string_view line) {
  TextBlock block = 0;
  unsigned row = 0;
  unsigned column = 0;
  for (const char symbol : line) {
    if (symbol == '$') {
      ++row;
      column = 0;
    } else if (symbol != '.' && symbol != '*') {
      throw InputError(quote(line) + " is not a leaf, which has only '.', '*' and '$'");
    } else if (row >= text_block_side || column >= text_block_side) {
      throw InputError(fmt::format("the leaf {} is larger than 8 x 8", quote(line)));
    } else {
      block |= TextBlock{symbol == '*'} << (text_block_side * row + column++);
    }
  }
  return block;
}

/// A level and four children.
std::array<std::uint64_t, 5> parse_numbers(std::string_view line) {
  std::array<std::uint64_t, 5> numbers{};
  const char* next = line.data();
  const char* const end = next + line.size();
  bool is_valid = true;
  for (std::uint64_t& number : numbers) {
    while (next != end && (*next == ' ' || *next == '\t')) {
      ++next;
    }
    const auto parsed = std::from_chars(next, end, number);
    is_valid = is_valid && parsed.ec == std::errc();
    next = parsed.ptr;
  }
  if (!is_valid || next != end || numbers[0] == 0) {
    throw InputError(quote(line) + " is not a node, which is a level and four node numbers");
  }
  return numbers;
}

void paint(TextBlock block, int x, int y, Leaf& leaf) {
  for (; block != 0; block >>= text_block_side) {
    leaf.rows[y++] |= static_cast<std::uint32_t>(block & 0xffU) << x;
  }
}

/// The tree of one layer of the cells.
class LayerReader {
 public:
  LayerReader(int layer, std::size_t limit_bytes) : layer_(layer), task_(limit_bytes) {}

  /// The cells of a text block are all in state 1.
  void add_block(TextBlock block) { add({layer_ == 0 ? block : 0, text_block_level, false}); }

  /// The children of level 1 are states.
  void add_parent(int level, const Quarters& children) {
    Quarters quarters{};
    std::ranges::transform(children, quarters.begin(), [&](std::uint64_t child) -> std::uint64_t {
      if (level > 1) {
        return use_child(child, level);
      }
      return child != 0 && (layer_ == 0 || ((child - 1) >> (layer_ - 1) & 1U) != 0) ? 1 : 0;
    });
    add({quarters == Quarters{} ? 0 : join(level, quarters), level, false});
  }

  /// The format has no end mark, but a file that is cut short leaves nodes without a parent. An
  /// unused node that is at least as large as the last node proves that the file was cut. A smaller
  /// one gets only a notice.
  void check_unused(const Context& context) const {
    const int root_level = lines_[lines_.size() - 1].level;
    std::size_t unused = 0;
    for (std::size_t number = 1; number + 1 < lines_.size(); ++number) {
      const Node& node = lines_[number];
      if (!node.is_used && node.value != 0) {
        if (node.level >= root_level) {
          throw InputError(fmt::format("the pattern is truncated: node {} has no parent", number));
        }
        unused = number;
      }
    }
    if (unused != 0) {
      context.notice(fmt::format("node {} is never used, so the file may be truncated", unused));
    }
  }

  Quadtree finish() { return tree_of(lines_[lines_.size() - 1]); }

 private:
  void add(const Node& node) {
    lines_.push_back(node);
    task_.check(lines_.bytes() + quads_.bytes() + writer_.squares().bytes());
  }

  std::uint64_t use_child(std::uint64_t number, int level) {
    if (number >= lines_.size()) {
      throw InputError(fmt::format("node {} refers to node {}, which does not come before it",
                                   lines_.size(), number));
    }
    Node& child = lines_[number];
    if (number != 0 && child.level != level - 1) {
      throw InputError(fmt::format("node {} has level {}, but its child, node {}, has level {}",
                                   lines_.size(), level, number, child.level));
    }
    child.is_used = true;
    return child.value;
  }

  std::uint64_t join(int level, const Quarters& quarters) {
    if (level <= text_block_level) {
      const int half = 1 << (level - 1);
      return quarters[0] | quarters[1] << half |
             (quarters[2] | quarters[3] << half) << (text_block_side * half);
    }
    if (level == text_block_level + 1) {
      quads_.push_back(quarters);
      return quads_.size() - 1;
    }
    if (level == leaf_level) {
      Leaf leaf;
      for (int index = 0; index < 4; ++index) {
        paint_quad(quarters[index], index % 2 * leaf_side / 2, index / 2 * leaf_side / 2, leaf);
      }
      return writer_.add(leaf);
    }
    Children children{};
    std::ranges::copy(quarters, children.begin());
    return writer_.add(children);
  }

  void paint_quad(std::uint64_t quad, int x, int y, Leaf& leaf) const {
    for (int index = 0; index < 4; ++index) {
      paint(quads_[quad][index], x + index % 2 * text_block_side, y + index / 2 * text_block_side,
            leaf);
    }
  }

  Quadtree tree_of(const Node& root) {
    if (root.value == 0) {
      return {};
    }
    if (root.level >= min_root_level) {
      return writer_.finish(root.level,
                            writer_.squares().children(static_cast<NodeId>(root.value)));
    }
    Leaf leaf;
    if (root.level == leaf_level) {
      leaf = writer_.squares().leaf(static_cast<NodeId>(root.value));
    } else if (root.level > text_block_level) {
      paint_quad(root.value, 0, 0, leaf);
    } else {
      paint(root.value, 0, 0, leaf);
    }
    const int half = 1 << (root.level - 1);
    TreeBuilder builder(-half, root_center_y - half, task_.limit_bytes());
    builder.add_leaf(0, 0, leaf);
    return std::move(builder).finish();
  }

  int layer_;
  PageArray<Node> lines_{1};
  PageArray<Quarters> quads_{1};
  Task task_;
  TreeWriter writer_{task_};
};

class MacrocellReader {
 public:
  MacrocellReader(Input& input, const Context& context) : input_(input), context_(context) {}

  void add_line(std::string_view line) {
    if (line.empty()) {
      return;
    }
    if (line[0] == '#') {
      add_comment(line);
    } else if (line[0] == '.' || line[0] == '*' || line[0] == '$') {
      const TextBlock block = parse_block(line);
      for (LayerReader& layer : layers()) {
        layer.add_block(block);
      }
    } else {
      add_parent(parse_numbers(line));
    }
  }

  PatternData finish() && {
    if (has_timeline_) {
      context_.notice("the timeline is dropped");
    } else {
      layers().front().check_unused(context_);
    }
    std::vector<Quadtree> trees;
    std::ranges::transform(layers(), std::back_inserter(trees), &LayerReader::finish);
    PatternData data{.cells = CellSet(std::move(trees)), .generation = generation_};
    if (!stated_rule_) {
      require_no_rule_in_comments(comments_.metadata(), context_);
      require_no_embedded_rule(embedded_, context_);
    }
    resolve_file_rule(rule_, std::nullopt, input_, context_);
    apply_rule(rule_, data);
    keep_unused_rule_file(embedded_, data.rule, comments_);
    data.metadata = comments_.metadata();
    restore_margins(data);
    return data;
  }

 private:
  void add_comment(std::string_view line) {
    if (line.starts_with(trim(rule_line_tag)) &&
        (embedded_ || rule::file::is_rule_file(line.substr(2)))) {
      add_rule_line(line.substr(line.starts_with(rule_line_tag) ? rule_line_tag.size() : 2));
      return;
    }
    const std::string plain = with_plain_spaces(line);
    if (const auto rule = tagged_rule(plain, 'R')) {
      require_same_rule(stated_rule_.value_or(std::string(*rule)), *rule, context_);
      stated_rule_ = *rule;
      rule_ = await_file_rule(*rule, input_, context_);
    } else if (has_number_tag(plain, 'G', 1)) {
      generation_ = parse_generation(plain.substr(2));
    } else if (line.starts_with("#FRAME")) {
      has_timeline_ = true;
    } else {
      comments_.add(line);
      return;
    }
    comments_.count(line);
  }

  void add_rule_line(std::string_view line) {
    std::string& text =
        (embedded_ ? *embedded_ : embedded_.emplace(rule::file::RuleText{"", "", input_.line()}))
            .text;
    if (text.append(line).append("\n").size() > rule::file::max_rule_file_bytes) {
      throw LimitError("the embedded rule is over the limit of 16 MiB");
    }
  }

  // The rule is resolved when the first node is read, since it decides the number of layers.
  std::deque<LayerReader>& layers() {
    if (layers_.empty()) {
      resolve_file_rule(rule_, embedded_, input_, context_);
      const int count = layers_for(rule_.states);
      for (int layer = 0; layer < count; ++layer) {
        layers_.emplace_back(layer, context_.limit_bytes / count);
      }
    }
    return layers_;
  }

  void add_parent(const std::array<std::uint64_t, 5>& numbers) {
    if (numbers[0] > max_tree_level) {
      throw LimitError(
          fmt::format("the level {} is over the limit of {}", numbers[0], max_tree_level));
    }
    const auto level = static_cast<int>(numbers[0]);
    if (layers().size() < static_cast<std::size_t>(layers_for(rule_.states))) {
      throw InputError("a rule with more states must come before the nodes");
    }
    Quarters children{};
    for (int index = 0; index < 4; ++index) {
      children[index] = level == 1 ? rule_.kept(numbers[index + 1]) : numbers[index + 1];
    }
    for (LayerReader& layer : layers_) {
      layer.add_parent(level, children);
    }
  }

  Input& input_;
  Context context_;
  std::deque<LayerReader> layers_;
  CommentReader comments_{context_.limit_bytes};
  FileRule rule_ = FileRule::unstated(context_);
  std::optional<std::string> stated_rule_;
  std::optional<rule::file::RuleText> embedded_;
  Integer generation_;
  bool has_timeline_ = false;
};

bool recognizes_macrocell(std::string_view head) {
  return starts_with_any_case(trim(head), "[M2]") || starts_with_any_case(trim(head), "[M1]");
}

Reading read_macrocell(Input& input, const Context& context) {
  MacrocellReader reader(input, context);
  input.skip_space();
  input.skip_line();
  for_each_line(input, [&](std::string_view line) { reader.add_line(trim(line)); });
  return {std::move(reader).finish()};
}

}  // namespace

const Codec macrocell_codec{.format = Format::macrocell,
                            .name = "mc",
                            .long_name = "macrocell",
                            .extensions = {".mc"},
                            .holds = Holds::rule_and_grid,
                            .keeps_generation = true,
                            .holds_states = true,
                            .recognizes = recognizes_macrocell,
                            .read = read_macrocell,
                            .write = write_macrocell};

}  // namespace vivace::detail::format
