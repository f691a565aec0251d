// The spellings of Larger than Life and HROT.
#include "rule/range_rule.hpp"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <utility>

#include "rule/spellings.hpp"
#include "vivace/error.hpp"

namespace vivace::detail::inline rule {
namespace {

// The fields of a rule, as its text has them.
struct RangeFields {
  int range = 1;
  int states = 0;
  /// Whether a cell counts itself. HROT has no such field.
  std::optional<int> middle{};
  Counts survival{};
  Counts birth{};
  std::string shape = "M";
};

class RangeScanner {
 public:
  explicit RangeScanner(std::string_view text) : rest_(text) {}

  RangeFields read() {
    if (at_digit()) {
      read_evans();
    } else {
      fields_.states = take("G") ? number() : 0;
      fields_.range = field("R");
      rest_.starts_with(',') ? read_commas() : read_catagolue();
    }
    if (!rest_.empty()) {
      fail("the end of the rule");
    }
    return fields_;
  }

 private:
  void read_evans() {
    fields_.range = number();
    fields_.middle = 1;
    fields_.birth = {{field(","), field(",")}};
    fields_.survival = {{field(","), field(",")}};
  }

  void read_commas() {
    fields_.states = field(",C");
    fields_.middle = take(",M") ? std::optional(number()) : std::nullopt;
    fields_.survival = list(",S");
    fields_.birth = list(",B");
    if (take(",N")) {
      fields_.shape = std::exchange(rest_, {});
    }
  }

  void read_catagolue() {
    if (rest_.find('T') != std::string_view::npos) {
      fields_.middle = 1;
      fields_.birth = {{field("B"), field("T")}};
      fields_.survival = {{field("S"), field("T")}};
      return;
    }
    fields_.birth = bits("B");
    fields_.survival = bits("S");
    if (take("Z")) {
      fields_.survival.push_back({0, 0});
    }
  }

  Counts list(std::string_view label) {
    expect(label);
    Counts counts;
    while (at_digit()) {
      const int least = number();
      counts.push_back({least, take("..") || take("-") ? number() : least});
      if (rest_.size() > 1 && rest_[0] == ',' && absl::ascii_isdigit(rest_[1])) {
        rest_.remove_prefix(1);
      }
    }
    return counts;
  }

  // Reads hexadecimal digits that hold a bit for each count. The lowest bit is for a count of 1.
  Counts bits(std::string_view label) {
    expect(label);
    Counts counts;
    const std::int64_t range = std::min(fields_.range, max_range);
    for (auto count = static_cast<int>(4 * range * (range + 1)); count > 0;
         rest_.remove_prefix(1)) {
      int digit = 0;
      if (rest_.empty() ||
          std::from_chars(rest_.data(), rest_.data() + 1, digit, 16).ec != std::errc()) {
        fail("a hexadecimal digit");
      }
      for (int bit = 8; bit > 0; bit /= 2, --count) {
        if ((digit & bit) != 0) {
          counts.push_back({count, count});
        }
      }
    }
    return counts;
  }

  int field(std::string_view label) {
    expect(label);
    return number();
  }

  int number() {
    int value = 0;
    const auto parsed = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (!at_digit() || parsed.ec != std::errc()) {
      fail(at_digit() ? "a smaller number" : "a number");
    }
    rest_.remove_prefix(parsed.ptr - rest_.data());
    return value;
  }

  void expect(std::string_view label) {
    if (!take(label)) {
      fail(fmt::format("'{}'", label));
    }
  }

  bool take(std::string_view label) {
    const bool is_there = rest_.starts_with(label);
    rest_.remove_prefix(is_there ? label.size() : 0);
    return is_there;
  }

  [[nodiscard]] bool at_digit() const { return !rest_.empty() && absl::ascii_isdigit(rest_[0]); }

  [[noreturn]] void fail(std::string_view wanted) const {
    throw InputError(fmt::format(
        "expected {} at {}; a Larger than Life rule is like R5,C0,M1,S34..58,B34..45,NM", wanted,
        rest_.empty() ? "the end" : fmt::format("'{}'", rest_.substr(0, 12))));
  }

