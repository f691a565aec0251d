// Respells the options that a message names, in the way that a front end's users type them.
#include <fmt/format.h>

#include <algorithm>

#include "vivace/detail/front_end.hpp"

namespace vivace {
namespace {

/// `option` is `name` or `name=value`.
std::string spelled_option(std::string_view option, OptionStyle style) {
  std::string name(option.substr(0, option.find('=')));
  const std::string_view value = option.substr(std::min(name.size() + 1, option.size()));
  if (style == OptionStyle::keyword && name == "move") {
    return "dx= and dy=";
  }
  if (style == OptionStyle::keyword) {
    return value.empty() ? name + "=" : fmt::format("{}=\"{}\"", name, value);
  }
  std::ranges::replace(name, '_', '-');
  if (value.empty()) {
    return "--" + name;
  }
  // A shell would expand a symbol such as `*`.
  const bool is_word = std::ranges::all_of(
      value, [](char symbol) { return symbol == '-' || (symbol >= 'a' && symbol <= 'z'); });
  return fmt::format("--{0} {1}{2}{1}", name, is_word ? "" : "'", value);
}

}  // namespace

std::string spell_options(std::string_view message, OptionStyle style) {
  constexpr std::string_view opening = "the option '";
  std::string spelled;
  while (true) {
    const std::size_t start = message.find(opening);
    const std::size_t first = start + opening.size();
    const std::size_t end = start == std::string_view::npos ? start : message.find('\'', first);
    if (end == std::string_view::npos) {
      return spelled.append(message);
    }
    spelled += message.substr(0, start);
    spelled += spelled_option(message.substr(first, end - first), style);
    message.remove_prefix(end + 1);
  }
}

}  // namespace vivace
