#include "vivace/rule.hpp"

#include <absl/strings/ascii.h>

#include "rule/rule_table.hpp"
#include "rule/rule_text.hpp"
#include "vivace/error.hpp"

namespace vivace {

Rule::Rule() : table_(detail::life_table), name_("B3/S23") {}

Rule::Rule(std::string_view text) : table_() {
  std::array<unsigned, 2> counts{};  // Birth, then survival.
  std::size_t half = 1;
  for (const char symbol : absl::AsciiStrToUpper(std::string(text))) {
    if (symbol == 'B' || symbol == 'S') {
      half = symbol == 'S' ? 1 : 0;
    } else if (symbol == '/') {
      half = 1 - half;
    } else if (symbol >= (half == 0 ? '1' : '0') && symbol <= '8') {
      counts[half] |= 1U << (symbol - '0');
    } else {
      throw InputError("bad rule " + detail::quoted_rule(text));
    }
  }
  table_ = detail::tabulate([&](unsigned cells) {
    const unsigned allowed = counts[(cells & detail::center_bit) != 0 ? 1 : 0];
    return ((allowed >> std::popcount(cells & detail::moore_neighbors)) & 1U) != 0;
  });
  for (half = 0; half < 2; ++half) {
    name_ += half == 0 ? "B" : "/S";
    for (int count = 0; count <= 8; ++count) {
      name_ += ((counts[half] >> count) & 1U) != 0 ? std::to_string(count) : "";
    }
  }
}

}  // namespace vivace