  std::string_view rest_;
  RangeFields fields_;
};

Counts merged(Counts counts, char label, int least, int most) {
  std::ranges::sort(counts, {}, &CountInterval::least);
  Counts all;
  for (const CountInterval& next : counts) {
    if (next.least > next.most || next.least < least || next.most > most) {
      throw InputError(
          fmt::format("the limits of {} must rise, and lie from {} to {}", label, least, most));
    }
    if (!all.empty() && next.least <= all.back().most + 1) {
      all.back().most = std::max(all.back().most, next.most);
    } else {
      all.push_back(next);
    }
  }
  return all;
}

std::string spell(const Counts& counts) {
  std::string text;
  for (const auto& [least, most] : counts) {
    text += fmt::format("{}{}", text.empty() ? "" : ",", least);
    text += most > least ? fmt::format("-{}", most) : "";
  }
  return text;
}

std::string spell(const RangeFields& fields) {
  const std::string head =
      fmt::format("R{},C{}", fields.range, fields.states > 2 ? fields.states : 0);
  if (fields.middle) {
    return fmt::format("{},M{},S{}..{},B{}..{},N{}", head, *fields.middle, fields.survival[0].least,
                       fields.survival[0].most, fields.birth[0].least, fields.birth[0].most,
                       fields.shape);
  }
  return fmt::format("{},S{},B{}{}", head, spell(fields.survival), spell(fields.birth),
                     fields.shape == "M" ? "" : ",N" + fields.shape);
}

void check_sizes(const RangeFields& fields) {
  if (fields.range < 1 || fields.range > max_range) {
    throw InputError(fmt::format("the range must be from 1 to {}", max_range));
  }
  if (fields.states > max_states) {
    throw InputError(fmt::format("there are at most {} states", max_states));
  }
  if (fields.middle &&
      (*fields.middle > 1 || fields.survival.size() != 1 || fields.birth.size() != 1)) {
    throw InputError("M is 0 or 1, and with it S and B each take one span, as in S34..58");
  }
}

}  // namespace

bool contains(const Counts& counts, std::int32_t count) {
  const auto found = std::ranges::lower_bound(counts, count, {}, &CountInterval::most);
  return found != counts.end() && found->least <= count;
}

CountInterval RangeRule::counts() const {
  const auto [least, most] = around.weights.sums();
  const int scale = around.state_weights.empty() ? 1 : std::ranges::max(around.state_weights);
  return {least * scale, most * scale};
}

std::int32_t RangeRule::count_amid(int state) const {
  if (weight_of(state) == 0) {
    return 0;
  }
  const auto [least, most] = around.weights.sums();
  return (least + most) * weight_of(state);
}

bool RangeRule::next_amid(bool alive) const {
  return contains(alive ? survival : birth, count_amid(alive ? 1 : 0));
}

RuleData parse_range_rule(std::string_view text) {
  const std::string upper = absl::AsciiStrToUpper(std::string(text));
  RangeFields fields = RangeScanner(upper).read();
  check_sizes(fields);
  RangeRule rule{
      std::max(fields.states, 2), parse_surroundings(fields.shape, fields.range), {}, {}};
  if (!rule.around.state_weights.empty() && std::ssize(rule.around.state_weights) != rule.states) {
    throw InputError(fmt::format("each of the {} states needs one digit of weight", rule.states));
  }
  const int middle = fields.middle.value_or(0);
  const int most = rule.counts().most - rule.around.filled_center + middle;
  rule.birth = fields.birth = merged(fields.birth, 'B', 0, most);
  fields.survival = merged(fields.survival, 'S', 0, most);
  // A weighted neighbourhood (NW) already lists the cell's own weight, so M adds nothing.
  const int own = fields.shape[0] == 'W' ? 0 : middle;
  const int shift = rule.around.filled_center - own;
  for (const CountInterval& counts : fields.survival) {
    // A live cell that counts itself never has a count of 0.
    if (counts.most >= own) {
      rule.survival.push_back({std::max(counts.least, own) + shift, counts.most + shift});
    }
  }
  if (rule.next_amid(false) && (rule.states > 2 || !rule.around.state_weights.empty())) {
    throw InputError("birth in empty space (B0) needs two states, with no weights of their own");
  }
  return {std::move(rule), spell(fields)};
}

}  // namespace vivace::detail::inline rule
