#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "format/comments.hpp"
#include "format/file_rule.hpp"
#include "format/macrocell.hpp"
#include "pattern/tree_builder.hpp"
#include "support/text.hpp"

namespace vivace::detail {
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

class MacrocellReader {
 public:
  explicit MacrocellReader(const Context& context) : context_(context) {}

  void add_line(std::string_view line) {
    if (line.empty()) {
      return;
    }
    if (line[0] == '#') {
      add_comment(line);
    } else if (line[0] == '.' || line[0] == '*' || line[0] == '$') {
      add({parse_block(line), text_block_level, false});
    } else {
      add_parent(parse_numbers(line));
    }
  }

  PatternData finish() && {
    const Node root = lines_[lines_.size() - 1];
    if (has_timeline_) {
      context_.notice("the timeline is dropped");
    } else {
      check_unused(root.level);
    }
    PatternData data{
        .cells = tree_of(root), .generation = generation_, .metadata = comments_.metadata()};
    apply_rule(rule_, data, context_);
    return data;
  }

 private:
  void add_comment(std::string_view line) {
    if (const auto rule = tagged_rule(line, 'R')) {
      rule_ = parse_file_rule(*rule, context_);
    } else if (has_number_tag(line, 'G', 1)) {
      generation_ = parse_generation(line.substr(2));
    } else if (line.starts_with("#FRAME")) {
      has_timeline_ = true;
    } else {
      comments_.add(line);
      return;
    }
    comments_.count(line);
  }

  void add(const Node& node) {
    lines_.push_back(node);
    budget_.check(lines_.bytes() + quads_.bytes() + writer_.squares().bytes());
  }

  void add_parent(const std::array<std::uint64_t, 5>& numbers) {
    if (numbers[0] > max_tree_level) {
      throw LimitError(
          fmt::format("the level {} is over the limit of {}", numbers[0], max_tree_level));
    }
    const auto level = static_cast<int>(numbers[0]);
    Quarters quarters{};
    for (int index = 0; index < 4; ++index) {
      // In the style of multi-state files, the children of level 1 are states.
      quarters[index] = level == 1 ? TextBlock{is_alive(numbers[index + 1], rule_.states)}
                                   : use_child(numbers[index + 1], level);
    }
    add({quarters == Quarters{} ? 0 : join(level, quarters), level, false});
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

  /// The format has no end mark, but a file that is cut short leaves nodes without a parent.
  /// Those that are too large to belong to the last node can mean nothing else.
  void check_unused(int root_level) const {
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
      context_.notice(fmt::format("node {} is never used, so the file may be truncated", unused));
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
    TreeBuilder builder(-half, root_center_y - half, context_.limit_bytes);
    builder.add_leaf(0, 0, leaf);
    return std::move(builder).finish();
  }

  Context context_;
  PageArray<Node> lines_{1};
  PageArray<Quarters> quads_{1};
  Budget budget_{context_.limit_bytes};
  TreeWriter writer_{budget_};
  CommentReader comments_{context_.limit_bytes};
  FileRule rule_;
  Integer generation_;
  bool has_timeline_ = false;
};

bool recognizes_macrocell(std::string_view head) {
  return starts_with_any_case(trim(head), "[M2]") || starts_with_any_case(trim(head), "[M1]");
}

Reading read_macrocell(Input& input, const Context& context) {
  MacrocellReader reader(context);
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
                            .recognizes = recognizes_macrocell,
                            .read = read_macrocell,
                            .write = write_macrocell};

}  // namespace vivace::detail
