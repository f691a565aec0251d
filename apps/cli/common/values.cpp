#include "common/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <initializer_list>
#include <limits>
#include <optional>
#include <ranges>
#include <string>
#include <vector>

namespace vivace::cli {
namespace {

constexpr unsigned long largest_exponent = 4000;

[[noreturn]] void refuse(std::string_view text, std::string_view expected) {
  constexpr std::size_t longest_quote = 40;
  throw InputError(fmt::format("expected {}, not '{}{}'", expected, text.substr(0, longest_quote),
                               text.size() > longest_quote ? "..." : ""));
}

/// Digits, which commas may group in threes. `0,500` is refused: that is a decimal comma.
std::optional<Integer> whole_number(std::string_view text) {
  const bool is_grouped = text.find(',') != std::string_view::npos;
  if (text.empty() || (is_grouped && (text.front() == '0' || text.front() == ','))) {
    return std::nullopt;
  }
  std::string digits;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char character = text[index];
    const bool needs_comma = is_grouped && (text.size() - index) % 4 == 0;
    if (needs_comma ? character != ',' : character < '0' || character > '9') {
      return std::nullopt;
    }
    if (!needs_comma) {
      digits += character;
    }
  }
  return Integer(digits, 10);
}

/// The power if it is within the limit on counts, and otherwise some number beyond that limit.
Integer capped_power(const Integer& base, const Integer& exponent) {
  const unsigned long useful =
      (largest_exponent / std::max<std::size_t>(mpz_sizeinbase(base.get_mpz_t(), 2) - 1, 1)) + 1;
  Integer power;
  mpz_pow_ui(power.get_mpz_t(), base.get_mpz_t(), exponent > useful ? useful : to_uint64(exponent));
  return power;
}

std::optional<Integer> count(std::string_view text) {
  const std::size_t mark = text.find_first_of("eE^");
  if (mark == std::string_view::npos) {
    return whole_number(text);
  }
  const std::optional<Integer> left = whole_number(text.substr(0, mark));
  const std::optional<Integer> exponent = whole_number(text.substr(mark + 1));
  if (!left || !exponent) {
    return std::nullopt;
  }
  return text[mark] == '^' ? capped_power(*left, *exponent)
                           : Integer(*left * capped_power(10, *exponent));
}

std::optional<std::uint64_t> count_between(std::string_view text, std::uint64_t least,
                                           std::uint64_t most) {
  const std::optional<Integer> value = count(text);
  if (!value || *value < Integer(std::to_string(least)) || *value > Integer(std::to_string(most))) {
    return std::nullopt;
  }
  return std::stoull(value->get_str());
}

struct Unit {
  std::initializer_list<std::string_view> spellings;
  double size;
};

/// A finite decimal number times the unit that follows it, in any letter case.
std::optional<double> quantity(std::string_view text, std::initializer_list<Unit> units) {
  double number = 0;
  const char* const end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc{} || !std::isfinite(number)) {
    return std::nullopt;
  }
  const std::string suffix = lower_case({rest, end});
  for (const Unit& unit : units) {
    if (std::ranges::find(unit.spellings, suffix) != unit.spellings.end()) {
      return number * unit.size;
    }
  }
  return std::nullopt;
}

Seconds duration(std::string_view text, bool may_be_zero) {
  const std::optional<double> seconds = quantity(
      text, {{{"ms"}, 0.001}, {{"", "s"}, 1}, {{"m", "min"}, 60}, {{"h"}, 3600}, {{"d"}, 86400}});
  if (!seconds || *seconds < 0 || (*seconds == 0 && !may_be_zero)) {
    refuse(text, "a duration such as 90s, 10m or 2h");
  }
  return Seconds(*seconds);
}

/// The numbers between commas. The list is empty if any is not a whole number.
std::vector<Integer> signed_counts(std::string_view text) {
  std::vector<Integer> numbers;
  for (const auto part : std::views::split(text, ',')) {
    std::string_view number(part.begin(), part.end());
    number.remove_prefix(std::min(number.find_first_not_of(' '), number.size()));
    const bool is_negative = number.starts_with('-');
    number.remove_prefix(is_negative || number.starts_with('+') ? 1 : 0);
    if (!count(number)) {
      return {};
    }
    numbers.emplace_back(parse_count(number) * (is_negative ? -1 : 1));
  }
  return numbers;
}

}  // namespace

