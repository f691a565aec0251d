// Makes the soups of apgsearch, by Adam P. Goucher. The 256 bits of a name's SHA-256 fill a block
// of cells in reading order, with each byte's highest bit first. A symmetric soup is made of
// several turned or mirrored copies of that block.
#include "search/census/hashsoup.hpp"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "rule/family.hpp"
#include "rule/symmetry.hpp"
#include "support/named.hpp"
#include "support/text.hpp"

namespace vivace {
namespace detail {
namespace {

struct SoupSymmetry {
  std::string_view name;
  // A word for each copy of the block. `A` is the block and `T` is its transpose. `U` is the
  // block's upper triangle together with that triangle's transpose, and `L` is the same for the
  // lower triangle. An `x` or `y` after the letter mirrors that coordinate.
  std::string_view images;
  // Mirroring takes x to `axes.x - x`, and y likewise.
  Cell axes{};
  int width = 16;
};

constexpr auto soup_symmetries = std::to_array<SoupSymmetry>({
    {"C1", "A"},
    {"8x32", "A", {}, 32},
    {"4x64", "A", {}, 64},
    {"2x128", "A", {}, 128},
    {"1x256", "A", {}, 256},
    {"C2_1", "A Axy"},
    {"C2_2", "T Txy", {-1, 0}},
    {"C2_4", "A Axy", {-1, -1}},
    {"C4_1", "A Axy Tx Ty"},
    {"C4_4", "A Axy Tx Ty", {-1, -1}},
    {"D2_+1", "A Ay"},
    {"D2_+2", "A Ay", {0, -1}},
    {"D2_x", "U"},
    {"D4_+1", "A Ax Ay Axy"},
    {"D4_+2", "A Ax Ay Axy", {-1, 0}},
    {"D4_+4", "A Ax Ay Axy", {-1, -1}},
    {"D4_x1", "U Uxy Lx Ly"},
    {"D4_x4", "U Uxy Lx Ly", {-1, -1}},
    {"D8_1", "U Ux Uy Uxy"},
    {"D8_4", "U Ux Uy Uxy", {-1, -1}},
});

const SoupSymmetry& soup_symmetry(std::string_view name) {
  return entry_named(soup_symmetries, "symmetry", name);
}

Cells hashed_block(std::string_view name, int width) {
  const auto digest = sha256_of(name);
  Cells cells;
  for (int bit = 0; bit < 8 * std::ssize(digest); ++bit) {
    if ((digest[bit / 8] << bit % 8 & 0x80) != 0) {
      cells.push_back({bit % width, bit / width});
    }
  }
  return cells;
}

void add_image(const Cells& block, char letter, Cells& cells) {
  for (const auto [x, y] : block) {
    const bool is_in_triangle = (letter == 'U' && x >= y) || (letter == 'L' && x <= y);
    if (letter == 'A' || is_in_triangle) {
      cells.push_back({x, y});
    }
    if (letter == 'T' || is_in_triangle) {
      cells.push_back({y, x});
    }
  }
}

}  // namespace

std::string_view symmetry_named(std::string_view symmetry) { return soup_symmetry(symmetry).name; }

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
    if (rule.next(cells) != rule.next(oriented(cells, {-1, 0, 0, 1}))) {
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
  const SoupSymmetry& layout = soup_symmetry(symmetry);
  const Cells block = hashed_block(name, layout.width);
  // apgsearch does not transpose a `C2_2` soup whose name begins with `l_`.
  const bool is_untransposed = layout.name == "C2_2" && name.starts_with("l_");
  Cells cells;
  std::size_t first = 0;
  for (const char letter : is_untransposed ? "A Axy" : layout.images) {
    if (absl::ascii_isupper(letter)) {
      first = cells.size();
      add_image(block, letter, cells);
    } else if (letter != ' ') {
      const auto axis = letter == 'x' ? &Cell::x : &Cell::y;
      for (Cell& cell : std::span(cells).subspan(first)) {
        cell.*axis = layout.axes.*axis - cell.*axis;
      }
    }
  }
  if (is_mirrored) {
    for (Cell& cell : cells) {
      cell.x = layout.width - 1 - cell.x;
    }
  }
  sort_cells(cells);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  return cells;
}

}  // namespace detail

Pattern hashsoup(std::string_view name, std::string_view symmetry, const Rule& rule) {
  return Pattern(detail::hashsoup_cells(name, symmetry, detail::tells_left_from_right(rule)))
      .with_rule(rule);
}

}  // namespace vivace
