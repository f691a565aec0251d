#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <vector>

#include "format/comments.hpp"
#include "format/file_rule.hpp"
#include "format/macrocell.hpp"
#include "format/margins.hpp"
#include "pattern/square_fold.hpp"
#include "pattern/states.hpp"
#include "rule/background.hpp"

namespace vivace::detail::format {
namespace {

/// A node's number in the file.
using Number = std::uint32_t;
using Numbers = std::array<Number, 4>;

/// A leaf takes up to 21 lines, and their numbers must fit.
constexpr double max_leaves = 0x1p27;

/// Writes nodes. To keep its memory under 4 MiB it remembers only a fixed number of them. A
/// repeated node may therefore be written again, which is valid.
class NodeWriter {
 public:
  NodeWriter(Output& output, double leaves)
      : output_(&output),
        blocks_(std::bit_ceil(static_cast<std::size_t>(std::clamp(64 * leaves, 256.0, 0x1p16)))),
        parents_(2 * blocks_.size()) {}

  /// Writes the square of `level` at (x, y). `put_base(x, y)` numbers a square of `base_level`.
  Number put_square(int level, int x, int y, int base_level, const auto& put_base) {
    if (level == base_level) {
      return put_base(x, y);
    }
    const int half = 1 << (level - 1);
    Numbers children{};
    for (int index = 0; index < 4; ++index) {
      children[index] =
          put_square(level - 1, x + index % 2 * half, y + index / 2 * half, base_level, put_base);
    }
    return put_parent(level, children);
  }

  /// Writes a two-state square. The low eight bits of `bits_at(x, y)` are the cells from (x, y)
  /// east.
  Number put_bits(int level, const auto& bits_at) {
    return put_square(level, 0, 0, text_block_level, [&](int x, int y) {
      TextBlock block = 0;
      for (int row = 0; row < text_block_side; ++row) {
        block |= TextBlock{bits_at(x, y + row) & 0xffU} << (text_block_side * row);
      }
      return put_block(block);
    });
  }

  Number put_parent(int level, const Numbers& children) {
    if (children == Numbers{}) {
      return 0;
    }
    const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(children);
    auto& known = parents_[mix_bits(mix_bits(words[0]) + words[1]) & (parents_.size() - 1)];
    const std::pair key(children, level == 1);  // Above level 1, the children imply the level.
    if (known.key != key) {
      known = {key, next_number()};
      output_->put_number(level);
      for (const Number child : children) {
        output_->put(' ');
        output_->put_number(child);
      }
      output_->put('\n');
    }
    return known.number;
  }

 private:
  template <class Key>
  struct Known {
    Key key;
    Number number;
  };

  Number put_block(TextBlock block) {
    if (block == 0) {
      return 0;
    }
    auto& known = blocks_[mix_bits(block) & (blocks_.size() - 1)];
    if (known.key != block) {
      known = {block, next_number()};
      for (; block != 0; block >>= text_block_side) {
        for (TextBlock row = block & 0xffU; row != 0; row >>= 1U) {
          output_->put((row & 1U) != 0 ? '*' : '.');
        }
        output_->put('$');
      }
      output_->put('\n');
    }
    return known.number;
  }

  Number next_number() {
    if (count_ == std::numeric_limits<Number>::max()) {
      throw LimitError("the pattern has over 2^32 macrocell nodes");
    }
    return ++count_;
  }

