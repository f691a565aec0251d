// Makes the soups of apgsearch, by Adam P. Goucher. The 256 bits of a name's SHA-256 fill a block
// of cells in reading order, with each byte's highest bit first. A symmetric soup is made of
// several turned or mirrored copies of that block.
#include "search/census/hashsoup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "objects/symmetry.hpp"
#include "pattern/leaf.hpp"
#include "rule/family.hpp"
#include "support/named.hpp"
#include "support/text.hpp"

namespace vivace {
namespace detail::search::census {
namespace {

struct SoupLayout {
  std::string_view name;
  Symmetry symmetry = named_symmetries.front();
  // The width of the block.
  int width = 16;
};

// Every symmetry, and four long blocks that have none.
constexpr auto soup_layouts = [] {
  std::array<SoupLayout, named_symmetries.size() + 4> all{{{.name = "C1"},
                                                           {.name = "8x32", .width = 32},
                                                           {.name = "4x64", .width = 64},
                                                           {.name = "2x128", .width = 128},
                                                           {.name = "1x256", .width = 256}}};
  std::transform(named_symmetries.begin() + 1, named_symmetries.end(), all.begin() + 5,
                 [](const Symmetry& symmetry) { return SoupLayout{symmetry.name, symmetry}; });
  return all;
}();

const SoupLayout& soup_layout(std::string_view name) {
  return entry_named(soup_layouts, "symmetry", name);
}

Cells hashed_block(std::string_view name, int width) {
  const auto digest = sha256_of(name);
  Cells cells(8 * digest.size());
  const int shift = std::countr_zero(static_cast<unsigned>(width));
  std::size_t count = 0;
  for (int bit = 0; bit < std::ssize(cells); ++bit) {
    cells[count] = {bit & (width - 1), bit >> shift};
    count += digest[bit / 8] >> (7 - bit % 8) & 1U;
  }
  cells.resize(count);
  return cells;
}

Cells symmetric_soup(const Cells& block, const SoupLayout& layout, std::string_view name) {
  const std::vector<Orientation> group = layout.symmetry.group();
  // The centre is in the block's first cell, or just before that cell along an even side.
  const Cell twice_center{layout.symmetry.width == Symmetry::even ? -1 : 0,
                          layout.symmetry.height == Symmetry::even ? -1 : 0};
  // A symmetric soup lies within 16 cells of the origin. Drawing it there sorts its cells.
  constexpr int reach = leaf_side / 2;
  Leaf soup;
  const auto add_images = [&](Cell cell) {
    for (const Orientation m : group) {
      const Cell image = image_about(cell, m, twice_center);
      soup.rows[image.y + reach] |= 1U << (image.x + reach);
    }
  };
  // apgsearch transposes the block of a `C2_2` soup, unless the name begins with `l_`.
  const bool is_transposed = layout.name == "C2_2" && !name.starts_with("l_");
  // A diagonal mirror makes the block's lower triangle a copy of its upper one. `D4_x` then fills
  // the other two quadrants from the block's own lower triangle.
  const bool has_diagonal = std::ranges::count(group, diagonal_mirror) > 0;
  const bool uses_lower_triangle = layout.name.starts_with("D4_x");
  for (const Cell cell : block) {
    if (!has_diagonal || cell.x >= cell.y) {
      add_images(is_transposed ? Cell{cell.y, cell.x} : cell);
    }
    if (uses_lower_triangle && cell.x <= cell.y) {
      add_images(image_about(cell, mirror_x, twice_center));
    }
  }
  Cells cells;
  cells.reserve(group.size() * block.size());
  soup.for_each_cell([&](int column, int row) { cells.push_back({column - reach, row - reach}); });
  return cells;
}

}  // namespace

std::string_view symmetry_named(std::string_view symmetry) { return soup_layout(symmetry).name; }

bool tells_left_from_right(const Rule& rule) {
  if (const auto* wide = std::get_if<RangeRule>(&data_of(rule).family)) {
    const Weights& weights = wide->around.weights;
    for (int dy = -weights.reach(); dy <= weights.reach(); ++dy) {
      for (int dx = 1; dx <= weights.reach(); ++dx) {
        if (weights.at(dx, dy) != weights.at(-dx, dy)) {
          return true;
        }
      }
    }
    return false;
  }
  for (unsigned cells = 0; cells < neighborhood_count; ++cells) {
    if (rule.next(cells) != rule.next(oriented(cells, mirror_x))) {
      return true;
    }
  }
  return false;
}

void require_apgsearchs_soups(const Census& census) {
  if (census.mirrored) {
    throw InputError(fmt::format(
        "this census is from release 1.1.0, whose soups under {} were the mirror images of "
        "apgsearch's; search the root again from its first soup",
        census.search.rule.name()));
  }
}

Cells hashsoup_cells(std::string_view name, std::string_view symmetry, bool is_mirrored) {
  const SoupLayout& layout = soup_layout(symmetry);
  Cells cells = hashed_block(name, layout.width);
  if (layout.symmetry.name != named_symmetries.front().name) {
    cells = symmetric_soup(cells, layout, name);
  }
  if (is_mirrored) {
    for (Cell& cell : cells) {
      cell.x = layout.width - 1 - cell.x;
    }
    sort_cells(cells);
  }
  return cells;
}

}  // namespace detail::search::census

Pattern hashsoup(std::string_view name, std::string_view symmetry, const Rule& rule) {
  return Pattern(detail::search::census::hashsoup_cells(
                     name, symmetry, detail::search::census::tells_left_from_right(rule)))
      .with_rule(rule);
}

}  // namespace vivace
