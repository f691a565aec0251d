#include "format/pasted_list.hpp"

#include <algorithm>
#include <array>

#include "support/text.hpp"

namespace vivace::detail {
namespace {

bool is_in_name(char byte) { return absl::ascii_isalnum(byte) || byte == '_' || byte == '.'; }

// Each of these removes white space, and then what it takes.
bool take_text(std::string_view& text, std::string_view wanted) {
  text.remove_prefix(std::ranges::find_if_not(text, absl::ascii_isspace) - text.begin());
  const bool found = text.starts_with(wanted);
  text.remove_prefix(found ? wanted.size() : 0);
  return found;
}

std::string_view take_name(std::string_view& text) {
  take_text(text, "");
  const std::string_view name(text.begin(), std::ranges::find_if_not(text, is_in_name));
  text.remove_prefix(name.size());
  return name;
}

// A name, with any type or label, rather than a call, a comment or the `+` of `+=`.
bool is_assigned_to(std::string_view text) {
  return !text.empty() && !text.starts_with('[') && text.find_first_of("(#!") == npos &&
         (is_in_name(text.back()) || text.ends_with(']'));
}

}  // namespace

std::size_t opening_length(std::string_view line) {
  std::string_view rest = line;
  if (const std::size_t sign = line.find('=');
      sign != npos && is_assigned_to(trim(line.substr(0, sign)))) {
    rest.remove_prefix(sign + 1);
  }
  if (const std::string_view call = take_name(rest); !call.empty()) {
    constexpr std::array<std::string_view, 4> makers{"array", "asarray", "matrix", "tensor"};
    if (std::ranges::count(makers, call.substr(call.rfind('.') + 1)) == 0 ||
        !take_text(rest, "(")) {
      return 0;
    }
  }
  return take_text(rest, "[") ? line.size() - rest.size() - 1 : 0;
}

std::size_t closing_length(std::string_view text) {
  std::string_view rest = text;
  if (take_text(rest, ",") &&
      (!take_text(rest, "dtype") || !take_text(rest, "=") || take_name(rest).empty())) {
    return 0;
  }
  take_text(rest, ")");
  take_text(rest, ";");
  return text.size() - rest.size();
}

}  // namespace vivace::detail
