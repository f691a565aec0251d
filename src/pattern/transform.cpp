#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "pattern/square_fold.hpp"
#include "pattern/tree_algebra.hpp"
#include "pattern/tree_writer.hpp"
#include "support/text.hpp"

namespace vivace {
namespace detail::inline pattern {
namespace {

// A transform as three steps, in this order.
struct TransformSteps {
  const char* name;
  bool swaps;
  bool negates_x;
  bool negates_y;
};

// In the order of Transform.
constexpr auto transform_steps = std::to_array<TransformSteps>({
    {"identity", false, false, false},
    {"rotate-90", true, true, false},
    {"rotate-180", false, true, true},
    {"rotate-270", true, false, true},
    {"flip-x", false, true, false},
    {"flip-y", false, false, true},
    {"transpose", true, false, false},
    {"anti-transpose", true, true, true},
});

const TransformSteps& steps_of(Transform transform) {
  return transform_steps.at(static_cast<std::size_t>(transform));
}

// A mask of the lower `side` bits in every group of 2 * `side` bits.
constexpr std::uint32_t lower_groups(int side) { return ~std::uint32_t{0} / ((1U << side) + 1); }

// Swaps the north-east and south-west quarters of ever smaller blocks.
void transpose(Leaf& leaf) {
  for (int side = leaf_side / 2; side > 0; side /= 2) {
    for (int row = 0; row < leaf_side; ++row) {
      if ((row & side) == 0) {
        const std::uint32_t differ =
            ((leaf.rows[row] >> side) ^ leaf.rows[row + side]) & lower_groups(side);
        leaf.rows[row] ^= differ << side;
        leaf.rows[row + side] ^= differ;
      }
    }
  }
}

void reverse_columns(Leaf& leaf) {
  for (int side = leaf_side / 2; side > 0; side /= 2) {
    for (std::uint32_t& row : leaf.rows) {
      row = (row & lower_groups(side)) << side | ((row >> side) & lower_groups(side));
    }
  }
}

// These two overloads turn a square about its own centre.
Leaf turned(const Leaf& original, const TransformSteps& steps) {
  Leaf leaf = original;
  if (steps.swaps) {
    transpose(leaf);
  }
  if (steps.negates_x) {
    reverse_columns(leaf);
  }
  if (steps.negates_y) {
    std::ranges::reverse(leaf.rows);
  }
  return leaf;
}

Children turned(Children children, const TransformSteps& steps) {
  if (steps.swaps) {
    std::swap(children[1], children[2]);
  }
  const int mirror = (steps.negates_x ? 1 : 0) | (steps.negates_y ? 2 : 0);
  return {children[mirror], children[1 ^ mirror], children[2 ^ mirror], children[3 ^ mirror]};
}

Quadtree turned(const Quadtree& tree, const TransformSteps& steps, Task& task) {
  TreeWriter writer(task);
  const NodeId root = copy_square(tree, tree.level(), tree.root(), [&](const auto& square) {
    return writer.add(turned(square, steps));
  });
  return writer.finish(tree.level(), writer.squares().children(root));
}

}  // namespace

Bounds transformed(const Bounds& area, Transform transform) {
  const TransformSteps& steps = steps_of(transform);
  Bounds result = steps.swaps ? Bounds{area.y, area.x, area.height, area.width} : area;
  if (steps.negates_x) {
    result.x = 1 - result.x - result.width;
  }
  if (steps.negates_y) {
    result.y = 1 - result.y - result.height;
  }
  return result;
}

// The tree is turned about the root's centre, which is a corner of the cell (0, 0). A short
// translation then makes it a turn about that cell.
Quadtree transformed(const Quadtree& tree, Transform transform, Task& task) {
  if (transform == Transform::identity) {
    return tree;
  }
  const Bounds middle{-1, root_center_y - 1, 2, 2};
  const Bounds goal = transformed(middle, transform);
  return translated(turned(tree, steps_of(transform), task), goal.x - middle.x, goal.y - middle.y,
                    task);
}

}  // namespace detail::inline pattern

std::string_view transform_name(Transform transform) { return detail::steps_of(transform).name; }

Transform transform_named(std::string_view name) {
  using detail::transform_steps;
  const std::string wanted =
      absl::StrReplaceAll(absl::AsciiStrToLower(std::string(name)), {{"_", "-"}});
  const auto found = std::ranges::find(transform_steps, wanted, &detail::TransformSteps::name);
  if (found == transform_steps.end()) {
    const auto add_name = [](std::string* text, const auto& steps) { text->append(steps.name); };
    throw InputError(fmt::format("unknown transform {}; the transforms are {}", detail::quote(name),
                                 absl::StrJoin(transform_steps, ", ", add_name)));
  }
  return static_cast<Transform>(found - transform_steps.begin());
}

}  // namespace vivace
