#include "rule/file/lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "support/text.hpp"

namespace vivace::detail::inline rule::file {

std::vector<std::string_view> words_of(std::string_view line) {
  line = line.substr(0, line.find('#'));
  std::vector<std::string_view> words;
  for (std::size_t start = 0; (start = line.find_first_not_of(", \t=", start)) != npos;) {
    const std::size_t end = std::max(line.find_first_of(", \t={}", start), start + 1);
    words.push_back(line.substr(start, end - start));
    start = end;
  }
  return words;
}

int number_in(const RuleLine& line, std::string_view word, int least, int most,
              std::string_view what) {
  int value = 0;
  const auto parsed = std::from_chars(word.data(), word.data() + word.size(), value);
  if (parsed.ec != std::errc() || parsed.ptr != word.data() + word.size() || value < least ||
      value > most) {
    throw RuleFileError{line.number, fmt::format("expected {} from {} to {}, not {}", what, least,
                                                 most, quote(word))};
  }
  return value;
}

}  // namespace vivace::detail::inline rule::file
