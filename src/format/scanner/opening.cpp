#include "format/scanner/opening.hpp"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>

#include "format/scanner/alphabet.hpp"

namespace vivace::detail {
namespace {

/// Whether `text` begins with a list. `[draft]` and `(c) 2020` are titles.
bool begins_list(std::string_view text) {
  const std::size_t open = text.find_first_of(openers);
  if (open == npos || is_type(text)) {
    return open != npos;
  }
  if (const std::string_view call = trim(text.substr(0, open)); !call.empty()) {
    return is_wrapper(call) || is_maker(call);
  }
  const std::string_view rest = trim(text.substr(open + 1));
  const std::string_view first = rest.substr(0, rest.find_first_of(" \t,;)]}"));
  if (rest.empty() || rest.starts_with(')') || first.find_first_of(openers) != npos ||
      is_type(rest)) {
    return true;
  }
  return text[open] != '(' &&
         (!absl::ascii_isalnum(rest[0]) || sense_of(symbol_of(first)) != Sense::none);
}

}  // namespace

bool is_wrapper(std::string_view call) {
  constexpr auto names =
      std::to_array<std::string_view>({"array", "asarray", "matrix", "tensor", "logical"});
  const auto is_in_name = [](char byte) {
    return absl::ascii_isalnum(byte) || is_among(byte, "._");
  };
  return std::ranges::count(names, call.substr(call.rfind('.') + 1)) != 0 &&
         std::ranges::all_of(call, is_in_name);
}

bool is_maker(std::string_view call) {
  constexpr auto names = std::to_array<std::string_view>(
      {"c", "rbind", "List.of", "Arrays.asList", "listOf", "arrayOf", "Array", "List", "vec!"});
  return std::ranges::count(names, call) != 0 || call == "intArrayOf" || call == "booleanArrayOf";
}

bool is_type(std::string_view text) { return text.starts_with("new ") || text.starts_with("[][]"); }

std::size_t find_opening(std::string_view line) {
  const auto offset_of = [&](std::string_view rest) -> std::size_t {
    rest = trim(rest);
    return begins_list(rest) ? rest.data() - line.data() : npos;
  };
  if (const std::size_t start = offset_of(line); start != npos) {
    return start;
  }
  // A name, with any type or label, rather than a call, a comment or the `+` of `+=`.
  // In C++ a brace may follow the name at once.
  const std::size_t sign = std::min({line.find('='), line.find("<-"), line.find('{')});
  const std::string_view name = trim(line.substr(0, sign));
  if (sign != npos && !name.empty() && name.find_first_of("(#!") == npos &&
      !name.starts_with("//") &&
      (absl::ascii_isalnum(name.back()) || is_among(name.back(), "_]>:"))) {
    return offset_of(line.substr(sign + (line[sign] == '{' ? 0 : line[sign] == '=' ? 1 : 2)));
  }
  constexpr std::string_view label = "Input:";
  return starts_with_any_case(name, label) ? offset_of(trim(line).substr(label.size())) : npos;
}

}  // namespace vivace::detail