Integer parse_count(std::string_view text) {
  const std::optional<Integer> value = count(text);
  if (!value) {
    refuse(text, "a count such as 1000, 1,000, 1e6 or 2^40");
  }
  if (*value > Integer(1) << largest_exponent) {
    refuse(text, fmt::format("at most 2^{}", largest_exponent));
  }
  return *value;
}

Integer parse_positive_count(std::string_view text) {
  Integer value = parse_count(text);
  if (value == 0) {
    refuse(text, "at least 1");
  }
  return value;
}

Move parse_move(std::string_view text) {
  const std::vector<Integer> numbers = signed_counts(text);
  if (numbers.size() != 2) {
    refuse(text, "DX,DY such as 20,-5");
  }
  return {numbers[0], numbers[1]};
}

Bounds parse_region(std::string_view text) {
  const std::vector<Integer> numbers = signed_counts(text);
  if (numbers.size() != 4 || numbers[2] <= 0 || numbers[3] <= 0) {
    refuse(text, "X,Y,WIDTH,HEIGHT such as -20,-10,40,30");
  }
  return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

std::string lower_case(std::string text) {
  for (char& letter : text) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return text;
}

std::string extension_of(const std::string& path) {
  return lower_case(std::filesystem::path(path).extension().string().erase(0, 1));
}

std::uint64_t parse_count_between(std::string_view text, std::uint64_t least, std::uint64_t most) {
  const std::optional<std::uint64_t> value = count_between(text, least, most);
  if (!value) {
    refuse(text, fmt::format("a whole number from {} to {}", least, most));
  }
  return *value;
}

std::int64_t parse_budget(std::string_view text) {
  return static_cast<std::int64_t>(parse_count_between(text, 0, std::uint64_t{1} << 60U));
}

std::uint64_t parse_seed(std::string_view text) {
  return parse_count_between(text, 0, std::numeric_limits<std::uint64_t>::max());
}

Dimensions parse_dimensions(std::string_view text) {
  return parse_dimensions_up_to(text, Topology::max_side);
}

Dimensions parse_dimensions_up_to(std::string_view text, std::uint64_t largest_side) {
  const std::size_t mark = text.find_first_of("xX");
  if (mark != std::string_view::npos) {
    const auto width = count_between(text.substr(0, mark), 1, largest_side);
    const auto height = count_between(text.substr(mark + 1), 1, largest_side);
    if (width && height) {
      return {static_cast<std::int64_t>(*width), static_cast<std::int64_t>(*height)};
    }
  }
  refuse(text, fmt::format("a size such as 640x480, with sides from 1 to {}", largest_side));
}

std::size_t parse_bytes(std::string_view text) {
  const std::optional<double> bytes = quantity(text, {{{"", "b"}, 1},
                                                      {{"k", "kb", "kib"}, 0x1p10},
                                                      {{"m", "mb", "mib"}, 0x1p20},
                                                      {{"g", "gb", "gib"}, 0x1p30},
                                                      {{"t", "tb", "tib"}, 0x1p40}});
  constexpr auto too_many = static_cast<double>(std::numeric_limits<std::ptrdiff_t>::max());
  if (!bytes || *bytes < 1 || *bytes >= too_many) {
    refuse(text, "a size such as 512M or 4G");
  }
  return static_cast<std::size_t>(*bytes);
}

Seconds parse_duration(std::string_view text) { return duration(text, /*may_be_zero=*/false); }

Seconds parse_time_limit(std::string_view text) { return duration(text, /*may_be_zero=*/true); }

double parse_share(std::string_view text) {
  const std::optional<double> number = quantity(text, {{{"", "%"}, 1}});
  // Dividing, unlike multiplying by 0.01, makes 35% the very same number as 0.35.
  const double share = number.value_or(-1) / (text.ends_with('%') ? 100 : 1);
  if (share < 0 || share > 1) {
    refuse(text, "a share from 0 to 1, such as 0.35 or 35%");
  }
  return share;
}

}  // namespace vivace::cli
