#include "pattern/apgcode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "pattern/tree_builder.hpp"
#include "support/text.hpp"

namespace vivace::detail::inline pattern {
namespace {

constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr int band_rows = 5;

/// `y0` stands for this many empty columns, and `yz` for 35 more.
constexpr std::int64_t least_long_gap = 4;
constexpr std::int64_t most_long_gap = least_long_gap + 35;

void append_gap(std::int64_t columns, std::string& code) {
  while (columns >= least_long_gap) {
    const std::int64_t part = std::min(columns, most_long_gap);
    code += 'y';
    code += digits[part - least_long_gap];
    columns -= part;
  }
  if (columns != 0) {
    code += "0wx"[columns - 1];
  }
}

/// A cell as band, column and bit, packed so that keys sort in the order of the code.
std::uint64_t key_of(std::uint64_t x, std::uint64_t y) {
  return (y / band_rows) << 40U | x << 8U | 1U << (y % band_rows);
}

void encode(std::span<const std::uint64_t> keys, std::string& code) {
  code.clear();
  std::uint64_t band = 0;
  std::int64_t next_column = 0;
  for (std::size_t index = 0; index < keys.size();) {
    std::uint64_t key = keys[index];
    for (; index < keys.size() && keys[index] >> 8U == key >> 8U; ++index) {
      key |= keys[index];
    }
    for (; band < key >> 40U; ++band) {
      code += 'z';
      next_column = 0;
    }
    const std::int64_t column = static_cast<std::uint32_t>(key >> 8U);
    append_gap(column - next_column, code);
    code += digits[key & 0xffU];
    next_column = column + 1;
  }
}

}  // namespace

Quadtree decode_apgcode_cells(std::string_view code, std::size_t limit_bytes) {
  TreeBuilder builder(0, 0, limit_bytes);
  Cell place;
  for (std::size_t index = 0; index < code.size(); ++index) {
    const bool is_long_gap = code[index] == 'y';
    if (is_long_gap && ++index == code.size()) {
      throw InputError("the apgcode is truncated: it ends with 'y'");
    }
    const std::size_t value = digits.find(code[index]);
    if (value == std::string_view::npos) {
      throw InputError(fmt::format("unexpected {} in the apgcode", quote(code.substr(index))));
    }
    if (is_long_gap) {
      place.x += least_long_gap + static_cast<std::int64_t>(value);
    } else if (code[index] == 'z') {
      place = {0, place.y + band_rows};
    } else if (code[index] == 'w' || code[index] == 'x') {
      place.x += code[index] == 'w' ? 2 : 3;
    } else {
      for (int row = 0; row < band_rows; ++row) {
        builder.add_bits(place.x, place.y + row, (value >> row) & 1U);
      }
      ++place.x;
    }
  }
  return std::move(builder).finish();
}

std::string apgcode_cells(std::span<const Cell> cells, std::span<const Orientation> orientations) {
  if (cells.empty()) {
    return "0";
  }
  const auto [west, east] = std::ranges::minmax(cells, {}, &Cell::x);
  const auto [north, south] = std::ranges::minmax(cells, {}, &Cell::y);
  // Unsigned, since the difference of two coordinates may not fit otherwise.
  const auto distance = [](std::uint64_t from, std::uint64_t to) { return to - from; };
  if (std::max(distance(west.x, east.x), distance(north.y, south.y)) >= max_apgcode_side) {
    throw LimitError(fmt::format("an apgcode spans at most {} cells", max_apgcode_side));
  }
  std::vector<std::uint64_t> keys(cells.size());
  std::string best;
  std::string code;
  for (const Orientation& m : orientations) {
    const auto image = [&, corner = Cell{west.x, north.y}](const Cell& cell) {
      return image_of({cell.x - corner.x, cell.y - corner.y}, m);
    };
    Cell least = image(cells.front());
    for (const Cell& cell : cells) {
      least = {std::min(least.x, image(cell).x), std::min(least.y, image(cell).y)};
    }
    std::ranges::transform(cells, keys.begin(), [&](const Cell& cell) {
      return key_of(image(cell).x - least.x, image(cell).y - least.y);
    });
    std::ranges::sort(keys);
    encode(keys, code);
    if (best.empty() || apgcode_precedes(code, best)) {
      best.swap(code);
    }
  }
  return best;
}

}  // namespace vivace::detail::inline pattern
