// The neighbourhoods of Larger than Life, by the letter after the N.
#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "rule/range_rule.hpp"
#include "vivace/error.hpp"

namespace vivace::detail::inline rule {
namespace {

using std::abs;

struct NamedShape {
  char letter;
  bool (*contains)(int dx, int dy, int range);
};

constexpr auto named_shapes = std::to_array<NamedShape>({
    {'M', [](int, int, int) { return true; }},
    {'N', [](int x, int y, int r) { return abs(x) + abs(y) <= r; }},
    {'C', [](int x, int y, int r) { return x * x + y * y <= r * r + r; }},
    {'2', [](int x, int y, int r) { return x * x + y * y <= r * r; }},
    {'+', [](int x, int y, int) { return x == 0 || y == 0; }},
    {'X', [](int x, int y, int) { return abs(x) == abs(y); }},
    {'*', [](int x, int y, int) { return x == 0 || y == 0 || abs(x) == abs(y); }},
    {'#', [](int x, int y, int) { return abs(x) == 1 || abs(y) == 1; }},
    {'B', [](int x, int y, int) { return (x + y) % 2 != 0; }},
    {'D', [](int x, int y, int) { return (x + y) % 2 == 0; }},
    {'H', [](int x, int y, int r) { return abs(x - y) <= r; }},
    {'A', [](int x, int y, int) { return x == 0 || y == 0 || x == y; }},
    {'3',
     [](int x, int y, int) { return (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0); }},
    {'F', [](int x, int y, int r) { return x % r == 0 && y % r == 0; }},
});

constexpr int max_triangular_range = 250;
constexpr int max_gaussian_range = 50;

// Calls `weigh(dx, dy)` in reading order.
Weights weights_from(int reach, auto weigh) {
  Weights weights(reach);
  for (int dy = -reach; dy <= reach; ++dy) {
    for (int dx = -reach; dx <= reach; ++dx) {
      weights.set(dx, dy, weigh(dx, dy));
    }
  }
  return weights;
}

Surroundings with_center(int reach, auto contains) {
  return {
      .weights = weights_from(
          reach, [&](int dx, int dy) { return (dx == 0 && dy == 0) || contains(dx, dy) ? 1 : 0; }),
      .filled_center = 1};
}

void limit_range(char letter, int range, int most) {
  if (range > most) {
    throw InputError(fmt::format("the range of N{} is at most {}", letter, most));
  }
}

std::vector<std::uint8_t> hex_digits(std::string_view text) {
  std::vector<std::uint8_t> digits;
  for (const char digit : text) {
    if (!absl::ascii_isxdigit(digit)) {
      throw InputError(fmt::format("expected a hexadecimal digit, not '{}'", digit));
    }
    digits.push_back(absl::ascii_isdigit(digit) ? digit - '0' : digit - 'A' + 10);
  }
  return digits;
}

Surroundings triangular(int range) {
  limit_range('L', range, max_triangular_range);
  Surroundings around = with_center(2 * range, [range](int dx, int dy) {
    return abs(dy) <= range && abs(dx) <= 2 * range - abs(dy) + int{dy < 0};
  });
  around.is_triangular = true;
  return around;
}

Surroundings gaussian(int range) {
  limit_range('G', range, max_gaussian_range);
  return {weights_from(
      range, [range](int dx, int dy) { return (range + 1 - abs(dx)) * (range + 1 - abs(dy)); })};
}

// Parses what follows the F of `FC2E3`. C gives the distance to the four corner neighbours, and E
// the distance to the four orthogonal neighbours.
Surroundings corners_and_edges(std::string_view text, int range) {
  const std::size_t split = text.find('E');
  const auto distance = [&](std::string_view digits) {
    int value = 0;
    if (!absl::SimpleAtoi(std::string(digits), &value) || value < 1 || value > range) {
      throw InputError("NF takes two distances within the range, as in NFC2E3");
    }
    return value;
  };
  const int corner = distance(text.starts_with('C') ? text.substr(1, split - 1) : "");
  const int edge = distance(split != std::string_view::npos ? text.substr(split + 1) : "");
  return with_center(range, [&](int dx, int dy) {
    return (abs(dx) == corner && abs(dy) == corner) || (dx * dy == 0 && abs(dx + dy) == edge);
  });
}

Surroundings custom(std::string_view text, int range) {
  const std::vector<std::uint8_t> digits = hex_digits(text);
  if (std::ssize(digits) != std::int64_t{range} * (range + 1)) {
    throw InputError(fmt::format("at this range N@ takes {} digits", range * (range + 1)));
  }
  int bit = -1;
  return with_center(range, [&](int /*dx*/, int /*dy*/) {
    ++bit;
    return (digits[bit / 4] >> (3 - bit % 4) & 1) != 0;
  });
}

// A weight's top bit is its sign.
Surroundings weighted(std::string_view text, int range) {
  const std::size_t comma = std::min(text.find(','), text.size());
  const std::vector<std::uint8_t> digits = hex_digits(text.substr(0, comma));
  const int cells = (2 * range + 1) * (2 * range + 1);
  const bool is_wide = std::ssize(digits) == std::int64_t{2} * cells;
  if (!is_wide && std::ssize(digits) != cells) {
    throw InputError(fmt::format("at this range NW takes {} or {} digits", cells, 2 * cells));
  }
  auto digit = digits.begin();
  return {.weights = weights_from(range,
                                  [&](int /*dx*/, int /*dy*/) {
                                    const int first = *digit++;
                                    const int size =
                                        is_wide ? first % 8 * 16 + *digit++ : first % 8;
                                    return first >= 8 ? -size : size;
                                  }),
          .state_weights = hex_digits(text.substr(std::min(comma + 1, text.size())))};
}

}  // namespace

CountInterval Weights::sums() const {
  CountInterval sums{0, 0};
  for (const std::int16_t weight : weights_) {
    sums.least += std::min<int>(weight, 0);
    sums.most += std::max<int>(weight, 0);
  }
  return sums;
}

Surroundings parse_surroundings(std::string_view shape, int range) {
  if (shape.starts_with('@') || shape.starts_with('W')) {
    const bool is_triangular = shape.ends_with('L');
    shape.remove_suffix(is_triangular || shape.ends_with('H') ? 1 : 0);
    Surroundings around = (shape[0] == '@' ? custom : weighted)(shape.substr(1), range);
    around.is_triangular = is_triangular;
    return around;
  }
  if (shape == "L" || shape == "G") {
    return shape == "L" ? triangular(range) : gaussian(range);
  }
  if (shape.size() > 1 && shape[0] == 'F') {
    return corners_and_edges(shape.substr(1), range);
  }
  const auto named =
      std::ranges::find(named_shapes, shape.size() == 1 ? shape[0] : 0, &NamedShape::letter);
  if (named == named_shapes.end()) {
    throw InputError("N takes one of M N C 2 + X * # B D H A 3 F L G, or @ or W and digits");
  }
  return with_center(range, [&](int dx, int dy) { return named->contains(dx, dy, range); });
}

}  // namespace vivace::detail::inline rule