  Output* output_;
  std::vector<Known<TextBlock>> blocks_;
  std::vector<Known<std::pair<Numbers, bool>>> parents_;
  Number count_ = 0;
};

Number put_leaf(const Leaf& leaf, NodeWriter& writer) {
  return writer.put_bits(leaf_level, [&](int x, int y) { return leaf.rows[y] >> x; });
}

/// Writes the square of `level` at (x, y) piece by piece, to avoid copying the raster to a tree.
Number put_raster(const Raster& raster, int level, const Integer& x, const Integer& y,
                  NodeWriter& writer) {
  constexpr int piece_level = 9;  // 32 KiB, which stay in the first-level cache.
  const Bounds& area = raster.area();
  const Integer side = power_of_two(level);
  if (x >= area.x + area.width || y >= area.y + area.height || x + side <= area.x ||
      y + side <= area.y) {
    return 0;
  }
  if (level <= piece_level) {
    const BitGrid piece = grid_of(raster, {x, y, side, side});
    return writer.put_bits(
        level, [&](int column, int row) { return piece.row(row)[column / 64] >> (column % 64); });
  }
  Numbers children{};
  for (int index = 0; index < 4; ++index) {
    children[index] =
        put_raster(raster, level - 1, x + index % 2 * side / 2, y + index / 2 * side / 2, writer);
  }
  return writer.put_parent(level, children);
}

void write_raster(const Raster& raster, Output& output) {
  const Bounds& area = raster.area();
  const Integer north = area.y - root_center_y;
  const int level = 1 + std::max({leaf_level, bit_length(area.x), bit_length(area.x + area.width),
                                  bit_length(north), bit_length(north + area.height)});
  const Integer half = power_of_two(level - 1);
  NodeWriter writer(output, raster.leaf_count());
  put_raster(raster, level, -half, root_center_y - half, writer);
}

void write_tree(const Quadtree& tree, Output& output) {
  NodeWriter writer(output, static_cast<double>(tree.bytes()) / sizeof(Leaf));
  SquareFold(
      tree, [&](NodeId id) { return put_leaf(tree.leaf(id), writer); },
      [&](int level, const Numbers& children) { return writer.put_parent(level, children); })(
      tree.level(), tree.root());
}

Number put_states(const StateLeaf& leaf, NodeWriter& writer) {
  return writer.put_square(leaf_level, 0, 0, 0, [&](int x, int y) { return leaf.rows[y][x]; });
}

void write_states(const std::vector<Quadtree>& layers, Output& output) {
  NodeWriter writer(output, 4 * static_cast<double>(layers[0].bytes()) / sizeof(Leaf));
  fold_states(
      layers, [&](const StateLeaf& leaf) { return put_states(leaf, writer); },
      [&](int level, const Numbers& children) { return writer.put_parent(level, children); });
}

void write_header(const Pattern& pattern, const Metadata& metadata, Output& output) {
  output.put(fmt::format("[M2] (vivace)\n#R {}\n", rule_in_files(pattern)));
  if (pattern.generation() != 0) {
    output.put(fmt::format("#G {}\n", pattern.generation().get_str()));
  }
  output.put(comment_lines(metadata));
  for (std::string_view rest = data_of(pattern.rule()).file; !rest.empty();) {
    output.put(fmt::format("{}{}\n", rule_line_tag, take_line(rest)));
  }
}

}  // namespace

void write_macrocell(const Pattern& pattern, const Dialect* /*dialect*/, Output& output,
                     const Context& context) {
  const Rule& rule = pattern.rule();
  const bool is_wide = std::holds_alternative<RangeRule>(data_of(rule).family);
  if (is_wide || background_of(rule) != Background::dead) {
    context.notice(
        fmt::format("Golly cannot open a macrocell file with a {} rule; it can open .rle",
                    is_wide ? "Larger than Life" : "B0"));
  }
  const Metadata metadata = with_margins_comment(metadata_in_files(pattern, context), pattern);
  if (is_wide ? rule.states() > 2 : !is_two_state(rule)) {
    Task task(context.limit_bytes);
    const std::vector<Quadtree> layers = cells_of(pattern).layers(task);
    write_header(pattern, metadata, output);
    write_states(layers, output);
    return;
  }
  cells_of(pattern).visit(
      [&](const Quadtree& tree) {
        write_header(pattern, metadata, output);
        write_tree(tree, output);
      },
      [&](const Raster& raster) {
        if (raster.leaf_count() > max_leaves) {
          throw LimitError(
              "a soup or full grid of over 2^37 cells is too large for a macrocell file");
        }
        write_header(pattern, metadata, output);
        write_raster(raster, output);
      });
}

}  // namespace vivace::detail::format
