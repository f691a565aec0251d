// Rules that spell out their table: MAP and Wolfram's W.
#include <absl/strings/escaping.h>
#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "rule/spellings.hpp"
#include "vivace/error.hpp"

namespace vivace::detail::inline rule {
namespace {

// The cells that make up an index into a map, most significant first, numbered in reading order.
struct MapLayout {
  std::size_t digits;
  std::string_view cells;
  unsigned neighbors;
};

constexpr std::array map_layouts{MapLayout{86, "012345678", moore_neighbors},
                                 MapLayout{22, "7834501", hexagonal_neighbors},
                                 MapLayout{6, "13457", von_neumann_neighbors}};

}  // namespace

RuleData parse_map(std::string_view digits) {
  digits.remove_suffix(digits.ends_with("==") ? 2 : 0);
  const auto layout = std::ranges::find(map_layouts, digits.size(), &MapLayout::digits);
  std::string bytes;
  // Two zero digits complete the last group, whatever its spare bits hold.
  if (layout == map_layouts.end() || !absl::Base64Unescape(std::string(digits) + "AA", &bytes) ||
      bytes.size() != (digits.size() + 2) / 4 * 3) {
    throw InputError("MAP takes 86, 22 or 6 base64 characters");
  }
  bytes.resize(bytes.size() - 2);
  return {TwoStateRule{tabulate([&](unsigned cells) {
            unsigned index = 0;
            for (const char cell : layout->cells) {
              index = 2 * index + (cells >> ('8' - cell) & 1U);
            }
            return (static_cast<unsigned char>(bytes[index / 8]) >> (7 - index % 8) & 1U) != 0;
          })},
          "MAP" + absl::Base64Escape(bytes).substr(0, digits.size()), layout->neighbors};
}

std::string map_name(const RuleTable& table, unsigned neighbors) {
  const MapLayout& layout = *std::ranges::find(map_layouts, neighbors, &MapLayout::neighbors);
  std::string bytes((1U << layout.cells.size()) / 8, '\0');
  for (unsigned index = 0; index < 8 * bytes.size(); ++index) {
    unsigned cells = 0;
    for (std::size_t place = 0; place < layout.cells.size(); ++place) {
      cells |= (index >> (layout.cells.size() - 1 - place) & 1U) << ('8' - layout.cells[place]);
    }
    bytes[index / 8] = static_cast<char>(2 * bytes[index / 8] + int{look_up(table, cells)});
  }
  return "MAP" + absl::Base64Escape(bytes).substr(0, layout.digits);
}

RuleData parse_wolfram(std::string_view digits) {
  unsigned number = 0;
  if (!absl::SimpleAtoi(std::string(digits), &number) || number > 254 || number % 2 != 0) {
    throw InputError("W takes an even number from 0 to 254");
  }
  return {TwoStateRule{tabulate([number](unsigned cells) {
            return (cells & center_bit) != 0 || (number >> (cells >> 6U) & 1U) != 0;
          })},
          fmt::format("W{}", number)};
}

}  // namespace vivace::detail::inline rule
